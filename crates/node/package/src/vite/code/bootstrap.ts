/**
 * Older applications start with `platformBrowserDynamic()`, which brings Angular's whole compiler
 * into the page. Compiled code needs none, so Angular's builder calls `platformBrowser()` instead.
 */

import { Visitor, parseAst, type ESTree } from 'vite';
import type { Plan } from '../../plan/plan.js';

const NAME = 'platformBrowserDynamic';
const STATIC_PLATFORM = `import { platformBrowser as ${NAME} } from "@angular/platform-browser";`;

/** Takes a compiled source. Only the line of the import changes, so its source map holds. */
export function withStaticPlatform({ task, hasCompiler }: Plan, code: string): string {
  if (task === 'test' || hasCompiler || !code.includes(NAME)) return code;
  const program = parseAst(code, { lang: 'jsx' });
  const declaration = program.body.find(importsOnlyTheName);
  if (!declaration) return code;
  const { start, end } = declaration;
  let uncalled = 0;
  new Visitor({
    Identifier(node) {
      if (node.name === NAME && (node.start < start || node.start > end)) uncalled += 1;
    },
    CallExpression({ callee }) {
      if (callee.type === 'Identifier' && callee.name === NAME) uncalled -= 1;
    },
  }).visit(program);
  // Any other use keeps the compiler in Angular's bundle too.
  return uncalled > 0 ? code : code.slice(0, start) + STATIC_PLATFORM + code.slice(end);
}

function importsOnlyTheName(node: ESTree.Node): boolean {
  if (node.type !== 'ImportDeclaration') return false;
  const [only, another] = node.specifiers;
  const isOfPackage = node.source.value === '@angular/platform-browser-dynamic';
  return isOfPackage && !another && only?.type === 'ImportSpecifier' && only.local.name === NAME;
}
