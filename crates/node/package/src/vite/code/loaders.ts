/** Angular's `loader` option and import attribute, which say what the import of a file gives. */

import { hash } from 'node:crypto';
import { readFileSync } from 'node:fs';
import { posix } from 'node:path';
import { lookup } from 'mrmime';
import { Visitor, parseAst, type ESTree, type Plugin } from 'vite';
import { BuildError } from '../../errors.js';
import { TYPESCRIPT_FILE, readText, withoutQuery } from '../../files.js';
import type { Session } from '../session.js';

export const SCRIPT = /\.([cm]?[jt]s|tsx)(\?v=\w+|\?worker_file.*)?$/;

/** What Angular's bundler does unasked, by extension and by the `type` attribute. */
const DEFAULT_LOADERS = { '.txt': 'text' };
const LOADER_OF_TYPE = new Map([
  ['text', 'text'],
  ['bytes', 'binary'],
]);

const base64 = (path: string): string => readFileSync(path).toString('base64');
const exported = (value: string): string => `export default ${JSON.stringify(value)};`;

/** Each gives the module that stands for a file. */
const LOADERS = new Map<string, (path: string, session: Session) => string>([
  ['text', (path) => exported(readText(path))],
  ['base64', (path) => exported(base64(path))],
  [
    'binary',
    (path) => `export default Uint8Array.from(atob("${base64(path)}"), (it) => it.charCodeAt(0));`,
  ],
  ['dataurl', (path) => exported(`data:${mediaType(path)};base64,${base64(path)}`)],
  ['empty', () => 'export default undefined;'],
  ['file', fileModule],
]);

function mediaType(path: string): string {
  const type = lookup(path) ?? 'application/octet-stream';
  return type.startsWith('text/') ? `${type};charset=utf-8` : type;
}

function fileModule(path: string, { plan, media }: Session): string {
  if (plan.task === 'build') return exported(media.address(path, plan.deployUrl));
  return `export { default } from ${JSON.stringify(`${path}?url`)};`;
}

/** What an import attribute is turned into, since a resolver is not told of attributes. */
const QUERY = '?ngcast-loader=';
const MODULE = '\0ngcast-loader/';

export function loaderPlugins(session: () => Session): Plugin[] {
  /** Only what the application has imported is loaded, whatever a browser asks for. */
  const modules = new Map<string, { loader: string; path: string }>();
  const resolver = (name: string, specifiers: RegExp): Plugin => ({
    name: `ngcast:loader-${name}`,
    enforce: 'pre',
    applyToEnvironment: () => name === 'usual' || Object.keys(session().plan.loaders).length > 0,
    resolveId: {
      filter: { id: specifiers },
      async handler(source, importer, options) {
        const { root } = session().plan;
        const loaders = { ...DEFAULT_LOADERS, ...session().plan.loaders };
        const [specifier = '', loader = loaderOf(specifier, loaders)] = source.split(QUERY);
        if (!loader || !SCRIPT.test(importer ?? '') || options.custom?.['loader']) return undefined;
        const custom = { ...options.custom, loader: true };
        const resolved = await this.resolve(specifier, importer, { ...options, custom });
        if (!resolved || resolved.external) return resolved;
        const path = withoutQuery(resolved.id);
        // The name ends like a script, or Vite would take the module of a `.css` file for a sheet.
        const id = `${MODULE}${loader}-${hash('sha1', posix.relative(root, path))}.js`;
        modules.set(id, { loader, path });
        return id;
      },
    },
    load: {
      filter: { id: new RegExp(`^${MODULE}`) },
      handler(id) {
        const { loader = '', path = '' } = modules.get(id) ?? {};
        if (path) this.addWatchFile(path);
        return LOADERS.get(loader)?.(path, session());
      },
    },
  });
  const byAttribute: Plugin = {
    name: 'ngcast:loader-query',
    transform: {
      filter: { id: SCRIPT, code: /\bwith["']?\s*:?\s*\{[^{}]*\b(loader|text|bytes)\b/ },
      // Each import keeps its lines, so the source map holds.
      handler: (code, id) => ({ code: withQueries(code, withoutQuery(id)), map: null }),
    },
  };
  return [
    resolver('usual', new RegExp(`\\${QUERY}|\\.txt$`)),
    resolver('option', /\.[\w-]+$/),
    byAttribute,
  ];
}

/** The longest extension wins, and scripts have no loader. */
function loaderOf(specifier: string, loaders: Record<string, string>): string | undefined {
  if (/\.[cm]?[jt]sx?$/.test(specifier)) return undefined;
  const matching = Object.keys(loaders).filter((extension) => specifier.endsWith(extension));
  const [longest = ''] = matching.toSorted((a, b) => b.length - a.length);
  return loaders[longest];
}

interface LoadedImport {
  source: ESTree.Node;
  loader: string;
  end: number;
  closing: string;
}

function withQueries(code: string, file: string): string {
  return loadedImports(code, TYPESCRIPT_FILE.test(file) ? 'ts' : 'js').reduceRight(
    (text, { source, loader: name, end, closing }) => {
      const specifier = stringOf(source);
      const written = code.slice(source.start, end);
      if (!specifier || !LOADERS.has(name)) {
        throw new BuildError(
          `${file}: cannot import ${written}; ngcast has the loaders ${[...LOADERS.keys()].join(', ')}`,
        );
      }
      const rest = closing + written.replace(/[^\n]/g, '') + text.slice(end);
      return text.slice(0, source.start) + JSON.stringify(specifier + QUERY + name) + rest;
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
    const loader = loaderIn(attributes);
    if (source && loader !== undefined) found.push({ source, loader, end, closing: ';' });
  };
  new Visitor({
    ImportDeclaration: declaration,
    ExportNamedDeclaration: declaration,
    ImportExpression({ source, options, end }) {
      const loader = loaderIn(membersOf(valueOf(membersOf(options), 'with')));
      if (loader !== undefined) found.push({ source, loader, end, closing: ')' });
    },
  }).visit(parseAst(code, { lang }));
  return found;
}

type Member = { key: ESTree.Node; value: ESTree.Node };

/** It is empty if the name is computed. */
function loaderIn(attributes: Member[]): string | undefined {
  const [loader, type] = [valueOf(attributes, 'loader'), valueOf(attributes, 'type')];
  if (loader) return stringOf(loader) ?? '';
  return type && LOADER_OF_TYPE.get(stringOf(type) ?? '');
}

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
