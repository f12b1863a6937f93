/** The plugin's door for Vitest: one `vitest` runs the specs of every project, as `ng test` does. */

import { existsSync, readdirSync } from 'node:fs';
import type { Plugin, PluginOption } from 'vite';
import { BuildError } from '../../errors.js';
import { absolute, isWithin, readText } from '../../files.js';
import type { Plan } from '../../plan/plan.js';
import { runnerConfigFile } from '../../plan/test.js';
import { workspaceProjects, type WorkspaceProject } from '../../plan/workspace.js';
import { withoutOverridden } from '../config.js';
import type { VitestConfig } from './config.js';
import { projectsConfig } from './projects.js';

/** The projects in `folder` that have specs for Vitest. */
export function testedProjects(folder: string): WorkspaceProject[] {
  return workspaceProjects(folder).filter(({ root, facts, targets: { test } }) => {
    const projectRoot = absolute(root, facts.root ?? '');
    const hasSpecs = test
      ? !test.builder?.includes('jest')
      : existsSync(`${projectRoot}/tsconfig.spec.json`);
    return hasSpecs && isWithin(folder, projectRoot);
  });
}

/** Whether the user's configuration has patterns or projects of its own, or is such a project. */
export function choosesOwnSpecs({ test = {}, plugins = [], ngcastRoot }: VitestConfig): boolean {
  const all = (plugins as unknown[]).flat(Infinity) as (Partial<Plugin> | undefined)[];
  const isProject = all.some((plugin) => plugin?.name === 'vitest:project');
  return !ngcastRoot && (isProject || Boolean(test.include ?? test.dir ?? test.projects));
}

/** The configuration that makes a Vitest project of each plan, if one run needs that. */
export async function workspaceConfig(
  plans: Plan[],
  user: VitestConfig & { configFile?: string | false },
  plugins: () => PluginOption,
): Promise<VitestConfig | undefined> {
  if (plans.length < 2 && !plans.some(runnerConfigFile)) return undefined;
  const door = ({ name }: Plan): VitestConfig =>
    user.configFile
      ? { extends: true, ngcastProject: name }
      : { extends: false, ngcastProject: name, plugins: [plugins()] };
  const config = await projectsConfig(plans, door, (text) => console.warn(`ngcast: ${text}`));
  return { ...withoutOverridden(config, user), ngcastRoot: true };
}

/** Vitest reads a vitest.config in place of the vite.config, so it would run without the plugin. */
export function forgottenPlugin(folder: string): string | undefined {
  const name = readdirSync(folder).find((file) => /^vitest\.config\.[cm]?[jt]s$/.test(file));
  if (!name || /ngcast|vite\.config/.test(readText(`${folder}/${name}`))) return undefined;
  return (
    `Vitest reads only ${name}, which lacks ngcast. Add "import ngcast from 'ngcast/vite'" ` +
    'and "plugins: [ngcast()]" there, in place of any other Angular plugin'
  );
}

export function refuseOtherCompilers(plugins: readonly Plugin[]): void {
  const other = plugins.find(({ name }) => name === '@analogjs/vite-plugin-angular');
  if (other) throw new BuildError(`ngcast compiles Angular: remove ${other.name} from "plugins"`);
}
