/** Finds the projects of a workspace, in angular.json or in Nx's project.json files. */

import { existsSync } from 'node:fs';
import { posix } from 'node:path';
import { globSync } from 'tinyglobby';
import { BuildError } from '../errors.js';
import { absolute, isWithin, readJson } from '../files.js';
import type { PluginOptions } from './options.js';
import type { ProjectFacts } from './request.js';

export interface Target<Options = object> {
  builder?: string;
  /** What Nx calls the builder. */
  executor?: string;
  options?: Options;
  configurations?: Record<string, Options>;
  defaultConfiguration?: string;
}

export type Targets = Record<string, Target | undefined>;

export interface WorkspaceProject {
  name: string;
  /** The workspace's folder. */
  root: string;
  facts: ProjectFacts;
  targets: Targets;
  /** The files that describe it. */
  definitions: string[];
}

type WrittenProject = ProjectFacts & { name?: string; architect?: Targets; targets?: Targets };

/** The projects of the workspace in `folder`. Nx runs tools in a project's folder, so it may be above. */
export function workspaceProjects(folder: string): WorkspaceProject[] {
  if (existsSync(`${folder}/angular.json`)) return angularProjects(folder);
  for (let root = folder; root !== posix.dirname(root); root = posix.dirname(root)) {
    if (existsSync(`${root}/nx.json`)) return nxProjects(root);
  }
  return [];
}

function angularProjects(root: string): WorkspaceProject[] {
  const definitions = [`${root}/angular.json`];
  const { projects = {} } = readJson(`${root}/angular.json`) as {
    projects?: Record<string, WrittenProject>;
  };
  return Object.entries(projects).map(([name, { architect, targets, ...facts }]) => {
    return { name, root, facts, targets: architect ?? targets ?? {}, definitions };
  });
}

function nxProjects(root: string): WorkspaceProject[] {
  const { targetDefaults = {} } = readJson(`${root}/nx.json`) as { targetDefaults?: Targets };
  const ignore = ['**/node_modules', 'dist', 'tmp'];
  return globSync('**/project.json', { cwd: root, ignore })
    .toSorted()
    .map((file) => {
      const { targets = {}, ...written } = readJson(`${root}/${file}`) as WrittenProject;
      const folder = posix.dirname(file);
      const name = written.name ?? posix.basename(absolute(root, folder));
      const entries = Object.entries(targets).map(([key, target = {}]) => {
        const defaults = targetDefaults[target.executor ?? ''] ?? targetDefaults[key];
        return [key, withTokens(withDefaults(target, defaults), folder, name)];
      });
      const facts = { ...written, root: folder };
      const definitions = [`${root}/${file}`, `${root}/nx.json`];
      return { name, root, facts, targets: Object.fromEntries(entries) as Targets, definitions };
    });
}

/** Nx lays a target over its defaults, unless those are for another executor. */
function withDefaults(target: Target, defaults: Target = {}): Target {
  const builder = target.executor ?? defaults.executor;
  if ((defaults.executor ?? builder) !== builder) return { ...target, builder };
  const configurations = { ...defaults.configurations };
  for (const [name, options] of Object.entries(target.configurations ?? {})) {
    configurations[name] = { ...configurations[name], ...options };
  }
  const options = { ...defaults.options, ...target.options };
  return { ...defaults, ...target, builder, options, configurations };
}

/** `{workspaceRoot}/dist/{projectRoot}` becomes `dist/apps/shop`. */
function withTokens(target: Target, projectRoot: string, projectName: string): Target {
  const filled = (text: string): string =>
    text
      .replace(/^\{workspaceRoot\}\/?/, '')
      .replaceAll('{projectRoot}', () => projectRoot)
      .replaceAll('{projectName}', () => projectName);
  const reviver = (_key: string, value: unknown): unknown =>
    typeof value === 'string' ? filled(value) : value;
  return JSON.parse(JSON.stringify(target), reviver) as Target;
}

/** The project that the options name, or else the only application in `folder`. */
export function chooseProject(folder: string, options: PluginOptions): WorkspaceProject {
  const all = workspaceProjects(folder);
  if (all.length === 0) return projectOfOptions(folder, options);
  const here = all.filter(({ root, facts }) => isWithin(folder, absolute(root, facts.root ?? '')));
  const near = here.length > 0 ? here : all;
  const applications = near.filter((it) => near.length === 1 || isApplication(it.facts, it.targets));
  // Older workspaces list their end-to-end tests as an application that builds nothing.
  const built = applications.filter(({ targets }) => targets.build);
  const likely = built.length > 0 ? built : applications;
  const [chosen, another] = options.project
    ? all.filter(({ name }) => name === options.project)
    : likely;
  if (chosen && !another) return chosen;
  const names = all.map(({ name }) => name).join(', ');
  throw new BuildError(
    `choose one of the projects in ${folder} with ngcast({ project }): ${names}`,
  );
}

/** Under Nx a back end is an application too, and is told apart by what builds it. */
function isApplication({ projectType }: ProjectFacts, { build }: Targets): boolean {
  const isForeign = build?.executor !== undefined && !/angular|^ngcast:/.test(build.executor);
  return projectType === 'application' && !isForeign;
}

function projectOfOptions(root: string, { build = {} }: PluginOptions): WorkspaceProject {
  const { tsConfig, main, browser = main } = build;
  if (!tsConfig) {
    throw new BuildError(
      `${root} has neither angular.json nor nx.json; run Vite in an Angular workspace, ` +
        'or pass ngcast({ build: { tsConfig } })',
    );
  }
  const sourceRoot = browser ? posix.dirname(browser) : 'src';
  const facts = { root: posix.dirname(tsConfig), sourceRoot };
  return { name: 'app', root, facts, targets: {}, definitions: [] };
}
