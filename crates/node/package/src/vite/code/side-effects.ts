/**
 * Angular's bundler takes `sideEffects` from the package.json that is nearest to a file, and Vite
 * from the one at the top of its package. `@ionic/core/components` has one of its own.
 */

import { existsSync } from 'node:fs';
import { posix } from 'node:path';
import { readJson } from '../../files.js';

/** `node_modules/a/inner` or `node_modules/@scope/a/inner`. */
function isInsidePackage(folder: string): boolean {
  const [, ...packages] = folder.split('/node_modules/');
  return /^(@[^/]+\/[^/]+|[^@/][^/]*)\//.test(packages.at(-1) ?? '');
}

export class InnerManifests {
  readonly #byFolder = new Map<string, boolean>();

  /** Whether a package.json inside a package promises that the folder's modules only export. */
  hasNoSideEffects(folder: string): boolean {
    const known = this.#byFolder.get(folder) ?? this.#read(folder);
    this.#byFolder.set(folder, known);
    return known;
  }

  #read(folder: string): boolean {
    if (!isInsidePackage(folder)) return false;
    const manifest = `${folder}/package.json`;
    if (!existsSync(manifest)) return this.hasNoSideEffects(posix.dirname(folder));
    return (readJson(manifest) as { sideEffects?: unknown }).sideEffects === false;
  }
}
