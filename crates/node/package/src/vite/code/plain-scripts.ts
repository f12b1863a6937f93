/**
 * Angular's bundler takes a script such as `(function () { this.a = 1 }).call(this)` for CommonJS.
 * Vite's would make a module of it, where `this` is undefined, unless it sets `module.exports`.
 */

import { Visitor, parseSync, type Plugin } from 'vite';

const MARK = '\n;if (typeof module === "object") module.exports = module.exports;';

export function plainScriptsPlugin(): Plugin {
  return {
    name: 'ngcast:plain-scripts',
    apply: 'build',
    transform: {
      filter: { id: /\.js$/, code: { include: /\bthis\b/, exclude: /\b(import|exports?)\b/ } },
      handler: (code) => (hasOutermostThis(code) ? { code: code + MARK, map: null } : undefined),
    },
  };
}

function hasOutermostThis(code: string): boolean {
  let [depth, found] = [0, false];
  const [enter, leave] = [(): void => void depth++, (): void => void depth--];
  new Visitor({
    ThisExpression: () => void (found ||= depth === 0),
    FunctionDeclaration: enter,
    'FunctionDeclaration:exit': leave,
    FunctionExpression: enter,
    'FunctionExpression:exit': leave,
    ClassBody: enter,
    'ClassBody:exit': leave,
  }).visit(parseSync('script.js', code).program);
  return found;
}
