/** The global `styles` and `scripts`, gathered into their bundles. */

import { existsSync, statSync } from 'node:fs';
import { parse } from 'node:path';
import { BuildError } from '../errors.js';
import { absolute, readJson } from '../files.js';
import { findSheet } from '../styles/find-sheet.js';
import type { GlobalEntry } from './options.js';
import type { Place } from './plan.js';

export interface GlobalBundle {
  name: string;
  /** Whether the page loads it. */
  inject: boolean;
  files: string[];
}

export function globalBundles(
  place: Place,
  kind: 'styles' | 'scripts',
  entries: GlobalEntry[] = [],
): GlobalBundle[] {
  const bundles = new Map<string, GlobalBundle>();
  for (const entry of entries) {
    const {
      input,
      inject = true,
      bundleName,
    } = typeof entry === 'string' ? { input: entry } : entry;
    const path = existsSync(place.path(input)) ? place.path(input) : installed(place, kind, input);
    if (!path) throw new BuildError(`cannot find ${input}, which is listed under "${kind}"`);
    const name = bundleName || (inject ? kind : parse(input).name);
    const bundle = bundles.get(name) ?? { name, inject, files: [] };
    if (bundle.inject !== inject) {
      throw new BuildError(`the bundle "${name}" of "${kind}" is both injected and not`);
    }
    bundle.files.push(path);
    bundles.set(name, bundle);
  }
  return [...bundles.values()];
}

/** A file of a package, a sheet that it exports, or its main script. */
function installed(place: Place, kind: 'styles' | 'scripts', input: string): string | undefined {
  const path = place.packageFile(input);
  if (path && statSync(path).isFile()) return path;
  if (kind === 'styles') {
    const sheet = findSheet(input, place.path('.'), []);
    return sheet && absolute(sheet);
  }
  if (!path || !existsSync(`${path}/package.json`)) return undefined;
  const { exports, script, browser, main } = readJson(`${path}/package.json`) as Manifest;
  const file = [script, browser, main, 'index.js'].find((it) => typeof it === 'string');
  return exports ? undefined : place.packageFile(`${input}/${file}`);
}

type Manifest = Record<string, unknown>;
