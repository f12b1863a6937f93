/** Reads angular.json into the settings of one application for one task. */

import { existsSync, readFileSync } from 'node:fs';
import { resolve } from 'node:path';
import { parse, printParseErrorCode, type ParseError } from 'jsonc-parser';
import { normalizePath } from 'vite';
import type { BuildOptions, PluginOptions, ServeOptions, Task, TestOptions } from './options.js';

interface Target<Options> {
  options?: Options;
  configurations?: Record<string, Options>;
  defaultConfiguration?: string;
}

interface Targets {
  build?: Target<BuildOptions>;
  serve?: Target<ServeOptions>;
  test?: Target<TestOptions>;
}

interface ProjectEntry {
  projectType?: string;
  root?: string;
  sourceRoot?: string;
  i18n?: { sourceLocale?: string | { code?: string }; locales?: Record<string, unknown> };
  architect?: Targets;
  targets?: Targets;
}

export class Workspace {
  readonly root: string;
  readonly task: Task;
  readonly name: string;
  readonly build: BuildOptions;
  readonly serve: ServeOptions;
  /** The options of the `test` target, if there is one. */
  readonly test: TestOptions | undefined;
  readonly #project: ProjectEntry;

  constructor(root: string, task: Task, mode: string, options: PluginOptions) {
    this.root = normalizePath(root);
    this.task = task;
    [this.name, this.#project] = chooseProject(this.path('angular.json'), options);
    const { build = {}, serve = {}, test } = this.#project.architect ?? this.#project.targets ?? {};
    this.test = test && configured(test);
    const named = options.configuration ?? (mode !== 'development' && build.configurations?.[mode] ? mode : undefined);
    this.serve = configured(serve, named && serve.configurations?.[named] ? named : undefined);
    const development = build.configurations?.['development'] ? 'development' : undefined;
    const usual =
      task === 'build' && mode !== 'development' ? undefined : (this.serve.buildTarget?.split(':')[2] ?? development);
    this.build = { ...configured(build, named ?? usual), ...options.build };
  }

  /** An absolute path with forward slashes, as Vite's ids have. */
  path(...segments: string[]): string {
    return normalizePath(resolve(this.root, ...segments));
  }

  get sourceRoot(): string {
    return this.path(this.#project.sourceRoot ?? this.path(this.#project.root ?? '', 'src'));
  }

  get tsconfig(): string {
    const beside = (name: string): string => this.path(this.#project.root ?? '', name);
    return this.task === 'test'
      ? this.path(this.test?.tsConfig ?? beside('tsconfig.spec.json'))
      : this.path(this.build.tsConfig ?? beside('tsconfig.app.json'));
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
  get index(): { input: string; output: string } | undefined {
    const { index = `${this.sourceRoot}/index.html` } = this.build;
    if (index === false) return undefined;
    if (typeof index === 'string') return { input: this.path(index), output: index.replace(/.*[\\/]/, '') };
    return { input: this.path(index.input), output: index.output ?? 'index.html' };
  }

  /** The folders of the build; `media` is from `browser`. */
  get output(): { browser: string; server: string; media: string } {
    const { outputPath = `dist/${this.name}` } = this.build;
    const paths: Exclude<typeof outputPath, string> =
      typeof outputPath === 'string' ? { base: outputPath } : outputPath;
    const { base, browser = 'browser', server = 'server', media = 'media' } = paths;
    return { browser: this.path(base, browser), server: this.path(base, server), media };
  }

  /** Absolute paths of the application's own files, and specifiers of packages. */
  get polyfills(): string[] {
    return [this.build.polyfills ?? []].flat().map((name) => (existsSync(this.path(name)) ? this.path(name) : name));
  }

  /** What a file of polyfills imports is not known in advance, so it counts if Zone.js is installed. */
  get usesZone(): boolean {
    const isInstalled = existsSync(this.path('node_modules/zone.js'));
    return this.polyfills.some((name) => name.startsWith('zone.js') || (isInstalled && existsSync(name)));
  }

  get sourceLocale(): string | undefined {
    const locale = this.#project.i18n?.sourceLocale;
    return typeof locale === 'object' ? locale.code : locale;
  }

  /** The locales besides the source's that Angular's own build would write. */
  get translatedLocales(): string[] {
    const { localize = false } = this.build;
    const locales = localize === true ? Object.keys(this.#project.i18n?.locales ?? {}) : localize || [];
    return locales.filter((locale) => locale !== (this.sourceLocale ?? 'en-US'));
  }

  /** Whether the build is minified and leaves out Angular's development mode. */
  get isOptimized(): boolean {
    const { optimization = true } = this.build;
    return this.task === 'build' && (typeof optimization === 'object' ? optimization.scripts !== false : optimization);
  }
}

/** Reads JSON as Angular's tools do: with comments, trailing commas and a byte-order mark. */
export function readJson(path: string): unknown {
  const [text, errors]: [string, ParseError[]] = [readText(path), []];
  const value: unknown = parse(text, errors, { allowTrailingComma: true });
  const [fault] = errors;
  if (fault) {
    throw new Error(`${path}:${text.slice(0, fault.offset).split('\n').length}: ${printParseErrorCode(fault.error)}`);
  }
  return value;
}

export function readText(path: string): string {
  const text = new TextDecoder().decode(readFileSync(path));
  if (text.includes('\0')) throw new Error(`${path} is not UTF-8 text; save it as UTF-8`);
  return text;
}

function chooseProject(path: string, options: PluginOptions): [string, ProjectEntry] {
  if (!existsSync(path)) {
    if (options.build?.tsConfig) return ['app', {}];
    throw new Error(`there is no ${path}; run Vite in an Angular workspace, or pass ngcast({ build: { tsConfig } })`);
  }
  const projects = Object.entries((readJson(path) as { projects?: Record<string, ProjectEntry> }).projects ?? {});
  const [chosen, another] = projects.filter(([name, { projectType }]) =>
    options.project ? name === options.project : projectType === 'application' || projects.length === 1,
  );
  if (chosen && !another) return chosen;
  throw new Error(
    `choose one of the projects in ${path} with ngcast({ project }): ${projects.map(([name]) => name).join(', ')}`,
  );
}

/** Each configuration replaces whole options. */
function configured<Options extends object>(target: Target<Options>, names = target.defaultConfiguration): Options {
  const layers = (names ? names.split(',') : []).map((name) => {
    const layer = target.configurations?.[name.trim()];
    if (layer) return layer;
    const known = Object.keys(target.configurations ?? {}).join(', ') || 'none';
    throw new Error(`angular.json has no configuration "${name}"; it has ${known}`);
  });
  return Object.assign({}, target.options, ...layers) as Options;
}
