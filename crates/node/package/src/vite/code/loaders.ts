/** Angular's `loader` option and import attribute, as the queries with which Vite imports a file in the same way. */

import { posix } from 'node:path';
import { Visitor, parseAst, type ESTree, type Plugin } from 'vite';
import { TYPESCRIPT_FILE, withoutQuery } from '../../files.js';
import type { Session } from '../session.js';

const QUERIES = new Map([
  ['text', '?raw'],
  ['file', '?url'],
  ['dataurl', '?url&inline'],
]);

const SCRIPT = /\.[cm]?[jt]s(\?v=\w+|\?worker_file.*)?$/;

export function loaderPlugins(session: () => Session): Plugin[] {
  const byExtension: Plugin = {
    name: 'ngcast:loader-option',
    enforce: 'pre',
    applyToEnvironment: () => Object.keys(session().plan.loaders).length > 0,
    resolveId(specifier, importer, options) {
      const query = QUERIES.get(session().plan.loaders[posix.extname(specifier)] ?? '');
      return query && SCRIPT.test(importer ?? '')
        ? this.resolve(specifier + query, importer, options)
        : undefined;
    },
  };
  const byAttribute: Plugin = {
    name: 'ngcast:loader-attribute',
    transform: {
      filter: { id: SCRIPT, code: /\bwith["']?\s*:?\s*\{[^{}]*\bloader\b/ },
      // Each import keeps its lines, so the source map holds.
      handler: (code, id) => ({ code: withQueries(code, withoutQuery(id)), map: null }),
    },
  };
  return [byExtension, byAttribute];
}

interface LoadedImport {
  source: ESTree.Node;
  loader: ESTree.Node;
  end: number;
  closing: string;
}

function withQueries(code: string, file: string): string {
  return loadedImports(code, TYPESCRIPT_FILE.test(file) ? 'ts' : 'js').reduceRight(
    (text, { source, loader, end, closing }) => {
      const [specifier, query] = [stringOf(source), QUERIES.get(stringOf(loader) ?? '')];
      const written = code.slice(source.start, end);
      if (!specifier || !query) {
        throw new Error(
          `${file}: cannot import ${written}; ngcast has the loaders ${[...QUERIES.keys()].join(', ')}`,
        );
      }
      const rest = closing + written.replace(/[^\n]/g, '') + text.slice(end);
      return text.slice(0, source.start) + JSON.stringify(specifier + query) + rest;
    },
    code,
  );
}

function loadedImports(code: string, lang: 'js' | 'ts'): LoadedImport[] {
  const found: LoadedImport[] = [];
  const declaration = ({
    source,
    attributes,
    end,
  }: ESTree.ImportDeclaration | ESTree.ExportNamedDeclaration): void => {
    const loader = valueOf(attributes, 'loader');
    if (source && loader) found.push({ source, loader, end, closing: ';' });
  };
  new Visitor({
    ImportDeclaration: declaration,
    ExportNamedDeclaration: declaration,
    ImportExpression({ source, options, end }) {
      const loader = valueOf(membersOf(valueOf(membersOf(options), 'with')), 'loader');
      if (loader) found.push({ source, loader, end, closing: ')' });
    },
  }).visit(parseAst(code, { lang }));
  return found;
}

type Member = { key: ESTree.Node; value: ESTree.Node };

function membersOf(node: ESTree.Node | null | undefined): Member[] {
  return node?.type === 'ObjectExpression'
    ? node.properties.filter((member) => member.type === 'Property')
    : [];
}

function valueOf(members: Member[], name: string): ESTree.Node | undefined {
  return members.find(({ key }) => (key.type === 'Identifier' ? key.name : stringOf(key)) === name)
    ?.value;
}

function stringOf(node: ESTree.Node): string | undefined {
  return node.type === 'Literal' && typeof node.value === 'string' ? node.value : undefined;
}
