/**
 * A bundle declares each module's names with `var`. In a cycle of imports, a class that is not yet
 * defined is then `undefined`, where the modules of the development server would throw. Angular's
 * own metadata reads such names: `@ContentChildren(Tab)` in a file that `Tab` imports.
 */

import { parseAst, type ESTree, type Plugin } from 'vite';
import type { Session } from '../session.js';

type Edit = [start: number, end: number, text: string];

export function hoistingPlugin(session: () => Session): Plugin {
  return {
    name: 'ngcast:hoisting',
    applyToEnvironment: ({ config }) =>
      config.consumer === 'client' && session().plan.task === 'serve',
    transform: {
      // A module that imports nothing is in no cycle.
      filter: { id: /\.[cm]?ts(\?t=\d+)?$/, code: /\bfrom\s*["']/ },
      handler(code) {
        let [hoisted, done] = ['', 0];
        for (const [start, end, text] of parseAst(code).body.flatMap(edits)) {
          hoisted += code.slice(done, start) + text;
          done = end;
        }
        // Each line stays where it is, so the source map holds.
        return { code: hoisted + code.slice(done), map: null };
      },
    },
  };
}

/** `const a` becomes `var   a`, and `class A {}` becomes `var A = class A {};`. */
function edits(statement: ESTree.Node): Edit[] {
  const node = statement.type === 'ExportNamedDeclaration' ? statement.declaration : statement;
  if (node?.type === 'VariableDeclaration' && ['let', 'const'].includes(node.kind)) {
    return [[node.start, node.start + node.kind.length, 'var'.padEnd(node.kind.length)]];
  }
  if (node?.type !== 'ClassDeclaration' || !node.id || node.decorators.length > 0) return [];
  return [
    [node.start, node.start, `var ${node.id.name} = `],
    [node.end, node.end, ';'],
  ];
}
