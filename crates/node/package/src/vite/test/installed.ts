/** Vitest and its companions are the workspace's own packages, not ngcast's. */

import { createRequire } from 'node:module';
import { pathToFileURL } from 'node:url';
import { BuildError } from '../../errors.js';
import type { Plan } from '../../plan/plan.js';

export async function importInstalled<Module>(plan: Plan, specifier: string): Promise<Module> {
  const [name = specifier] = /^(@[^/]+\/)?[^/]+/.exec(specifier) ?? [];
  if (!plan.packageFile(`${name}/package.json`)) {
    throw new BuildError(`the tests need ${name}: run \`npm install --save-dev ${name}\``);
  }
  const path = createRequire(`${plan.projectRoot}/package.json`).resolve(specifier);
  return (await import(pathToFileURL(path).href)) as Module;
}
