/** Runs component styles through Vite's CSS pipeline, each as a module of its own with the query `?inline`. */

import { normalizePath, type DevEnvironment, type Plugin, type Rolldown } from 'vite';
import type { Style } from '../../native.js';
import type { Plan } from '../../plan/plan.js';
import { finishSheet } from '../../styles/finish.js';
import { located } from './errors.js';
import { sheetId, sheetPath } from './ids.js';
import { withSettledUrls } from './urls.js';
import type { Session } from '../session.js';

const QUERY = '?inline&ngcast';
export const COMPONENT_STYLE = /\?inline&ngcast$/;

/** The development server's client environment, or the context of a build's plugin. */
type Pipeline = DevEnvironment | Rolldown.PluginContext;

interface Sheet {
  text: string;
  css?: string;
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
        if (sheet.css === undefined) throw new Error(`Vite did not turn ${style.path} into CSS`);
        return sheet.css;
      }),
    );
  }

  /** An inline style gets a name beside its file, from where its `url()`s and imports are resolved. */
  #id({ path, inline }: Style, index: number): string {
    const language = /\.[cm]?ts$/.test(path) ? this.#plan.inlineStyleLanguage : 'css';
    const isSheet = !inline && /\.(css|s[ac]ss|less|styl)$/.test(path);
    const suffix = isSheet ? '' : `.${index}.${inline ? language : 'css'}`;
    return sheetId(normalizePath(path) + suffix) + QUERY;
  }

  /** The path of each sheet, and the bytes of its CSS. */
  sizes(): [string, number][] {
    return [...this.#sheets].map(([id, { css = '' }]) => [sheetPath(id), Buffer.byteLength(css)]);
  }

  /** The sheet, if `id` is that of a component's. */
  sheet(id: string | null): Sheet | undefined {
    return this.#sheets.get(id ?? '');
  }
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
        const { plan } = session();
        const path = sheetPath(id);
        const text = withSettledUrls(code);
        const { css, warnings } = await finishSheet(text, path, plan);
        warnings.forEach((warning) => this.warn(warning));
        Object.assign(session().styles.sheet(id) ?? {}, { css });
        return { code: '', map: { mappings: '' } };
      },
    },
  };
  return [give, take];
}
