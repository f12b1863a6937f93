/** Turns the styles of a library's components into minified CSS that needs no other file. */

import { readFileSync } from 'node:fs';
import { posix } from 'node:path';
import { fileURLToPath } from 'node:url';
import type { BuildOptions, Message, Plugin } from 'esbuild';
import { BuildError } from '../errors.js';
import { absolute, readText } from '../files.js';
import type { Style } from '../native.js';
import { supportedBrowsers } from '../plan/browsers.js';
import { placeOf } from '../plan/plan.js';
import type { LibraryPlan, StyleOptions } from './plan.js';
import { Preprocessors, type Sheet } from './preprocessors.js';

interface Compiled {
  css: Promise<string>;
  /** The files that it was made from, as far as it got. */
  inputs: Set<string>;
}

/** An address that stays as it is: one on another server, in the page, or from the site's root. */
const ELSEWHERE = /^((\w+:)?\/\/|data:|chrome:|#|\/)/;

export class LibraryStyles {
  readonly #plan: LibraryPlan;
  readonly #preprocessors: Preprocessors;
  #browsers: string[] | undefined;
  /** By the style's file and text. */
  #compiled = new Map<string, Compiled>();
  /** Those from before the last change, which are dropped unless they are asked for again. */
  #earlier = new Map<string, Compiled>();
  readonly #failed = new Set<string>();

  constructor(plan: LibraryPlan) {
    this.#plan = plan;
    this.#preprocessors = new Preprocessors(plan);
  }

  compile(style: Style, options: StyleOptions, warnings: string[]): Promise<string> {
    const key = JSON.stringify([style.path, style.text, options]);
    let compiled = this.#compiled.get(key) ?? this.#earlier.get(key);
    if (!compiled) {
      const { path, inline, text } = style;
      const inlineLanguage = /\.[cm]?tsx?$/.test(path) ? this.#plan.inlineStyleLanguage : 'css';
      const language = inline ? inlineLanguage : posix.extname(path).slice(1);
      const inputs = new Set<string>();
      compiled = { inputs, css: this.#css({ path, text, language, options, inputs, warnings }) };
      compiled.css.catch(() => this.#failed.add(key));
    }
    this.#compiled.set(key, compiled);
    return compiled.css;
  }

  inputs(): string[] {
    return [...this.#compiled.values()].flatMap(({ inputs }) => [...inputs]);
  }

  /** A sheet that has failed is forgotten too, since any new file may be the one that it lacked. */
  forget(changed: string[]): void {
    const holds = ([key, { inputs }]: [string, Compiled]): boolean =>
      !this.#failed.has(key) && !changed.some((path) => inputs.has(path));
    this.#earlier = new Map([...this.#compiled].filter(holds));
    this.#compiled = new Map();
    this.#failed.clear();
  }

  close(): Promise<void> {
    return this.#preprocessors.close();
  }

  async #css(sheet: Sheet): Promise<string> {
    const [esbuild, css] = await Promise.all([import('esbuild'), this.#preprocessors.run(sheet)]);
    const { folder, workspace } = this.#plan;
    const place = { task: 'build', name: '', root: workspace, project: { root: folder } } as const;
    const shared = {
      target: (this.#browsers ??= supportedBrowsers(placeOf(place))),
      minify: true,
      legalComments: 'eof',
      // Scoping needs whole selectors.
      supported: { nesting: false },
      logLevel: 'silent',
    } satisfies BuildOptions;
    const describe = ({ text }: Message): string => `${sheet.path}: ${text}`;
    try {
      // Most sheets name no other file, and then a transform does the same in far less time.
      if (!/@import|url\(/i.test(css)) {
        const { code, warnings } = await esbuild.transform(css, { ...shared, loader: 'css' });
        sheet.warnings.push(...warnings.map(describe));
        return code;
      }
      const { outputFiles, warnings } = await esbuild.build({
        ...shared,
        stdin: { contents: css, loader: 'css', resolveDir: posix.dirname(sheet.path) },
        absWorkingDir: folder,
        bundle: true,
        write: false,
        conditions: ['style', 'sass', 'less', 'production'],
        mainFields: ['style', 'sass'],
        resolveExtensions: [],
        plugins: [this.#references(sheet)],
      });
      sheet.warnings.push(...warnings.map(describe));
      return outputFiles[0]?.text ?? '';
    } catch (error) {
      const { errors } = error as { errors?: Message[] };
      throw errors ? new BuildError(errors.map(describe).join('\n')) : error;
    }
  }

  /** Embeds the file of each `url()`, and preprocesses each sheet that `@import` names. */
  #references(sheet: Sheet): Plugin {
    const setup: Plugin['setup'] = (bundler) => {
      bundler.onResolve({ filter: /^/ }, async ({ path, kind, resolveDir, pluginData }) => {
        if (kind !== 'url-token' || pluginData) return undefined;
        // Sass has made a `file:` address of each that it found.
        if (path.startsWith('file:')) return { path: fileURLToPath(path), namespace: 'embedded' };
        if (!sheet.options.inlinesUrls || ELSEWHERE.test(path)) return { path, external: true };
        const found = await bundler.resolve(path, { kind, resolveDir, pluginData: true });
        if (found.errors.length > 0) throw new BuildError(`cannot find the file of url(${path})`);
        return { path: found.path, suffix: found.suffix, namespace: 'embedded' };
      });
      bundler.onLoad({ filter: /^/ }, async ({ path: written, namespace }) => {
        const path = absolute(written);
        sheet.inputs.add(path);
        if (namespace === 'embedded') return { contents: readFileSync(path), loader: 'dataurl' };
        const language = posix.extname(path).slice(1);
        const imported = { ...sheet, path, text: readText(path), language };
        return { contents: await this.#preprocessors.run(imported), loader: 'css' };
      });
    };
    return { name: 'references', setup };
  }
}
