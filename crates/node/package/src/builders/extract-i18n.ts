/** `ngcast:extract-i18n`, in place of `@angular/build:extract-i18n`. */

import '../deep-stacks.js';
import { extractionPlan, type ExtractOptions } from '../plan/extraction.js';
import { extract } from '../vite/extraction.js';
import { defineBuilder, requestForTarget } from './builder.js';
import { loggerFor } from './vite.js';

export default defineBuilder<ExtractOptions>(async function* (options, context) {
  const request = await requestForTarget(context, 'build', options.buildTarget ?? ':');
  const plan = extractionPlan(request, options);
  const count = await extract(plan, loggerFor(context));
  if (options.progress !== false) context.logger.info(`Extraction Complete. (Messages: ${count})`);
  yield { success: true, outputPath: plan.file };
});
