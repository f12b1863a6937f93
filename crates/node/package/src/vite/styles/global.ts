/** The global `styles`. A build takes their CSS out of Vite's pipeline and bundles it itself. */

import type { Plugin } from 'vite';
import { readText } from '../../files.js';
import type { Plan } from '../../plan/plan.js';
import { addGlobalBundle } from '../../steps/globals.js';
import type { Bundle } from '../../steps/output.js';
import { joinSheets } from '../../styles/finish.js';
import { imports } from '../code/polyfills.js';
import type { Session } from '../session.js';
import { sheetId, sheetPath } from './ids.js';
import { mendedMap } from './maps.js';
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
        if (id === GLOBAL_STYLES) return imports(sheets.map((path) => sheetId(path) + QUERY));
        if (!sheets.includes(sheetPath(id))) return undefined;
        if (id.endsWith(QUERY)) this.addWatchFile(sheetPath(id));
        // Vite itself would take a sheet in UTF-16 for UTF-8.
        return readText(sheetPath(id));
      },
    },
  };
  const take: Plugin = {
    name: 'ngcast:global-css',
    transform: {
      filter: { id: new RegExp(`\\${QUERY}$`) },
      async handler(code, id) {
        const { plan, globalSheets } = session();
        const path = sheetPath(id);
        const map = plan.sourceMaps.styles
          ? await mendedMap(this.getCombinedSourcemap(), readText(path), session())
          : undefined;
        globalSheets.set(path, { path, css: withSettledUrls(code), map });
        return { code: '', map: { mappings: '' } };
      },
    },
  };
  return [give, take];
}

/** Adds a sheet for each bundle of `styles`, and the files that any sheet links. Gives the warnings. */
export async function addGlobalStyles(browser: Bundle, session: Session): Promise<string[]> {
  const { plan, globalSheets } = session;
  const found: string[] = [];
  for (const [name, copyOf] of session.media.files) browser.files.set(name, { copyOf });
  for (const [name, map] of session.styles.maps()) browser.files.set(name, map);
  for (const bundle of plan.styles) {
    const sheets = bundle.files.flatMap((path) => globalSheets.get(path) ?? []);
    const { css, map, warnings } = await joinSheets(bundle.name, sheets, plan);
    const sources = new Map(sheets.map((sheet) => [sheet.path, Buffer.byteLength(sheet.css)]));
    addGlobalBundle(browser, bundle, { kind: 'style', text: css, map, sources }, plan);
    found.push(...warnings);
  }
  return found;
}
