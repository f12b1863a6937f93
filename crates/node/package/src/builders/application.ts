/** `ngcast:application`, in place of `@angular/build:application`. */

import '../deep-stacks.js';
import { EventEmitter, on } from 'node:events';
import { createBuilder, type Logger, type Rolldown, type ViteBuilder } from 'vite';
import type { BuildOptions } from '../plan/options.js';
import { makePlan, type Plan } from '../plan/plan.js';
import { cleanFailure } from '../vite/build/failure.js';
import { defineBuilder, requestFor } from './builder.js';
import type { BuilderContext, BuilderOutput } from './builder.js';
import { Progress } from './progress.js';
import { loggerFor, viteFor } from './vite.js';

export default defineBuilder<BuildOptions>(async function* (options, context) {
  const plan = makePlan(await requestFor(context, 'build', options));
  const config = { ...viteFor(plan, context), customLogger: quietLogger(context) };
  const builder = await createBuilder({ ...config, logLevel: 'warn' }, null);
  const progress = new Progress(plan, context);
  try {
    if (plan.watch) return yield* watch(builder, plan, context, progress);
    progress.start();
    await builder.buildApp();
    progress.end(true);
    yield { success: true, outputPath: plan.output.base };
  } catch (error) {
    context.logger.error(`${cleanFailure(error).message}\n`);
    progress.end(false);
    yield { success: false };
  }
});

/** Vite's lines about each environment say nothing to those who ran `ng`, and its errors come with stacks. */
function quietLogger(context: BuilderContext): Logger {
  const logger = loggerFor(context);
  const info = (text: string): void => {
    if (text.includes('Output location:')) logger.info(text);
  };
  return { ...logger, info, error() {} };
}

/** Each side has a watcher of its own. A rebuild is over when none is at work. */
async function* watch(
  builder: ViteBuilder,
  plan: Plan,
  context: BuilderContext,
  progress: Progress,
): AsyncIterable<BuilderOutput> {
  const emitter = new EventEmitter();
  const events = on(emitter, 'event') as AsyncIterable<[string, Rolldown.RolldownWatcherEvent]>;
  const working = new Set(Object.keys(builder.environments));
  const failures = new Map<string, string>();
  progress.start();
  for (const [name, environment] of Object.entries(builder.environments)) {
    const watcher = (await builder.build(environment)) as Rolldown.RolldownWatcher;
    watcher.on('event', (event) => void emitter.emit('event', name, event));
    context.addTeardown(() => watcher.close());
  }
  for await (const [name, event] of events) {
    if (event.code === 'START') {
      if (working.size === 0 && plan.build.clearScreen) console.clear();
      if (working.size === 0) progress.start();
      working.add(name);
      failures.delete(name);
    }
    if (event.code === 'ERROR') failures.set(name, cleanFailure(event.error).message);
    if (event.code !== 'END' || !working.delete(name) || working.size > 0) continue;
    for (const failure of new Set(failures.values())) context.logger.error(`${failure}\n`);
    progress.end(failures.size === 0);
    context.logger.info('Watch mode enabled. Watching for file changes...');
    yield { success: failures.size === 0, outputPath: plan.output.base };
  }
}
