/** The installed Angular, on which some defaults depend. */

import { readJson } from '../files.js';
import type { Place } from './plan.js';

/** Whether it is this release or a later one. Without one, the oldest is assumed. */
export function isAngularSince(place: Place, major: number, minor = 0): boolean {
  const manifest = place.packageFile('@angular/core/package.json');
  const version = manifest ? (readJson(manifest) as { version: string }).version : '0.0.0';
  const [ownMajor = 0, ownMinor = 0] = version.split('.').map(Number);
  return ownMajor > major || (ownMajor === major && ownMinor >= minor);
}
