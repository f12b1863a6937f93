/** `ngcast:unit-test`, in place of `@angular/build:unit-test`. */

import '../deep-stacks.js';
import { EventEmitter, on } from 'node:events';
import { posix } from 'node:path';
import type { InlineConfig, Plugin } from 'vite';
import { BuildError } from '../errors.js';
import { makePlan, type Plan } from '../plan/plan.js';
import { specFiles } from '../plan/specs.js';
import { buildOptionsOf, type TestOptions } from '../plan/test.js';
import { pluginsFor } from '../vite/plugins.js';
import { importInstalled } from '../vite/test/installed.js';
import { projectsConfig } from '../vite/test/projects.js';
import { defineBuilder, requestForTarget, type BuilderContext } from './builder.js';

interface Vitest {
  close(): Promise<void>;
  reporters: object[];
}

interface VitestNode {
  startVitest(
    mode: 'test',
    filters: string[],
    options: object,
    vite: InlineConfig,
  ): Promise<Vitest>;
}

export default defineBuilder<TestOptions>(async function* (options, context) {
  const test = { runner: 'vitest', ...options };
  if (test.runner !== 'vitest') {
    throw new BuildError(`ngcast does not support the runner "${test.runner}", only "vitest"`);
  }
  const request = await requestForTarget(context, 'test', test.buildTarget ?? '::development');
  // The specs are those of this project, though another may lend its build options.
  const name = context.target?.project ?? request.name;
  const project = await context.getProjectMetadata(name);
  const build = { ...request.build, ...buildOptionsOf(test) };
  const plan = makePlan({ ...request, name, project, build, test });

  const specs = specFiles(plan).map((file) => posix.relative(plan.root, file));
  if (test.listTests) {
    context.logger.info(['Discovered test files:', ...specs].join('\n  '));
    yield { success: true };
    return;
  }
  if (specs.length === 0) {
    const patterns = test.include?.length ? `that "include" names: ${test.include.join(', ')}` : '';
    throw new BuildError(`${name} has no specs ${patterns}`.trim());
  }

  const watch =
    Boolean(test.ui && !process.env['CI']) || (test.watch ?? process.stdout.isTTY === true);
  const vitest = await start(plan, watch, context);
  context.addTeardown(() => vitest.close());
  yield { success: takeSuccess() };
  if (!watch) return;
  const runs = new EventEmitter();
  vitest.reporters.push({ onWatcherStart: () => runs.emit('end', takeSuccess()) });
  for await (const [success] of on(runs, 'end')) yield { success: Boolean(success) };
});

/** Resolves after the first run. */
async function start(plan: Plan, watch: boolean, { logger }: BuilderContext): Promise<Vitest> {
  const { startVitest } = await importInstalled<VitestNode>(plan, 'vitest/node');
  const door = (): object => ({ extends: false, envDir: false, plugins: pluginsFor(() => plan) });
  const projects: Plugin = {
    name: 'ngcast:projects',
    enforce: 'pre',
    config: { order: 'pre', handler: () => projectsConfig([plan], door, (it) => logger.warn(it)) },
  };
  const debugging = plan.test?.debug && { inspectBrk: true, fileParallelism: false };
  const options = { root: plan.root, config: false, watch, ...debugging };
  return startVitest('test', [], options, { envDir: false, plugins: [projects] });
}

/** Vitest tells of failed tests and of too little coverage only by the process's exit code. */
function takeSuccess(): boolean {
  const success = !process.exitCode;
  process.exitCode = undefined;
  return success;
}
