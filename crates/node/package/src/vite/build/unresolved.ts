/**
 * An import that leads nowhere is an error, unless the code is ready for it to fail, as in
 * `import('optional').catch(() => {})`. Vite would refuse both, and only after the build is written.
 */

import { existsSync } from 'node:fs';
import { Visitor, parseSync, type ESTree, type Plugin } from 'vite';
import { readText, withoutQuery } from '../../files.js';

/** The bundler leaves these to the browser by itself. */
const ADDRESS = /^(https?:|data:|\/\/)/;

export function unresolvedPlugin(): Plugin {
  /** By importer, what no plugin has resolved. Some are only a plugin's questions. */
  const unresolved = new Map<string, Set<string>>();
  return {
    name: 'ngcast:unresolved',
    apply: 'build',
    resolveId: {
      order: 'post',
      handler(specifier, importer, { kind }) {
        if (!importer || ADDRESS.test(specifier)) return undefined;
        if (kind === 'dynamic-import' || kind === 'require-call') {
          const caught = callsOf(specifier, withoutQuery(importer));
          // The bundler knows of these itself, and of the others in code that never runs.
          if (kind === 'require-call' && caught.includes(true)) return undefined;
          const isOptional = caught.length > 0 && !caught.includes(false);
          if (isOptional) return { id: specifier, external: 'absolute' };
        }
        unresolved.set(importer, (unresolved.get(importer) ?? new Set<string>()).add(specifier));
        return undefined;
      },
    },
    buildEnd(error) {
      const faults = [...unresolved].flatMap(([importer, specifiers]) => {
        const info = this.getModuleInfo(importer);
        const imported = info ? [...info.importedIds, ...info.dynamicallyImportedIds] : [];
        return [...specifiers]
          .filter((id) => imported.includes(id) && !this.getModuleInfo(id)?.code)
          .map((id) => `${importer} imports "${id}", which cannot be found`);
      });
      unresolved.clear();
      if (error || faults.length === 0) return;
      const help = 'Install it, or leave it to the browser with "externalDependencies"';
      this.error([...faults.toSorted(), help].join('\n'));
    },
  };
}

/** For each `import()` and `require()` of `specifier` in a file, whether its failure is caught. */
function callsOf(specifier: string, file: string): boolean[] {
  if (!existsSync(file)) return [];
  const isNamed = (node?: ESTree.Node | null): boolean =>
    node?.type === 'TemplateLiteral'
      ? node.quasis.length === 1 && node.quasis[0]?.value.cooked === specifier
      : node?.type === 'Literal' && node.value === specifier;
  const calls: ESTree.Node[] = [];
  /** The calls that fail where they stand, and those whose promise has a handler. */
  const [immediate, handled] = [new Set<ESTree.Node>(), new Set<ESTree.Node>()];
  const scopes: { node: ESTree.Node; catches: boolean }[] = [];
  const enterFunction = (node: ESTree.Node): void => void scopes.push({ node, catches: false });
  new Visitor({
    ImportExpression(node) {
      if (isNamed(node.source)) calls.push(node);
    },
    AwaitExpression: ({ argument }) => void immediate.add(bare(argument)),
    CallExpression(node) {
      const { callee, arguments: given } = node;
      if (callee.type === 'Identifier' && callee.name === 'require' && isNamed(given[0])) {
        calls.push(node);
        immediate.add(node);
      }
      if (callee.type !== 'MemberExpression' || callee.property.type !== 'Identifier') return;
      const { name } = callee.property;
      if (name === 'catch' || (name === 'then' && (given.length > 1 || handled.has(node)))) {
        handled.add(bare(callee.object));
      }
    },
    TryStatement: ({ block }) => void scopes.push({ node: block, catches: true }),
    FunctionDeclaration: enterFunction,
    FunctionExpression: enterFunction,
    ArrowFunctionExpression: enterFunction,
  }).visit(parseSync(file, readText(file)).program);
  const isInTry = ({ start, end }: ESTree.Node): boolean =>
    scopes.findLast(({ node }) => node.start <= start && end <= node.end)?.catches === true;
  return calls.map((call) => handled.has(call) || (immediate.has(call) && isInTry(call)));
}

function bare(node: ESTree.Node): ESTree.Node {
  return node.type === 'ParenthesizedExpression' ? bare(node.expression) : node;
}
