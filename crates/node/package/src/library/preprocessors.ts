/** Sass, Less and PostCSS for a library. Each is loaded only if a sheet needs it. */

import { existsSync } from 'node:fs';
import { createRequire } from 'node:module';
import { posix } from 'node:path';
import { fileURLToPath, pathToFileURL } from 'node:url';
import type { AcceptedPlugin } from 'postcss';
import type { AsyncCompiler, Importer } from 'sass-embedded';
import { BuildError } from '../errors.js';
import { absolute, packageFile } from '../files.js';
import { findSheet } from '../styles/find-sheet.js';
import { postcssPlugins } from '../styles/postcss-plugins.js';
import { loadSheet, REBASING_FUNCTIONS } from '../styles/sass-urls.js';
import type { LibraryPlan, StyleOptions } from './plan.js';

export interface Sheet {
  path: string;
  text: string;
  /** An extension such as `scss`. Any that is not known means CSS. */
  language: string;
  options: StyleOptions;
  /** Each file that is read for it is added. */
  inputs: Set<string>;
  warnings: string[];
}

interface Less {
  render(text: string, options: object): Promise<{ css: string; imports: string[] }>;
}

export class Preprocessors {
  readonly #plan: LibraryPlan;
  #sass: Promise<AsyncCompiler> | undefined;
  #postcss: AcceptedPlugin[] | undefined;

  constructor(plan: LibraryPlan) {
    this.#plan = plan;
  }

  /** Plain CSS, which may still name other files. */
  async run(sheet: Sheet): Promise<string> {
    let css = sheet.text;
    if (sheet.language === 'scss' || sheet.language === 'sass') css = await this.#runSass(sheet);
    if (sheet.language === 'less') css = await this.#runLess(sheet);
    return this.#runPostcss(css, sheet);
  }

  async close(): Promise<void> {
    await (await this.#sass)?.dispose();
  }

  async #runSass({ path, text, language, options, inputs, warnings }: Sheet): Promise<string> {
    const importer: Importer<'async'> = {
      canonicalize(url, { containingUrl, fromImport }) {
        const from = containingUrl?.protocol === 'file:' ? fileURLToPath(containingUrl) : path;
        const found = findSheet(url, posix.dirname(absolute(from)), options.includePaths);
        const importOnly = found?.replace(/\.\w+$/, '.import$&');
        if (fromImport && importOnly && existsSync(importOnly)) return pathToFileURL(importOnly);
        return found ? pathToFileURL(found) : null;
      },
      load(url) {
        inputs.add(absolute(fileURLToPath(url)));
        return loadSheet(url, options.inlinesUrls);
      },
    };
    this.#sass ??= import('sass-embedded').then((sass) => sass.initAsyncCompiler());
    try {
      const compiler = await this.#sass;
      const { css } = await compiler.compileStringAsync(text, {
        ...options.sass,
        url: pathToFileURL(path),
        syntax: language === 'sass' ? 'indented' : 'scss',
        importer,
        importers: [importer],
        functions: REBASING_FUNCTIONS,
        quietDeps: true,
        alertColor: false,
        logger: { warn: (message) => void warnings.push(`${path}: ${message}`) },
      });
      return css;
    } catch (error) {
      throw new BuildError(`${path}: ${(error as Error).message}`);
    }
  }

  async #runLess({ path, text, options, inputs }: Sheet): Promise<string> {
    const { folder } = this.#plan;
    if (!packageFile(folder, 'less/package.json')) {
      throw new BuildError(`${path} is Less, which needs \`npm install --save-dev less\``);
    }
    const less = createRequire(`${folder}/`)('less') as Less;
    const packages = createRequire(path).resolve.paths('less') ?? [];
    try {
      const { css, imports } = await less.render(text, {
        filename: path,
        paths: [...options.includePaths, ...packages],
        rewriteUrls: 'all',
      });
      for (const file of imports) inputs.add(absolute(file));
      return css;
    } catch (error) {
      const { filename = path, line, message } = error as Record<string, string | undefined>;
      inputs.add(absolute(filename));
      throw new BuildError(`${filename}:${line}: ${message}`);
    }
  }

  async #runPostcss(css: string, { path, inputs, warnings }: Sheet): Promise<string> {
    const { folder, workspace } = this.#plan;
    this.#postcss ??= postcssPlugins({ projectRoot: folder, root: workspace });
    if (this.#postcss.length === 0) return css;
    const { default: postcss } = await import('postcss');
    const result = await postcss(this.#postcss).process(css, { from: path, to: path, map: false });
    for (const { type, file } of result.messages) {
      if (type === 'dependency') inputs.add(absolute(file as string));
    }
    warnings.push(...result.warnings().map(String));
    return result.css;
  }
}
