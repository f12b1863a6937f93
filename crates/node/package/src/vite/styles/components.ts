/** Runs component styles through Vite's CSS pipeline, each as a module of its own with the query `?inline`. */

import { posix } from 'node:path';
import { normalizePath, type DevEnvironment, type Plugin, type Rolldown } from 'vite';
import { TYPESCRIPT_FILE } from '../../files.js';
import type { Style } from '../../native.js';
import type { Plan } from '../../plan/plan.js';
import { finishSheet, withInlineMap, withMapLink } from '../../styles/finish.js';
import { hashSuffix } from '../../styles/media.js';
import { SheetFailed, located } from './errors.js';
import { sheetId, sheetPath } from './ids.js';
import { mendedMap } from './maps.js';
import { withSettledUrls } from './urls.js';
import type { Session } from '../session.js';

const QUERY = '?inline&ngcast';
export const COMPONENT_STYLE = /\?inline&ngcast$/;

/** The development server's client environment, or the context of a build's plugin. */
type Pipeline = DevEnvironment | Rolldown.PluginContext;

interface Sheet {
  text: string;
  css?: string;
  map?: string;
  /** The modules whose components use it. */
  users: Set<string>;
}

export class ComponentStyles {
  readonly #plan: Plan;
  readonly #sheets = new Map<string, Sheet>();

  constructor(plan: Plan) {
    this.#plan = plan;
  }

  /** The CSS of each style of a module. */
  process(module: string, styles: Style[], pipeline: Pipeline): Promise<string[]> {
    return Promise.all(
      styles.map(async (style, index) => {
        if (style.text.trim() === '') return '';
        const id = this.#id(style, index);
        const sheet = this.#sheets.get(id) ?? { text: '', users: new Set<string>() };
        const hasChanged = sheet.text !== style.text;
        this.#sheets.set(id, Object.assign(sheet, { text: style.text }));
        sheet.users.add(module);
        await run(id, hasChanged, pipeline).catch((error: unknown) => {
          throw located(error, this.#plan.root, { id, ...style });
        });
        if (sheet.css === undefined) throw new SheetFailed(`${style.path} gave no CSS`);
        const { css, map } = sheet;
        if (map && this.#plan.task === 'build') {
          return withMapLink(css, this.#plan.deployUrl + encodeURIComponent(mapName(id, map)));
        }
        return withInlineMap({ css, map });
      }),
    );
  }

  /** An inline style gets a name beside its file, from where its `url()`s and imports are resolved. */
  #id({ path, inline }: Style, index: number): string {
    const language = TYPESCRIPT_FILE.test(path) ? this.#plan.inlineStyleLanguage : 'css';
    const isSheet = !inline && /\.(css|s[ac]ss|less|styl)$/.test(path);
    const suffix = isSheet ? '' : `.${index}.${inline ? language : 'css'}`;
    return sheetId(normalizePath(path) + suffix) + QUERY;
  }

  /** The path of each sheet, and the bytes of its CSS. */
  sizes(): [string, number][] {
    return [...this.#sheets].map(([id, { css = '' }]) => [sheetPath(id), Buffer.byteLength(css)]);
  }

  /** The source maps that a build's sheets link, by their names. */
  maps(): [string, string][] {
    return [...this.#sheets].flatMap(([id, { map }]) => (map ? [[mapName(id, map), map]] : []));
  }

  /** The sheet, if `id` is that of a component's. */
  sheet(id: string | null): Sheet | undefined {
    return this.#sheets.get(id ?? '');
  }
}

/** Sheets in two folders may have one name. */
function mapName(id: string, map: string): string {
  return `${posix.parse(sheetPath(id)).name}${hashSuffix(map)}.css.map`;
}

async function run(id: string, hasChanged: boolean, pipeline: Pipeline): Promise<unknown> {
  if (!('moduleGraph' in pipeline)) return pipeline.load({ id });
  const stale = hasChanged && pipeline.moduleGraph.getModuleById(id);
  if (stale) pipeline.moduleGraph.invalidateModule(stale);
  return pipeline.transformRequest(id);
}

/** The first gives Vite the text that the compiler has read; the second takes the CSS that Vite has made of it. */
export function stylesPlugins(session: () => Session): Plugin[] {
  const filter = { id: COMPONENT_STYLE };
  const give: Plugin = {
    name: 'ngcast:style-text',
    enforce: 'pre',
    resolveId: { filter, handler: (id) => (session().styles.sheet(id) ? id : undefined) },
    load: { filter, handler: (id) => session().styles.sheet(id)?.text },
  };
  const take: Plugin = {
    name: 'ngcast:style-css',
    transform: {
      filter,
      async handler(code, id) {
        const { plan, styles } = session();
        const sheet = styles.sheet(id);
        if (!sheet) return undefined;
        // Nothing could find the map of a component's sheet if it were hidden.
        const hasMap = plan.sourceMaps.styles && !plan.sourceMaps.hidden && plan.task !== 'test';
        const map = hasMap
          ? await mendedMap(this.getCombinedSourcemap(), sheet.text, session())
          : undefined;
        const given = { path: sheetPath(id), css: withSettledUrls(code), map };
        const { warnings, ...finished } = await finishSheet(given, plan);
        warnings.forEach((warning) => this.warn(warning));
        Object.assign(sheet, finished);
        return { code: '', map: { mappings: '' } };
      },
    },
  };
  return [give, take];
}
