/** What happens to the bundles before they are written. No step knows of Vite. */

import { BuildError } from '../errors.js';
import type { Plan } from '../plan/plan.js';
import { addAssets } from './assets.js';
import { checkBudgets } from './budgets.js';
import { extractLicenses } from './licenses.js';
import { inlineLocales } from './locales.js';
import type { Output } from './output.js';
import { addPages } from './page.js';
import { addScripts } from './scripts.js';
import { renderOnServer } from './server.js';
import { addServiceWorkers } from './service-worker.js';
import { addStats } from './stats.js';

export type Step = (output: Output, plan: Plan) => void | Promise<void>;

/** In order. A step that the plan does not ask for does nothing. There is one site at first. */
const STEPS: Step[] = [
  addScripts,
  checkBudgets,
  addStats,
  extractLicenses,
  inlineLocales,
  addAssets,
  addPages,
  renderOnServer,
  addServiceWorkers,
];

/** Stops after the first step that finds errors. */
export async function runSteps(output: Output, plan: Plan): Promise<void> {
  for (const step of STEPS) {
    await step(output, plan);
    if (output.errors.length > 0) throw new BuildError(output.errors.join('\n'));
  }
}
