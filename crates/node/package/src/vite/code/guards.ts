/** Which imports a script is ready to do without, by the rules of Angular's bundler. */

import { existsSync } from 'node:fs';
import { Visitor, parseSync, type ESTree } from 'vite';
import { readText } from '../../files.js';

/** For each `import()` and `require()` of `specifier` in a file, whether its failure is caught. */
export function callsOf(specifier: string, file: string): boolean[] {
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
