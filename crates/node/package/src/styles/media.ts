/** The images and fonts that sheets and scripts refer to, and their names in a build. */

import { readFileSync } from 'node:fs';
import { hash } from 'node:crypto';
import { posix } from 'node:path';
import { BuildError } from '../errors.js';
import type { OutputPlan } from '../plan/output.js';

export class Media {
  /** From the name in the browser's folder to the source. */
  readonly files = new Map<string, string>();
  readonly #output: OutputPlan;

  constructor(output: OutputPlan) {
    this.#output = output;
  }

  /** Adds the file, and gives its address. Sheets and the page lie in one folder, so it suits both. */
  address(path: string, deployUrl: string): string {
    const { media, hashesMedia } = this.#output;
    const { name, ext } = posix.parse(path);
    const file = posix.join(
      media,
      name + (hashesMedia ? hashSuffix(readFileSync(path)) : '') + ext,
    );
    const other = this.files.get(file) ?? path;
    if (other !== path && !readFileSync(other).equals(readFileSync(path))) {
      const both = [other, path].toSorted().join(' and ');
      throw new BuildError(`${both} would both be ${file}; rename one, or set "outputHashing"`);
    }
    this.files.set(file, path);
    return (deployUrl || './') + file.split('/').map(encodeURIComponent).join('/');
  }
}

export function hashSuffix(contents: string | Uint8Array): string {
  return `-${hash('sha256', contents).slice(0, 8).toUpperCase()}`;
}
