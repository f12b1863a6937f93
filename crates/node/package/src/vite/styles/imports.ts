/**
 * Joins a sheet with those that it names in a plain `@import`. esbuild does that, as for Angular.
 * Vite's own step drops a file whose text it has seen before, and runs PostCSS on the whole, not on each file.
 */

import { isAbsolute } from 'node:path';
import { build, type BuildFailure, type OnResolveResult, type Plugin } from 'esbuild';
import postcss, { CssSyntaxError, type AcceptedPlugin, type Message } from 'postcss';
import { preprocessCSS, type ResolvedConfig } from 'vite';
import { absolute, readText, withoutQuery } from '../../files.js';
import { isExternal } from '../../pattern.js';
import type { Plan } from '../../plan/plan.js';
import { cssAndMap, forEsbuild, type Sheet } from '../../styles/finish.js';
import { sheetId } from './ids.js';

export const IMPORT = /@import/i;

/** Marks a sheet that goes through Vite only for Sass or Less. What it refers to is left for its importer. */
export const IMPORTED_QUERY = '?ngcast-imported';

const MAP_LINK = /\/\*# sourceMappingURL=.*?\*\//g;

/** One joining of sheets. */
export interface Joining {
  /** The project's own, for each imported file. */
  plugins: AcceptedPlugin[];
  /** The address that takes the place of a `url()` in the sheet at `path`. */
  address: (url: string, path: string) => string;
  /** Gets the files that the result depends on, and the plugins' warnings. */
  messages: Message[];
}

export class SheetImports {
  /** What sheets of plain CSS and of Less have imported. */
  readonly files = new Set<string>();
  readonly #plan: Plan;
  #config!: ResolvedConfig;
  #resolve!: ReturnType<ResolvedConfig['createResolver']>;

  constructor(plan: Plan) {
    this.#plan = plan;
  }

  configure(config: ResolvedConfig): void {
    this.#config = config;
    this.#resolve = config.createResolver({
      extensions: ['.css'],
      mainFields: ['style', 'sass'],
      conditions: ['style', 'sass', 'less', 'development|production'],
      tryIndex: false,
      preferRelative: true,
    });
  }

  /** The result has a map if `sheet` has one. */
  async join(sheet: Sheet, joining: Joining): Promise<Sheet> {
    const { outputFiles } = await build({
      entryPoints: [sheet.path],
      absWorkingDir: this.#plan.root,
      outfile: `${sheet.path}.css`,
      bundle: true,
      write: false,
      charset: 'utf8',
      legalComments: 'inline',
      sourcemap: sheet.map !== undefined && 'external',
      logLevel: 'silent',
      plugins: [this.#plugin(sheet, joining)],
    }).catch((failure: BuildFailure) => {
      throw firstFault(failure, this.#plan.root);
    });
    return { path: sheet.path, ...cssAndMap(outputFiles) };
  }

  #plugin(sheet: Sheet, joining: Joining): Plugin {
    const setup: Plugin['setup'] = (bundler) => {
      bundler.onResolve({ filter: /^/ }, ({ path, importer, kind }) => {
        if (kind === 'entry-point') return { path: sheet.path };
        if (kind === 'import-rule') return this.#find(path, absolute(importer));
        try {
          return { path: joining.address(path, absolute(importer)), external: true };
        } catch (error) {
          return { errors: [{ text: (error as Error).message }] };
        }
      });
      bundler.onLoad({ filter: /^/, namespace: 'file' }, async ({ path }) => {
        const file = absolute(path);
        const loaded = file === sheet.path ? sheet : await this.#load(file, sheet, joining);
        return { contents: forEsbuild(loaded), loader: 'css' };
      });
    };
    return { name: 'imports', setup };
  }

  async #find(specifier: string, importer: string): Promise<OnResolveResult | undefined> {
    // esbuild reads a `data:` address itself, and keeps one on another server.
    if (/^(data:|(https?:)?\/\/)/.test(specifier)) return undefined;
    if (isExternal(this.#plan.externals, specifier)) return { path: specifier, external: true };
    const found = await this.#resolve(withoutQuery(specifier), importer).catch(() => undefined);
    if (found && isAbsolute(found)) return { path: found };
    return { errors: [{ text: `cannot find the file of @import "${specifier}"` }] };
  }

  async #load(path: string, importer: Sheet, { plugins, messages }: Joining): Promise<Sheet> {
    const dependOn = (file: string): void => {
      this.files.add(file);
      messages.push({ type: 'dependency', plugin: 'ngcast:imports', file });
    };
    dependOn(path);
    const [css, hasMap] = [readText(path), importer.map !== undefined];
    if (/\.(s[ac]ss|less)$/.test(path)) {
      const made = await preprocessCSS(css, sheetId(path) + IMPORTED_QUERY, this.#config);
      made.deps?.forEach(dependOn);
      return { path, css: made.code, map: hasMap ? JSON.stringify(made.map) : undefined };
    }
    // Without its link to a map, which esbuild would follow, a package's sheet is its own source.
    if (plugins.length === 0) return { path, css: css.replace(MAP_LINK, '') };
    const map = hasMap && { inline: false, annotation: false, prev: false };
    const made = await postcss(plugins).process(css, { from: path, to: path, map });
    messages.push(...made.messages);
    return { path, css: made.css, map: made.map?.toString() };
  }
}

/** What a plugin threw, or else the fault in the form that Vite expects of PostCSS. */
function firstFault(failure: BuildFailure, root: string): unknown {
  const [fault] = failure.errors ?? [];
  if (!fault?.location || fault.detail) return fault?.detail ?? failure;
  const { file, line, column } = fault.location;
  return new CssSyntaxError(fault.text, line, column + 1, undefined, absolute(root, file));
}
