/** The PostCSS plugin that follows a sheet's `@import`s and `url()`s, after the project's own plugins. */

import type { AcceptedPlugin, Plugin, Result, Root } from 'postcss';
import safeParse from 'postcss-safe-parser';
import { absolute } from '../../files.js';
import type { Session } from '../session.js';
import { sheetPath } from './ids.js';
import { IMPORT, IMPORTED_QUERY } from './imports.js';
import { addresses, namesFiles, rewriteUrls } from './urls.js';

type Hooks = Pick<Plugin, 'Once' | 'OnceExit'>;

/** Angular's way: `plugins` see one file at a time, and the files are joined afterwards. */
export function referencesPlugin(session: Session, plugins: AcceptedPlugin[]): Plugin {
  return {
    postcssPlugin: 'ngcast:references',
    prepare(result) {
      const [first] = result.processor.plugins as Partial<Plugin>[];
      // A CSS module renames the classes of what it imports too.
      if (first?.postcssPlugin === 'postcss-modules') return afterVitesImports(result, session);
      const id = result.opts.from ?? '';
      const path = sheetPath(absolute(id));
      const { input } = result.root.source ?? {};
      // Vite puts one of its own before the project's, for each sheet that has this word.
      if (input?.css.includes('@import') && first?.postcssPlugin === 'postcss-import') {
        delete first.Once;
      }
      // Plugins choose by a file's name, which a query would hide.
      if (input) input.file = result.opts.from = path;
      if (id.endsWith(IMPORTED_QUERY)) return {};

      const address = addresses(id, result, session);
      return beforeVitesUrls(result, async (root) => {
        if (!hasImports(root)) {
          return rewriteUrls(root, (url, source = path) => address(url, path, absolute(source)));
        }
        const map = Boolean(result.opts.map) && { inline: false, annotation: false };
        const own = root.toResult({ from: path, to: path, map });
        const joined = await session.sheetImports.join(
          { path, css: own.css, map: own.map?.toString() },
          { plugins, messages: result.messages, address: (url, at) => address(url, at, path) },
        );
        root.removeAll();
        // Rules are needed only for their positions, and for Vite to find their addresses.
        if (!joined.map && !namesFiles(joined.css)) return void (root.raws.after = joined.css);
        root.raws.after = '\n';
        root.append(safeParse(joined.css, { from: path, map: { prev: joined.map ?? false } }).nodes);
      });
    },
  };
}

/** Vite's way, for a configuration of the user's own: its plugins see the files that Vite has joined. */
export function urlsPlugin(session: Session): Plugin {
  return { postcssPlugin: 'ngcast:urls', prepare: (result) => afterVitesImports(result, session) };
}

function afterVitesImports(result: Result, session: Session): Hooks {
  const id = result.opts.from ?? '';
  const address = addresses(id, result, session);
  return beforeVitesUrls(result, (root) => {
    for (const { plugin, file } of result.messages) {
      if (plugin === 'postcss-import' && file) session.sheetImports.files.add(absolute(file));
    }
    rewriteUrls(root, (url, source = id) => {
      const path = sheetPath(absolute(source));
      return address(url, path, path);
    });
  });
}

/** A sheet that was not parsed has all its text after its rules. */
function hasImports(root: Root): boolean {
  const isImport = (node: Root['nodes'][number]): boolean =>
    node.type === 'atrule' && node.name.toLowerCase() === 'import';
  return root.some(isImport) || IMPORT.test(root.raws.after ?? '');
}

/** As late as can be, for the user's plugins, but before Vite's, whose turn varies by version. */
function beforeVitesUrls(result: Result, step: (root: Root) => void | Promise<void>): Hooks {
  const plugins = result.processor.plugins as Partial<Plugin>[];
  const vites = plugins.find(({ postcssPlugin }) => postcssPlugin === 'vite-url-rewrite');
  return vites?.Once ? { Once: step } : { OnceExit: step };
}
