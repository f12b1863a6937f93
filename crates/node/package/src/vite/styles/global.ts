/** The global `styles`. A build takes their CSS out of Vite's pipeline and bundles it itself. */

import { posix } from 'node:path';
import type { Plugin } from 'vite';
import { readText, withoutQuery } from '../../files.js';
import type { Plan } from '../../plan/plan.js';
import { globalFileName } from '../../steps/names.js';
import type { Bundle } from '../../steps/output.js';
import { joinSheets } from '../../styles/finish.js';
import { imports } from '../code/polyfills.js';
import type { Session } from '../session.js';
import { withSettledUrls } from './urls.js';

/** An entry that leads the bundler to every sheet. Its own chunk is dropped. */
export const GLOBAL_STYLES = '/@ngcast/styles';
const QUERY = '?inline&ngcast-global';

function sheetsOf(plan: Plan): string[] {
  return plan.styles.flatMap(({ files }) => files);
}

export function globalStylesPlugins(session: () => Session): Plugin[] {
  const own = new RegExp(`^${GLOBAL_STYLES}$|\\${QUERY}$`);
  const give: Plugin = {
    name: 'ngcast:global-styles',
    enforce: 'pre',
    applyToEnvironment: () => session().plan.task !== 'test',
    resolveId: { filter: { id: own }, handler: (id) => id },
    load: {
      filter: { id: [own, /\.(css|s[ac]ss|less)(\?direct)?$/] },
      handler(id) {
        const sheets = sheetsOf(session().plan);
        if (id === GLOBAL_STYLES) return imports(sheets.map((path) => path + QUERY));
        if (!sheets.includes(withoutQuery(id))) return undefined;
        if (id.endsWith(QUERY)) this.addWatchFile(withoutQuery(id));
        // Vite itself would take a sheet in UTF-16 for UTF-8.
        return readText(withoutQuery(id));
      },
    },
  };
  const take: Plugin = {
    name: 'ngcast:global-css',
    transform: {
      filter: { id: new RegExp(`\\${QUERY}$`) },
      handler(code, id) {
        session().globalSheets.set(withoutQuery(id), withSettledUrls(code));
        return { code: '', map: { mappings: '' } };
      },
    },
  };
  return [give, take];
}

/** Adds a sheet for each bundle of `styles`, and the files that any sheet refers to. Gives the warnings. */
export async function addGlobalStyles(browser: Bundle, session: Session): Promise<string[]> {
  const { plan, globalSheets } = session;
  const found: string[] = [];
  for (const [name, copyOf] of session.media.files) browser.files.set(name, { copyOf });
  for (const bundle of plan.styles) {
    const { name, inject, files } = bundle;
    const cssOf = (path: string): string => globalSheets.get(path) ?? '';
    const sheets = files.map((path) => ({
      path: posix.relative(plan.root, path),
      css: cssOf(path),
    }));
    const { css, warnings } = await joinSheets(name, sheets, plan);
    const file = globalFileName(plan, bundle, '.css', css);
    const sources = new Map(files.map((path) => [path, Buffer.byteLength(cssOf(path))]));
    const links = { imports: [], dynamicImports: [] };
    browser.files.set(file, css);
    browser.chunks.push({ kind: 'style', file, name, isEntry: inject, sources, ...links });
    found.push(...warnings);
  }
  return found;
}
