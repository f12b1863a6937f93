/**
 * Loads what a Sass sheet imports. Vite's own loader reads each file twice per sheet, and loses the folder of a
 * `url()` that is computed or that lies in an include path.
 */

import { existsSync, realpathSync } from 'node:fs';
import { dirname } from 'node:path';
import { unescape } from 'node:querystring';
import { fileURLToPath, pathToFileURL } from 'node:url';
import type { CanonicalizeContext, FileImporter, Importer } from 'sass-embedded';
import type { ResolvedConfig } from 'vite';
import { absolute } from '../../files.js';
import type { Plan } from '../../plan/plan.js';
import { findSheet } from '../../styles/find-sheet.js';
import { loadSheet, REBASING_FUNCTIONS } from '../../styles/sass-urls.js';
import { sheetPath } from './ids.js';

/** Their hundreds of files have no `url()` to rebase, so Sass may read them without asking. */
const SELF_CONTAINED = /^@angular\/(material|cdk)$/;

const RESOLUTION = {
  extensions: ['.scss', '.sass', '.css'],
  mainFields: ['sass', 'style'],
  conditions: ['sass', 'style', 'development|production'],
  tryPrefix: '_',
  preferRelative: true,
  skipMainField: true,
};

export class SassFiles {
  readonly #plan: Plan;
  readonly #found = new Map<string, Promise<string | undefined>>();
  #resolve: ((url: string, importer: string) => Promise<string | undefined>) | undefined;

  constructor(plan: Plan) {
    this.#plan = plan;
  }

  /** For Vite's `css.preprocessorOptions`. */
  get options(): object {
    const selfContained: FileImporter<'async'> = {
      findFileUrl: (url, context) =>
        SELF_CONTAINED.test(url) ? this.#canonicalize(url, context) : null,
    };
    const importer: Importer<'async'> = {
      canonicalize: (url, context) => this.#canonicalize(url, context),
      load: (url) => loadSheet(url),
    };
    return { importer, importers: [selfContained, importer], functions: REBASING_FUNCTIONS };
  }

  /** A file that Angular would not find may still have one of Vite's aliases. */
  configure(config: ResolvedConfig): void {
    // Unlike `createIdResolver`, this belongs to the Vite that runs, which under Vitest 3 is an older one.
    this.#resolve = config.createResolver(RESOLUTION);
  }

  /** The files that sheets have imported. */
  async files(): Promise<string[]> {
    return (await Promise.all(this.#found.values())).filter((path) => path !== undefined);
  }

  /** Call it when files have been made or deleted. */
  forget(): void {
    this.#found.clear();
  }

  async #canonicalize(
    url: string,
    { containingUrl, fromImport }: CanonicalizeContext,
  ): Promise<URL | null> {
    const importer =
      containingUrl?.protocol === 'file:'
        ? sheetPath(fileURLToPath(containingUrl))
        : this.#plan.path('angular.json');
    const key = `${url}\n${dirname(importer)}`;
    if (!this.#found.has(key)) this.#found.set(key, this.#find(url, importer));
    const path = await this.#found.get(key);
    if (!path) return null;
    const importOnly = path.replace(/\.\w+$/, '.import$&');
    return pathToFileURL(fromImport && existsSync(importOnly) ? importOnly : path);
  }

  async #find(url: string, importer: string): Promise<string | undefined> {
    const { styleIncludePaths, preserveSymlinks } = this.#plan;
    const found = findSheet(url, dirname(importer), styleIncludePaths);
    // What a linked package imports lies beside its real folder.
    if (found) return absolute(preserveSymlinks ? found : realpathSync.native(found));
    // Sass tries `@use 'kit/a.css'` beside the sheet first, and Vite would take its word for it.
    if (url.startsWith('file:')) return undefined;
    const aliased = await this.#resolve?.(unescape(url), importer).catch(() => undefined);
    return aliased && /\.(s[ac]ss|css)$/.test(aliased) ? aliased : undefined;
  }
}
