/** The plugin's door: chooses the configurations of a project's targets that a task uses. */

import { BuildError } from '../errors.js';
import type { PluginOptions } from './options.js';
import type { Request, Task } from './request.js';
import type { ServeOptions } from './serve.js';
import { buildOptionsOf, type TestOptions } from './test.js';
import type { Target, WorkspaceProject } from './workspace.js';

/** `asked` names configurations. It may be `development` or `production` though there is no such one. */
export function requestOf(
  project: WorkspaceProject,
  task: Task,
  mode: string | undefined,
  options: PluginOptions,
): Request {
  const { name, root, facts, targets, definitions } = project;
  const asked = options.configuration ?? mode;
  const own = task === 'build' ? undefined : targets[task];
  const chosen = <Options>(target: Target): Options =>
    configured(target, ownedBy(target, asked)) as Options;
  const serve = chosen<ServeOptions>(targets['serve'] ?? {});
  const runner = targets['test']?.builder?.endsWith(':unit-test') ? 'vitest' : undefined;
  const test = targets['test'] && { runner, ...chosen<TestOptions>(targets['test']) };

  const buildTarget = { build: undefined, serve: serve.buildTarget, test: test?.buildTarget }[task];
  const [target, referred] = referredTarget(project, buildTarget);
  const usual = task !== 'build' && !buildTarget ? ownedBy(target, 'development') : referred;

  // A configuration of `serve` or `test` itself leaves the choice of the build's to its `buildTarget`.
  const isOwn = ownedBy(own, asked) !== undefined;
  const isOptional = !options.configuration && ['development', 'production'].includes(mode ?? '');
  let named = isOptional ? ownedBy(target, asked) : asked;
  if (isOwn) named = referred ?? ownedBy(target, asked);

  const build = {
    ...configured(target, named ?? usual),
    ...(task === 'test' && buildOptionsOf(test)),
    ...options.build,
  };
  const { typeCheck } = options;
  const builder = target.builder ?? '';
  return { task, root, name, project: facts, definitions, builder, build, serve, test, typeCheck };
}

/** The target and the configurations that `project:target:configurations` names. Each part may be left out. */
export function referredTarget(project: WorkspaceProject, buildTarget = ''): [Target, string?] {
  const [owner, name, configurations] = buildTarget.split(':');
  if (owner && owner !== project.name) {
    throw new BuildError(
      `"buildTarget" names another project; pass ngcast({ project: '${owner}' })`,
    );
  }
  const target = name ? project.targets[name] : (project.targets['build'] ?? {});
  if (!target) {
    throw new BuildError(`"buildTarget" names "${name}", which is no target of "${project.name}"`);
  }
  return [target, configurations || undefined];
}

/** The names, if the target has a configuration for each. */
function ownedBy(target: Target | undefined, names: string | undefined): string | undefined {
  const hasAll = names?.split(',').every((name) => target?.configurations?.[name.trim()]);
  return hasAll ? names : undefined;
}

/** Each configuration replaces whole options. */
export function configured(target: Target, names = target.defaultConfiguration): object {
  const layers = (names ? names.split(',') : []).map((name) => {
    const layer = target.configurations?.[name.trim()];
    if (layer) return layer;
    const known = Object.keys(target.configurations ?? {}).join(', ') || 'none';
    throw new BuildError(`the project has no configuration "${name}"; it has ${known}`);
  });
  return Object.assign({}, target.options, ...layers) as object;
}
