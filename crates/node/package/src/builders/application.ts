/** `ngcast:application`, in place of `@angular/build:application`. */

import { createBuilder } from 'vite';
import type { BuildOptions } from '../plan/options.js';
import { makePlan } from '../plan/plan.js';
import { defineBuilder, requestFor, viteFor } from './builder.js';

export default defineBuilder<BuildOptions>(async function* (options, context) {
  const plan = makePlan(await requestFor(context, 'build', options));
  const builder = await createBuilder({ ...viteFor(plan, context), logLevel: 'warn' }, null);
  await builder.buildApp();
  yield { success: true, outputPath: plan.output.base };
});
