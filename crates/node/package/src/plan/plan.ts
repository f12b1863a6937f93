/**
 * The plan: what to build, serve or test, with Angular's defaults filled in and Angular's refusals
 * made. It knows nothing of Vite, nor of the door that the request came through. Every path in it
 * is absolute and has forward slashes.
 */

import { existsSync } from 'node:fs';
import { BuildError } from '../errors.js';
import { absolute, packageFile, trueFolder } from '../files.js';
import { assetPatterns, type AssetRule } from './assets.js';
import { supportedBrowsers } from './browsers.js';
import { globalBundles, type GlobalBundle } from './globals.js';
import { i18nPlan, type I18nPlan } from './locale.js';
import { optimization, sourceMaps, type Optimization, type SourceMaps } from './optimization.js';
import type { Budget, BuildOptions } from './options.js';
import { outputPlan, refuseOutputOverInputs, type OutputPlan } from './output.js';
import { pagePlan, type PagePlan } from './page.js';
import { refuseUnsupported } from './refusals.js';
import type { ProjectFacts, Request, Task } from './request.js';
import type { ServeOptions } from './serve.js';
import { serverPlan, type ServerPlan } from './server.js';
import { forTests, type TestOptions } from './test.js';

/** Where a project lies. The parts of the plan are made from this and from the options. */
export interface Place {
  readonly task: Task;
  readonly name: string;
  readonly project: ProjectFacts;
  /** The workspace's folder, by its real path. */
  readonly root: string;
  readonly projectRoot: string;
  readonly sourceRoot: string;
  /** A path from the workspace's folder. */
  path(...segments: string[]): string;
  /** A file of an installed package, whether or not the package exports it. */
  packageFile(specifier: string): string | undefined;
}

export interface Plan extends Place {
  /** angular.json or project.json, unless a builder has read it. */
  readonly definitions: string[];
  /** The build's options as they are written. Prefer the fields below, which have the defaults. */
  readonly build: BuildOptions;
  readonly serve: ServeOptions;
  /** The options of the `test` target, if there is one. */
  readonly test: TestOptions | undefined;

  readonly tsconfig: string;
  readonly workerTsconfig: string | undefined;
  readonly typeCheck: boolean;
  readonly entry: string;
  /** Paths of the application's own files, and specifiers of packages. */
  readonly polyfills: string[];
  readonly usesZone: boolean;
  /** Whether the application can compile components while it runs. Its own are compiled ahead all the same. */
  readonly hasCompiler: boolean;
  readonly fileReplacements: { replace: string; with: string }[];
  readonly define: Record<string, string>;
  /** The conditions of package exports, apart from that of the platform. */
  readonly conditions: string[];
  readonly externals: string[];
  /** From a file's extension to the name of its loader. */
  readonly loaders: Record<string, string>;
  readonly preserveSymlinks: boolean;
  /** The oldest version of each browser, such as `safari16.4`. */
  readonly browsers: string[];

  readonly styles: GlobalBundle[];
  readonly scripts: GlobalBundle[];
  readonly assets: AssetRule[];
  readonly inlineStyleLanguage: string;
  readonly styleIncludePaths: string[];
  /** The deprecations of Sass that are fatal, silenced or asked for early. */
  readonly sass: Record<string, string[]>;

  readonly optimization: Optimization;
  readonly sourceMaps: SourceMaps;
  readonly page: PagePlan | undefined;
  readonly baseHref: string | undefined;
  /** What stands before the address of each built file. */
  readonly deployUrl: string;
  /** The locale of what Vite bundles or serves, if the project names one. */
  readonly locale: string | undefined;
  readonly i18n: I18nPlan;
  readonly server: ServerPlan | undefined;
  /** The path of ngsw-config.json. */
  readonly serviceWorker: string | undefined;
  readonly output: OutputPlan;
  readonly budgets: Budget[];
  readonly watch: { poll: number | undefined } | undefined;
}

export function makePlan(given: Request): Plan {
  const place = placeOf(given);
  const request = given.task === 'test' ? forTests(place, given) : given;
  const { task, build, serve = {}, test } = request;
  refuseUnsupported(request);
  const { path, projectRoot, sourceRoot } = place;
  const optimized = optimization(optimizationOf(request));
  const polyfills = polyfillsOf(place, build);
  const hasCompiler = task !== 'test' && build.aot === false;
  const server = serverPlan(place, build);
  const i18n = i18nPlan(place, build);
  const plan: Plan = {
    ...place,
    definitions: request.definitions,
    build,
    serve,
    test,
    tsconfig:
      task === 'test'
        ? path(test?.tsConfig ?? `${projectRoot}/tsconfig.spec.json`)
        : path(build.tsConfig ?? `${projectRoot}/tsconfig.app.json`),
    workerTsconfig: build.webWorkerTsConfig && path(build.webWorkerTsConfig),
    typeCheck: request.typeCheck ?? true,
    entry: path(build.browser ?? build.main ?? `${sourceRoot}/main.ts`),
    polyfills: hasCompiler ? ['@angular/compiler', ...polyfills] : polyfills,
    hasCompiler,
    usesZone: usesZone(place, polyfills),
    fileReplacements: fileReplacements(place, build),
    define: { ...build.define, ...(task === 'serve' && serve.define) },
    conditions: build.conditions ?? ['module', optimized.scripts ? 'production' : 'development'],
    externals: build.externalDependencies ?? [],
    loaders: build.loader ?? {},
    preserveSymlinks: build.preserveSymlinks ?? process.execArgv.includes('--preserve-symlinks'),
    browsers: supportedBrowsers(place),
    styles: task === 'test' ? [] : globalBundles(place, 'styles', build.styles),
    scripts: task === 'test' ? [] : globalBundles(place, 'scripts', build.scripts),
    assets: assetPatterns(place, build.assets),
    inlineStyleLanguage: build.inlineStyleLanguage ?? 'css',
    styleIncludePaths: (build.stylePreprocessorOptions?.includePaths ?? []).map((it) => path(it)),
    sass: build.stylePreprocessorOptions?.sass ?? {},
    optimization: optimized,
    sourceMaps: sourceMaps(build.sourceMap),
    page: pagePlan(place, build, server),
    baseHref: build.baseHref,
    deployUrl: build.deployUrl ?? '',
    locale: i18n.locales[0]?.code ?? i18n.sourceLocale,
    i18n,
    server,
    serviceWorker: serviceWorker(place, build),
    output: outputPlan(place, request),
    budgets: build.budgets ?? [],
    watch: build.watch ? { poll: build.poll } : undefined,
  };
  if (task === 'build') refuseOutputOverInputs(plan);
  return plan;
}

/** Angular optimizes unless it is told not to. With no `serve` target, serving is for development. */
function optimizationOf({
  task,
  build,
  serve,
}: Request): NonNullable<BuildOptions['optimization']> {
  if (task === 'test') return false;
  return build.optimization ?? (task === 'build' || serve?.buildTarget !== undefined);
}

export function placeOf(request: Pick<Request, 'task' | 'name' | 'project' | 'root'>): Place {
  const { task, name, project, root: given } = request;
  const root = trueFolder(given);
  const path = (...segments: string[]): string => absolute(root, ...segments);
  const projectRoot = path(project.root ?? '');
  const sourceRoot = path(project.sourceRoot ?? `${projectRoot}/src`);
  const installed = (specifier: string): string | undefined => packageFile(projectRoot, specifier);
  return { task, name, project, root, projectRoot, sourceRoot, path, packageFile: installed };
}

function polyfillsOf({ path }: Place, { polyfills = [] }: BuildOptions): string[] {
  return [polyfills].flat().map((name) => (existsSync(path(name)) ? path(name) : name));
}

/** What a file of polyfills imports is not known in advance, so it counts if Zone.js is installed. */
function usesZone(place: Place, polyfills: string[]): boolean {
  return polyfills.some(
    (name) => name.startsWith('zone.js') || (existsSync(name) && place.packageFile('zone.js')),
  );
}

function fileReplacements({ path }: Place, build: BuildOptions): Plan['fileReplacements'] {
  return (build.fileReplacements ?? []).map((pair) => {
    if (!existsSync(path(pair.with))) {
      throw new BuildError(`cannot find ${pair.with}, which "fileReplacements" names`);
    }
    return { replace: path(pair.replace), with: path(pair.with) };
  });
}

function serviceWorker({ path, projectRoot }: Place, build: BuildOptions): string | undefined {
  if (!build.serviceWorker) return undefined;
  if (typeof build.serviceWorker === 'string') return path(build.serviceWorker);
  return path(build.ngswConfigPath ?? `${projectRoot}/ngsw-config.json`);
}
