/** A worker is served unbundled, with its imports, so it must be started as a module. */

import { Visitor, parseAst, type ESTree, type Plugin } from 'vite';

/** Where to put what into `new Worker(new URL('./sum.worker', import.meta.url))`, if anything. */
function insertion(node: ESTree.NewExpression, code: string): [number, string] | undefined {
  const [url, options] = node.arguments;
  const isWorker = node.callee.type === 'Identifier' && /^(Shared)?Worker$/.test(node.callee.name);
  if (!isWorker || url?.type !== 'NewExpression') return undefined;
  if (!code.slice(url.start, url.end).includes('import.meta.url')) return undefined;
  if (!options) return [url.end, ', { type: "module" }'];
  if (options.type !== 'ObjectExpression') return undefined;
  const isType = (member: ESTree.ObjectPropertyKind): boolean =>
    member.type === 'Property' &&
    /^["']?type["']?$/.test(code.slice(member.key.start, member.key.end));
  return options.properties.some(isType) ? undefined : [options.start + 1, ' type: "module",'];
}

export function moduleWorkersPlugin(): Plugin {
  return {
    name: 'ngcast:module-workers',
    apply: 'serve',
    transform: {
      filter: { id: /\.[cm]?[jt]s(\?|$)/, code: /new (Shared)?Worker\(\s*new URL\(/ },
      handler(code) {
        const found: [number, string][] = [];
        const visit = (node: ESTree.NewExpression): void => {
          const change = insertion(node, code);
          if (change) found.push(change);
        };
        new Visitor({ NewExpression: visit }).visit(parseAst(code));
        let changed = code;
        for (const [at, text] of found.toSorted((a, b) => b[0] - a[0])) {
          changed = changed.slice(0, at) + text + changed.slice(at);
        }
        // Each line stays where it is, so the source map holds.
        return { code: changed, map: null };
      },
    },
  };
}
