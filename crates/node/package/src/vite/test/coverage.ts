/** Keeps the code that the compiler adds to a class out of the coverage of what was written. */

import { Visitor, parseAst, type ESTree, type Plugin } from 'vite';
import { TYPESCRIPT_FILE } from '../../files.js';

/** Both of Vitest's providers heed it. */
const HINT = '/* istanbul ignore next */';

/** These hold the template and the host bindings, whose coverage counts, as under `ng test`. */
const WITH_TEMPLATES = new Set(['ɵcmp', 'ɵdir']);

interface Change {
  start: number;
  end: number;
  text: string;
}

/** No written code changes its line or column, so the source map holds. */
function withHints(code: string): string {
  const changes: Change[] = [];
  const hint = ({ start }: ESTree.Node): void =>
    void changes.push({ start, end: start, text: HINT });
  const blank = (start: number, end: number): void =>
    void changes.push({ start, end, text: code.slice(start, end).replace(/\S/g, ' ') });
  new Visitor({
    // static ɵfac = function (type) { return new (type || Card)(); };
    PropertyDefinition(member) {
      const name = member.key.type === 'Identifier' ? member.key.name : '';
      if (member.static && name.startsWith('ɵ') && !WITH_TEMPLATES.has(name)) hint(member);
    },
    // (() => { (typeof ngDevMode === "undefined" || ngDevMode) && i0.ɵsetClassMetadata(…); })();
    ExpressionStatement(statement) {
      const start = code.slice(statement.start, statement.start + 80);
      if (/^\(\(\) => \{\s*\(typeof ng(Dev|Jit)Mode === /.test(start)) hint(statement);
    },
    // signal(1, ...(ngDevMode ? [{ debugName: "count" }] : [])) keeps only its first branch.
    ConditionalExpression({ test, consequent, alternate, start, end }) {
      const isEmpty = ['[]', '{}'].includes(code.slice(alternate.start, alternate.end));
      const isNamed = code.slice(consequent.start, consequent.end).includes('debugName');
      if (test.type !== 'Identifier' || test.name !== 'ngDevMode' || !isEmpty || !isNamed) return;
      blank(start, consequent.start);
      blank(consequent.end, end);
    },
  }).visit(parseAst(code));
  return changes
    .toSorted((a, b) => b.start - a.start)
    .reduce((all, { start, end, text }) => all.slice(0, start) + text + all.slice(end), code);
}

/** A browser's server has plugins of its own, which Vitest does not tell. */
let run: { config: { coverage?: { enabled?: boolean } } } | undefined;

export function coveragePlugin(): Plugin & {
  configureVitest(context: { vitest: typeof run }): void;
} {
  return {
    name: 'ngcast:coverage',
    apply: 'serve',
    configureVitest({ vitest }) {
      run = vitest;
    },
    transform: {
      filter: { id: TYPESCRIPT_FILE, code: /ɵ|\bngDevMode\b/ },
      handler: (code) =>
        run?.config.coverage?.enabled ? { code: withHints(code), map: null } : null,
    },
  };
}
