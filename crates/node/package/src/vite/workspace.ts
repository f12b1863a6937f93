/** The settings of one application for one task, with Angular's defaults filled in. */

import { existsSync } from 'node:fs';
import { createRequire } from 'node:module';
import { posix, resolve } from 'node:path';
import { normalizePath } from 'vite';
import type { BuildOptions, PluginOptions, ServeOptions, Task, TestOptions } from './options.js';
import { chooseOptions, chooseProject, type ProjectEntry } from './targets.js';

/** The builders from before `application`, which write straight into `outputPath`. */
const BROWSER_BUILDER = /[:-]browser(-esbuild)?$/;

export class Workspace {
  readonly root: string;
  readonly task: Task;
  readonly build: BuildOptions;
  readonly serve: ServeOptions;
  readonly test: TestOptions | undefined;
  readonly unknownMode: string | undefined;
  readonly #name: string;
  readonly #builder: string;
  readonly #project: ProjectEntry;

  constructor(root: string, task: Task, mode: string, options: PluginOptions) {
    this.root = normalizePath(root);
    this.task = task;
    [this.#name, this.#project] = chooseProject(this.path('angular.json'), options);
    const choice = chooseOptions([this.#name, this.#project], task, mode, options);
    this.build = choice.build;
    this.serve = choice.serve;
    this.test = choice.test;
    this.unknownMode = choice.unknownMode;
    this.#builder = choice.builder;
  }

  /** An absolute path with forward slashes, as Vite's ids have. */
  path(...segments: string[]): string {
    return normalizePath(resolve(this.root, ...segments));
  }

  /** A file of an installed package, whether or not the package exports it. */
  packageFile(specifier: string): string | undefined {
    const require = createRequire(this.path('angular.json'));
    const plain = require.resolve.paths(specifier)?.map((folder) => this.path(folder, specifier));
    try {
      return plain?.find(existsSync) ?? normalizePath(require.resolve(specifier));
    } catch {
      return undefined;
    }
  }

  get projectRoot(): string {
    return this.path(this.#project.root ?? '');
  }

  get sourceRoot(): string {
    return this.path(this.#project.sourceRoot ?? `${this.projectRoot}/src`);
  }

  get tsconfig(): string {
    return this.task === 'test'
      ? this.path(this.test?.tsConfig ?? `${this.projectRoot}/tsconfig.spec.json`)
      : this.path(this.build.tsConfig ?? `${this.projectRoot}/tsconfig.app.json`);
  }

  get entry(): string {
    return this.path(this.build.browser ?? this.build.main ?? `${this.sourceRoot}/main.ts`);
  }

  /** The module that bootstraps the application on a server, then the server's own, as far as they are given. */
  get serverEntries(): string[] {
    const { server, ssr } = this.build;
    const entries = server ? [server, typeof ssr === 'object' ? ssr.entry : undefined] : [];
    return entries.flatMap((entry) => (entry ? [this.path(entry)] : []));
  }

  /** The page, unless the application has none. */
  get index(): { input: string; output: string; preloadInitial?: boolean } | undefined {
    const { index = `${this.sourceRoot}/index.html` } = this.build;
    if (index === false) return undefined;
    if (typeof index === 'string') return { input: this.path(index), output: posix.basename(this.path(index)) };
    return { ...index, input: this.path(index.input), output: index.output ?? 'index.html' };
  }

  /** The folders of the build; `media` is from `browser`. */
  get output(): { base: string; browser: string; server: string; media: string } {
    const { outputPath = `dist/${this.#name}`, resourcesOutputPath } = this.build;
    const older = BROWSER_BUILDER.test(this.#builder) && {
      browser: '',
      media: resourcesOutputPath ?? (this.#builder.endsWith('esbuild') ? 'media' : ''),
    };
    const paths: Exclude<typeof outputPath, string> =
      typeof outputPath === 'string' ? { base: outputPath, ...older } : outputPath;
    const { base, browser = 'browser', server = 'server', media = 'media' } = paths;
    return { base: this.path(base), browser: this.path(base, browser), server: this.path(base, server), media };
  }

  /** What the names of one kind of output end in: `hash`, or nothing. */
  hashSuffix(kind: 'bundles' | 'media', hash: string): string {
    return this.task === 'build' && ['all', kind].includes(this.build.outputHashing ?? '') ? `-${hash}` : '';
  }

  /** Absolute paths of the application's own files, and specifiers of packages. */
  get polyfills(): string[] {
    return [this.build.polyfills ?? []].flat().map((name) => (existsSync(this.path(name)) ? this.path(name) : name));
  }

  /** What a file of polyfills imports is not known in advance, so it counts if Zone.js is installed. */
  get usesZone(): boolean {
    return this.polyfills.some(
      (name) => name.startsWith('zone.js') || (existsSync(name) && this.packageFile('zone.js')),
    );
  }

  get styleIncludePaths(): string[] {
    return (this.build.stylePreprocessorOptions?.includePaths ?? []).map((path) => this.path(path));
  }

  get sourceLocale(): string | undefined {
    const locale = this.#project.i18n?.sourceLocale;
    return typeof locale === 'object' ? locale.code : locale;
  }

  /** Whether the build is minified and leaves out Angular's development mode. */
  get isOptimized(): boolean {
    const { optimization = true } = this.build;
    return this.task === 'build' && (typeof optimization === 'object' ? optimization.scripts !== false : optimization);
  }
}
