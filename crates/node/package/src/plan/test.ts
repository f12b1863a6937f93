/** The options of the `test` target, and what they make of the build's. */

import { existsSync } from 'node:fs';
import { posix } from 'node:path';
import { BuildError } from '../errors.js';
import { readJson } from '../files.js';
import type { BuildOptions } from './options.js';
import type { Place, Plan } from './plan.js';
import type { Request } from './request.js';

/** A name, or a name and its options. */
export type Reporter = string | [string, object?];

export interface TestOptions {
  /** It is `vitest` if `ng test` would run the target with Vitest. Karma's targets have none. */
  runner?: string;
  buildTarget?: string;
  tsConfig?: string;
  include?: string[];
  exclude?: string[];
  setupFiles?: string[];
  providersFile?: string;
  polyfills?: string[];

  runnerConfig?: string | boolean;
  browsers?: string[];
  browserViewport?: string;
  headless?: boolean;
  filter?: string;
  isolate?: boolean;
  splitting?: boolean;
  progress?: boolean;
  quiet?: boolean;
  reporters?: Reporter[];
  outputFile?: string;
  watch?: boolean;
  debug?: boolean;
  ui?: boolean;
  listTests?: boolean;
  dumpVirtualFiles?: boolean;

  coverage?: boolean;
  coverageInclude?: string[];
  coverageExclude?: string[];
  coverageReporters?: Reporter[];
  coverageThresholds?: Record<string, number | boolean>;
  coverageWatermarks?: Record<string, [number, number]>;
  /** Angular 20's names. */
  codeCoverage?: boolean;
  codeCoverageExclude?: string[];
  codeCoverageReporters?: Reporter[];
}

/** The official builder's options that are refused by name. */
export const REFUSED = ['dumpVirtualFiles'];

/** The options that a `test` target may give in place of the build's. */
export const BUILD_OPTIONS_OF_TESTS = [
  'define',
  'fileReplacements',
  'inlineStyleLanguage',
  'loader',
  'polyfills',
  'preserveSymlinks',
  'stylePreprocessorOptions',
];

export function buildOptionsOf(options: object = {}): BuildOptions {
  const entries = Object.entries(options);
  return Object.fromEntries(entries.filter(([name]) => BUILD_OPTIONS_OF_TESTS.includes(name)));
}

const LIBRARY_BUILDER = /:(ng-packagr(-lite)?|library|package)$/;

/** The request with the build that specs are compiled with. */
export function forTests(place: Place, request: Request): Request {
  const { builder, build, test } = request;
  if (test?.dumpVirtualFiles) {
    throw new BuildError('ngcast does not support dumpVirtualFiles: it bundles no specs');
  }
  const isLibrary =
    LIBRARY_BUILDER.test(builder) || (!builder && place.project.projectType === 'library');
  return {
    ...request,
    build: { ...(isLibrary ? libraryBuild(place, build) : build), localize: false },
  };
}

interface NgPackage {
  inlineStyleLanguage?: string;
  lib?: { styleIncludePaths?: string[] };
}

/** A library has its options for styles in its target, or else in ng-package.json. */
function libraryBuild(place: Place, build: BuildOptions): BuildOptions {
  const { project = `${place.projectRoot}/ng-package.json` } = build as { project?: string };
  const path = place.path(project);
  const { inlineStyleLanguage, lib } = (existsSync(path) ? readJson(path) : {}) as NgPackage;
  const includePaths = lib?.styleIncludePaths?.map((it) => place.path(posix.dirname(path), it));
  return {
    inlineStyleLanguage,
    stylePreprocessorOptions: { includePaths },
    // A library names no polyfills, so `ng test` goes by what is installed.
    polyfills: place.packageFile('zone.js') ? ['zone.js'] : [],
    ...buildOptionsOf(build),
  };
}

/** The options that only Angular's Vitest builder has. Karma's has some names with other meanings. */
export function vitestOptions({ test }: Plan): TestOptions | undefined {
  if (test?.runner !== 'vitest') return undefined;
  const { codeCoverage, codeCoverageExclude, codeCoverageReporters } = test;
  return {
    coverage: codeCoverage,
    coverageExclude: codeCoverageExclude,
    coverageReporters: codeCoverageReporters,
    ...test,
  };
}

/** The Vitest configuration file that the target asks for. */
export function runnerConfigFile(plan: Plan): string | undefined {
  const { runnerConfig = false } = vitestOptions(plan) ?? {};
  if (runnerConfig === false) return undefined;
  if (runnerConfig !== true && runnerConfig !== '') {
    if (existsSync(plan.path(runnerConfig))) return plan.path(runnerConfig);
    throw new BuildError(`cannot find ${runnerConfig}, which "runnerConfig" names`);
  }
  const names = ['ts', 'mts', 'cts', 'js', 'mjs', 'cjs'].map((it) => `vitest-base.config.${it}`);
  const folders = [plan.projectRoot, plan.root];
  return folders.flatMap((folder) => names.map((name) => `${folder}/${name}`)).find(existsSync);
}
