/** `ngcast/vite`: develops, tests and builds an Angular application with Vite. */

import { realpathSync } from 'node:fs';
import { resolve } from 'node:path';
import type { ConfigEnv, Plugin, UserConfig } from 'vite';
import { absolute, isWithin } from '../files.js';
import type { PluginOptions } from '../plan/options.js';
import { makePlan, type Plan } from '../plan/plan.js';
import type { Task } from '../plan/request.js';
import { requestOf } from '../plan/targets.js';
import { chooseProject } from '../plan/workspace.js';
import { pluginsFor } from './plugins.js';

export type { BuildOptions, PluginOptions } from '../plan/options.js';

export default function ngcast(options: PluginOptions = {}): Plugin[] {
  return pluginsFor((user, env) => planOf(options, user, env));
}

function planOf(options: PluginOptions, user: UserConfig, env: ConfigEnv): Plan {
  const folder = absolute(realpathSync(user.root ?? '.'));
  const task = taskOf(env);
  // Without `--mode` Vite makes one up, and then the choice is the workspace's. Vitest sets its own.
  const mode = task === 'test' && env.mode === 'test' ? undefined : user.mode;
  const request = requestOf(chooseProject(folder, options), task, mode, options);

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
