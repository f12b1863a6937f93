/**
 * Imports with a computed path, which Angular bundles for every file that could be meant:
 * ``import(`./words/${language}.json`)`` takes each `.json` file at any depth below `./words`.
 * So does `require`. An import of a variable is left to the browser, even where its value is plain to see.
 */

import { escapePath, globSync } from 'tinyglobby';
import { Visitor, parseSync, type ESTree, type Plugin } from 'vite';
import { absolute, withoutQuery } from '../../files.js';
import { SCRIPT } from './loaders.js';

/** The start of an import of a relative path that goes on with `${` or with `+`. */
const COMPUTED_IMPORT =
  /\b(import|require)\s*\(\s*(\/\*[^]*?\*\/\s*|\/\/.*\s*)*(`\.\.?\/[^`]*(\$\{|`\s*\+)|["']\.\.?\/[^"']*["']\s*\+)/;

const VARIABLE_IMPORT = /\bimport\s*\(\s*(?:\/\*[^]*?\*\/\s*)*([\w$]+)\s*[,)]/;

/** `const path = '/a.js'; import(path)`, in which Vite would put the string in and look for the file. */
function mayImportConstant(code: string): boolean {
  const names = [...code.matchAll(new RegExp(VARIABLE_IMPORT, 'g'))].map(([, name = '']) => name);
  const isString = (name: string): boolean =>
    new RegExp(`(?<![\\w$.])${name.replaceAll('$', '\\$')}\\s*=\\s*["'\`]`).test(code);
  return [...new Set(names)].some(isString);
}

export function globsPlugin(): Plugin {
  return globsIn(SCRIPT);
}

/** The same for only these files. */
export function globsIn(scripts: RegExp): Plugin {
  return {
    name: 'ngcast:computed-imports',
    transform: {
      filter: { id: scripts, code: [COMPUTED_IMPORT, VARIABLE_IMPORT] },
      handler(code, id) {
        if (!COMPUTED_IMPORT.test(code) && !mayImportConstant(code)) return undefined;
        let edited = code;
        const file = withoutQuery(id);
        for (const [index, { callee, source, options, start }] of callsIn(code, file).entries()) {
          const files = filesFor(partsOf(source), file);
          if (files.length === 0 && (source.type !== 'Identifier' || callee !== 'import')) continue;
          // The name is as long as the one that it replaces, so the source map holds.
          const name = `ɵi${String(index).padStart(callee.length - 2, '0')}`;
          const rest = options ? `, ${code.slice(options.start, options.end)}` : '';
          edited = edited.slice(0, start) + name + edited.slice(start + name.length);
          edited += files.length > 0 ? chooser(name, callee, files, rest) : passer(name, !!options);
        }
        return { code: edited, map: null };
      },
    },
  };
}

interface Call {
  callee: 'import' | 'require';
  source: ESTree.Node;
  options?: ESTree.Node | null;
  start: number;
}

/** The file's name gives the language, as it may still have its types here. */
function callsIn(code: string, file: string): Call[] {
  const calls: Call[] = [];
  const isRequire = (node?: ESTree.Node | null): boolean =>
    node?.type === 'Identifier' && node.name === 'require';
  // A bundle that is published as one file has a `require` of its own.
  let isShadowed = false;
  const declare = ({ id, params = [] }: { id?: ESTree.Node | null; params?: ESTree.Node[] }): void => {
    isShadowed ||= [id, ...params].some(isRequire);
  };
  new Visitor({
    ImportExpression: (node) => void calls.push({ ...node, callee: 'import' }),
    CallExpression({ callee, arguments: [source] }) {
      if (source && isRequire(callee)) calls.push({ callee: 'require', source, start: callee.start });
    },
    VariableDeclarator: declare,
    FunctionDeclaration: declare,
    FunctionExpression: declare,
    ArrowFunctionExpression: declare,
    // CommonJS may return at its top, so faults are left to the bundler.
  }).visit(parseSync(file, code).program);
  return calls.filter(({ callee }) => callee === 'import' || !isShadowed);
}

/** The texts of a path, with `undefined` for each part that is computed. */
function partsOf(node: ESTree.Node): (string | undefined)[] {
  if (node.type === 'Literal' && typeof node.value === 'string') return [node.value];
  if (node.type === 'ParenthesizedExpression') return partsOf(node.expression);
  if (node.type === 'BinaryExpression' && node.operator === '+') {
    return [...partsOf(node.left), ...partsOf(node.right)];
  }
  if (node.type !== 'TemplateLiteral') return [undefined];
  return node.quasis.flatMap(({ value, tail }) => {
    const text = value.cooked ? [value.cooked] : [];
    return tail ? text : [...text, undefined];
  });
}

/** The specifiers that the parts could come to. A computed part after a slash may hold more slashes. */
function filesFor(parts: (string | undefined)[], importerPath: string): string[] {
  const path = parts.map((part) => part ?? '\0').join('');
  const [, folder, rest] = /^(\.\.?\/(?:[^\0]*\/)?)([^/\0]*\0.*)$/.exec(path) ?? [];
  if (folder === undefined || rest === undefined) return [];
  const glob = rest
    .split(/\0+/)
    .map((text) => escapePath(text))
    .reduce((left, right) => left + (left === '' || left.endsWith('/') ? '**/*' : '*') + right);
  // In pre-bundling, a path on Windows comes with backslashes.
  const cwd = absolute(importerPath, '..', folder);
  const files = globSync(glob, { cwd, dot: true, expandDirectories: false });
  return files.toSorted().map((file) => folder + file);
}

function chooser(name: string, callee: Call['callee'], files: string[], options: string): string {
  const cases = files
    .map((file) => JSON.stringify(file))
    .map((file) => `    case ${file}: return ${callee}(${file}${options});\n`);
  const error = 'new Error("Module not found in bundle: " + path)';
  const otherwise = callee === 'import' ? `return Promise.reject(${error})` : `throw ${error}`;
  return `\nfunction ${name}(path) {\n  switch (path) {\n${cases.join('')}  }\n  ${otherwise};\n}\n`;
}

function passer(name: string, hasOptions: boolean): string {
  const parameters = hasOptions ? 'path, options' : 'path';
  return `\nfunction ${name}(${parameters}) {\n  return import(/* @vite-ignore */ ${parameters});\n}\n`;
}
