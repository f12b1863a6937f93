/** `assets`: the files that are served and copied as they are. */

import { statSync } from 'node:fs';
import { posix } from 'node:path';
import picomatch from 'picomatch';
import { escapePath, globSync } from 'tinyglobby';
import { BuildError } from '../errors.js';
import { isWithin } from '../files.js';
import type { AssetPattern } from './options.js';
import type { Place } from './plan.js';
import { isAngularSince } from './release.js';

export interface AssetRule {
  glob: string;
  input: string;
  /** From the root of the site, with no slash at either end. */
  output: string;
  ignore: string[];
  followSymlinks: boolean;
}

export const IGNORED_ASSETS = ['**/.gitkeep', '**/.DS_Store', '**/Thumbs.db'];

export function assetPatterns(place: Place, assets: AssetPattern[] = []): AssetRule[] {
  return assets.map((asset) => {
    const pattern = typeof asset === 'string' ? patternOfPath(place, place.path(asset)) : asset;
    const output = posix.join('.', pattern.output ?? '', '.').replace(/^\.$/, '');
    if (isWithin('..', output)) {
      throw new BuildError(`the asset ${pattern.input} would be written outside the output folder`);
    }
    // `drafts`, `./drafts/` and `drafts/**` all leave out what lies in that folder.
    const written = (pattern.ignore ?? []).map((glob) => glob.replace(/^\.\/|\/$/g, ''));
    const ignore = [...written.flatMap((glob) => [glob, `${glob}/**`]), ...IGNORED_ASSETS];
    // Angular's schema has always said `false`, but that takes effect only from 22.3 on.
    const followSymlinks = pattern.followSymlinks ?? !isAngularSince(place, 22, 3);
    return { ...pattern, followSymlinks, input: place.path(pattern.input), output, ignore };
  });
}

/** A path keeps its place below the source root, or else below the project or the workspace. */
function patternOfPath(place: Place, path: string): Exclude<AssetPattern, string> {
  const isFile = statSync(path, { throwIfNoEntry: false })?.isFile();
  const input = isFile ? posix.dirname(path) : path;
  const glob = isFile ? escapePath(posix.basename(path)) : '**/*';
  const root = [place.sourceRoot, place.projectRoot].find((folder) => isWithin(folder, input));
  return { glob, input, output: posix.relative(root ?? place.root, input) };
}

/** Whether the rule takes the file that `inner` names from its input folder. */
export function takes({ glob, ignore }: AssetRule, inner: string): boolean {
  const segments = inner.split(/[\\/]/);
  if (segments.includes('..')) return false;
  const matches = (path: string, patterns: string[]): boolean => {
    const plain = patterns.map((pattern) => posix.normalize(pattern).replace(/(.)\/$/, '$1'));
    return picomatch.isMatch(path, plain, { dot: true });
  };
  // As in a search of the disk, to ignore a folder is to ignore all that is in it.
  const ways = segments.map((_, index) => segments.slice(0, index + 1).join('/'));
  return matches(inner, [glob]) && !ways.some((way) => matches(way, ignore));
}

/** From the name of each asset in the site to its source. A later rule wins. */
export function assetFiles(rules: AssetRule[]): Map<string, string> {
  const files = new Map<string, string>();
  for (const { glob, input, output, ignore, followSymlinks } of rules) {
    const options = { dot: true, followSymbolicLinks: followSymlinks, expandDirectories: false };
    for (const file of globSync(glob, { cwd: input, ignore, ...options }).toSorted()) {
      files.set(posix.join(output, file), posix.join(input, file));
    }
  }
  return files;
}
