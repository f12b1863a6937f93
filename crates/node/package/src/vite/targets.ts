/** Chooses a project of angular.json, and the configurations of its targets that a task uses. */

import { existsSync } from 'node:fs';
import { dirname } from 'node:path';
import { readJson } from './files.js';
import type { BuildOptions, PluginOptions, ServeOptions, Task, TestOptions } from './options.js';

interface Target<Options = object> {
  builder?: string;
  options?: Options;
  configurations?: Record<string, Options>;
  defaultConfiguration?: string;
}

interface Targets extends Record<string, Target | undefined> {
  serve?: Target<ServeOptions>;
  test?: Target<TestOptions>;
}

export interface ProjectEntry {
  projectType?: string;
  root?: string;
  sourceRoot?: string;
  i18n?: { sourceLocale?: string | { code?: string } };
  architect?: Targets;
  targets?: Targets;
}

export interface Choice {
  builder: string;
  build: BuildOptions;
  serve: ServeOptions;
  /** The options of the `test` target, if there is one. */
  test: TestOptions | undefined;
  /** Vite's mode, if it is none of Vite's own and names no configuration either. */
  unknownMode: string | undefined;
}

export function chooseProject(path: string, options: PluginOptions): [string, ProjectEntry] {
  if (!existsSync(path)) {
    const { tsConfig, main, browser = main } = options.build ?? {};
    if (tsConfig) return ['app', { root: dirname(tsConfig), sourceRoot: browser ? dirname(browser) : 'src' }];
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

export function chooseOptions(
  [name, project]: [string, ProjectEntry],
  task: Task,
  mode: string,
  options: PluginOptions,
): Choice {
  const targets = project.architect ?? project.targets ?? {};
  const asked = options.configuration ?? (mode === 'development' ? undefined : mode);
  const serve = configured(targets.serve ?? {}, ownedBy(targets.serve, asked));
  const test = targets.test && configured(targets.test, ownedBy(targets.test, asked));

  // A build in development mode is of what the development server shows.
  const isDevelopment = task !== 'build' || mode === 'development';
  const buildTarget = isDevelopment ? (task === 'test' ? test : serve)?.buildTarget : undefined;
  const [target, referred] = referredTarget(name, targets, buildTarget);
  const usual = isDevelopment && !buildTarget ? ownedBy(target, 'development') : referred;

  // A configuration of `serve` or `test` itself leaves the choice of the build's to its `buildTarget`.
  const isOwn = task !== 'build' && ownedBy(targets[task], asked) !== undefined;
  const named = isOwn ? (referred ?? ownedBy(target, asked)) : (options.configuration ?? ownedBy(target, asked));
  const isKnownMode = named || isOwn || ['development', 'production', 'test'].includes(mode);
  return {
    builder: target.builder ?? '',
    build: { ...configured(target, named ?? usual), ...(task === 'test' && buildOptionsOf(test)), ...options.build },
    serve,
    test,
    unknownMode: isKnownMode ? undefined : mode,
  };
}

/** The target and the configurations that `project:target:configurations` names. Each part may be left out. */
function referredTarget(project: string, targets: Targets, buildTarget = ''): [Target<BuildOptions>, string?] {
  const [owner, name, configurations] = buildTarget.split(':');
  if (owner && owner !== project) {
    throw new Error(`"buildTarget" names another project; pass ngcast({ project: '${owner}' })`);
  }
  const target = name ? targets[name] : (targets['build'] ?? {});
  if (!target) throw new Error(`"buildTarget" names "${name}", which is no target of the project "${project}"`);
  return [target as Target<BuildOptions>, configurations || undefined];
}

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

function buildOptionsOf(test: TestOptions = {}): BuildOptions {
  return Object.fromEntries(Object.entries(test).filter(([name]) => BUILD_OPTIONS_OF_TESTS.includes(name)));
}

/** The names, if the target has a configuration for each. */
function ownedBy(target: Target | undefined, names: string | undefined): string | undefined {
  return names?.split(',').every((name) => target?.configurations?.[name.trim()]) ? names : undefined;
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
