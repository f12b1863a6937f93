/** Names the files that steps add to a bundle. */

import { hash } from 'node:crypto';
import type { GlobalBundle } from '../plan/globals.js';
import type { Plan } from '../plan/plan.js';

/** A bundle that the page does not load is asked for by its name, which therefore has no hash. */
export function globalFileName(
  plan: Plan,
  { name, inject }: GlobalBundle,
  extension: string,
  text: string,
): string {
  return name + (inject && plan.output.hashesBundles ? hashSuffix(text) : '') + extension;
}

export function hashSuffix(contents: string | Uint8Array): string {
  return `-${hash('sha256', contents).slice(0, 8).toUpperCase()}`;
}
