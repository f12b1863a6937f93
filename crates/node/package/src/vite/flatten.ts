/** The last step of a component's CSS before scoping: nesting is flattened, prefixes are added, and a build minifies. */

import { Features, transform, type Targets } from 'lightningcss';
import type { ResolvedBuildEnvironmentOptions } from 'vite';
import { cssTargets } from './browsers.js';

/**
 * Vite's own minifier would wrap `:host-context(a) b, c` in `:is()`, which cannot be scoped, and would make
 * `light-dark()` depend on a variable that only a sheet with `color-scheme` sets.
 */
const KEPT = (Features.Selectors & ~Features.Nesting) | Features.LightDark | Features.LogicalProperties;

const LAST_CHROME_WITHOUT_NESTING = 111 << 16;

function targets(names: string[]): Targets {
  const given = cssTargets(names);
  // Asking for nesting to be lowered by name would bring `:is()` back, so a browser without it is always a target.
  return { ...given, chrome: Math.min(given.chrome ?? Infinity, LAST_CHROME_WITHOUT_NESTING) };
}

export function flatten(
  css: string,
  filename: string,
  build: ResolvedBuildEnvironmentOptions,
  isBuild: boolean,
): { css: string; warnings: string[] } {
  const { code, warnings } = transform({
    filename,
    code: Buffer.from(css),
    minify: isBuild && build.cssMinify !== false,
    targets: targets([build.cssTarget || []].flat()),
    exclude: KEPT,
    errorRecovery: true,
    nonStandard: { deepSelectorCombinator: true },
  });
  const messages = warnings
    .map(({ message }) => message)
    .filter((message) => !/^'(ng-deep|host-context)'/.test(message));
  return { css: Buffer.from(code).toString(), warnings: messages.map((message) => `${filename}: ${message}`) };
}
