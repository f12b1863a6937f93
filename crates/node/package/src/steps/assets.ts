/** Copies `assets` into each site. */

import { assetFiles } from '../plan/assets.js';
import type { Plan } from '../plan/plan.js';
import type { Output } from './output.js';

export function addAssets({ sites }: Output, plan: Plan): void {
  for (const [name, copyOf] of assetFiles(plan.assets)) {
    for (const { browser } of sites) {
      if (!browser.files.has(name)) browser.files.set(name, { copyOf });
    }
  }
}
