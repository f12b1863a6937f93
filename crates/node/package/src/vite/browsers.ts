/** The browsers that a build is for, as Browserslist, Vite and Lightning CSS each write them. */

import { browserslistToTargets, type Targets } from 'lightningcss';

/** From Vite's name to that of the other two. */
const NAMES: Record<string, keyof Targets> = {
  chrome: 'chrome',
  edge: 'edge',
  firefox: 'firefox',
  ios: 'ios_saf',
  opera: 'opera',
  safari: 'safari',
};

/** Vite's `build.target` for the Browserslist configuration that applies in a folder, if one does. */
export async function configuredTarget(path: string): Promise<string[] | undefined> {
  const { default: browserslist } = await import('browserslist');
  if (!browserslist.loadConfig({ path })) return undefined;
  const withModules = new Set(browserslist('supports es6-module'));
  const oldest = browserslistToTargets(browserslist(undefined, { path }).filter((name) => withModules.has(name)));
  const target = Object.entries(NAMES).flatMap(([name, key]) => {
    const version = oldest[key];
    return version ? [`${name}${version >> 16}.${(version >> 8) & 0xff}`] : [];
  });
  return target.length > 0 ? target : undefined;
}

export function cssTargets(target: string[]): Targets {
  const entries = target.flatMap((browser) => {
    const [, name = '', major, minor = 0] = /^([a-z]+)(\d+)(?:\.(\d+))?/.exec(browser) ?? [];
    return NAMES[name] ? [[NAMES[name], (Number(major) << 16) | (Number(minor) << 8)]] : [];
  });
  return Object.fromEntries(entries) as Targets;
}
