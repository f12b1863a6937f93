/** The browsers that a build is for. */

import { createRequire } from 'node:module';
import type browserslist from 'browserslist';
import type { Place } from './plan.js';
import { isAngularSince } from './release.js';

/** What each version of Angular supports, newest first: the "widely available" of its release. */
const ANGULAR_BROWSERS = [
  { since: 22, browsers: ['chrome119', 'edge119', 'firefox119', 'ios17', 'safari17'] },
  { since: 21, browsers: ['chrome111', 'edge111', 'firefox112', 'ios16.4', 'safari16.4'] },
  { since: 0, browsers: ['chrome107', 'edge107', 'firefox104', 'ios16', 'safari16'] },
];

/** From Browserslist's names to those of the bundlers, for the browsers that both know. */
const NAMES: Record<string, string> = {
  chrome: 'chrome',
  edge: 'edge',
  firefox: 'firefox',
  ios_saf: 'ios',
  opera: 'opera',
  safari: 'safari',
};

export function supportedBrowsers(place: Place): string[] {
  const configured = configuredBrowsers(place.projectRoot);
  if (configured.length > 0) return configured;
  return ANGULAR_BROWSERS.find(({ since }) => isAngularSince(place, since))?.browsers ?? [];
}

/** The oldest version of each browser in the Browserslist configuration of a folder. */
function configuredBrowsers(path: string): string[] {
  const query = createRequire(import.meta.url)('browserslist') as typeof browserslist;
  if (!query.loadConfig({ path })) return [];
  const withModules = new Set(query('supports es6-module'));
  const oldest = new Map<string, string>();
  // Each browser's versions come newest first, as in `ios_saf 15.4`, `ios_saf 15.2-15.3`.
  for (const browser of query(undefined, { path })) {
    const [, name = '', version] = /^(\w+) ([\d.]+)/.exec(browser) ?? [];
    if (NAMES[name] && version && withModules.has(browser)) oldest.set(NAMES[name], version);
  }
  return [...oldest].map(([name, version]) => name + version);
}
