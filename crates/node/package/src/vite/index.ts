/** `ngcast/vite`: develops, tests and builds an Angular application with Vite. */

import { resolve } from 'node:path';
import type { ConfigEnv, Plugin, UserConfig } from 'vite';
import { BuildError } from '../errors.js';
import { absolute, isWithin, trueFolder } from '../files.js';
import type { PluginOptions } from '../plan/options.js';
import { makePlan, type Plan } from '../plan/plan.js';
import type { Task } from '../plan/request.js';
import { requestOf } from '../plan/targets.js';
import { chooseProject, type WorkspaceProject } from '../plan/workspace.js';
import { pluginsFor } from './plugins.js';
import type { VitestConfig } from './test/config.js';
import {
  choosesOwnSpecs,
  forgottenPlugin,
  refuseOtherCompilers,
  testedProjects,
  workspaceConfig,
} from './test/workspace.js';

export type { BuildOptions, PluginOptions } from '../plan/options.js';

export default function ngcast(options: PluginOptions = {}): Plugin[] {
  const workspace: Plugin = {
    name: 'ngcast:workspace',
    enforce: 'pre',
    config(user: VitestConfig, env) {
      if (taskOf(env) !== 'test') return void refuseOldVite(this.meta.viteVersion);
      if (user.ngcastProject || choosesOwnSpecs(user)) return undefined;
      const plans = projectsOf(options, user, env).map((it) => planOf(it, options, user, env));
      return workspaceConfig(plans, user, () => ngcast(options));
    },
    configResolved({ plugins, root, logger }) {
      refuseOtherCompilers(plugins);
      const advice = process.env['VITEST'] ? undefined : forgottenPlugin(root);
      if (advice) logger.warnOnce(advice);
    },
  };
  const chosen = (user: UserConfig, env: ConfigEnv): Plan =>
    planOf(projectsOf(options, user, env)[0], options, user, env);
  return [workspace, ...pluginsFor(chosen)];
}

/** Angular 20 and 21 bring an older Vite of their own, which is what `npx vite` then finds. */
function refuseOldVite(version: string): void {
  if (Number.parseInt(version) >= 8) return;
  throw new BuildError(`ngcast needs Vite 8, not ${version}; run: npm install --save-dev vite@8`);
}

function folderOf(user: UserConfig): string {
  return trueFolder(user.root ?? '.');
}

/** Vite works on one project. Vitest has all that have specs, unless the user chooses the specs. */
function projectsOf(
  options: PluginOptions,
  user: VitestConfig,
  env: ConfigEnv,
): [WorkspaceProject, ...WorkspaceProject[]] {
  const folder = folderOf(user);
  const project = options.project ?? user.ngcastProject;
  const isChosen = project ?? options.build?.tsConfig ?? choosesOwnSpecs(user);
  const [first, ...others] = taskOf(env) === 'test' && !isChosen ? testedProjects(folder) : [];
  return first ? [first, ...others] : [chooseProject(folder, { ...options, project })];
}

function planOf(
  project: WorkspaceProject,
  options: PluginOptions,
  user: UserConfig,
  env: ConfigEnv,
): Plan {
  const folder = folderOf(user);
  const task = taskOf(env);
  // Without `--mode` Vite makes one up, and then the choice is the workspace's. Vitest sets its own.
  const mode = task === 'test' && env.mode === 'test' ? undefined : user.mode;
  const request = requestOf(project, task, mode, options);

  const { client, ssr } = user.environments ?? {};
  const [browser, server] = [client?.build?.outDir ?? user.build?.outDir, ssr?.build?.outDir].map(
    (outDir) => outDir && absolute(resolve(folder, outDir)),
  );
  // Vite's rule for a folder of the user's own choice: it is not emptied unasked outside the root.
  const isForeign = browser !== undefined && !isWithin(folder, browser);
  const deleteOutputPath =
    user.build?.emptyOutDir ?? (isForeign ? false : request.build.deleteOutputPath);
  return makePlan({
    ...request,
    build: { ...request.build, deleteOutputPath },
    folders: { browser, server },
  });
}

function taskOf({ command, mode, isPreview }: ConfigEnv): Task {
  if (isPreview) return 'build';
  const isVitest = process.env['VITEST'] !== undefined && command === 'serve';
  return isVitest && mode !== 'development' ? 'test' : command;
}
