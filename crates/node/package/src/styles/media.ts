/** The images and fonts that sheets refer to, and their names in a build. */

import { readFileSync } from 'node:fs';
import { posix } from 'node:path';
import { BuildError } from '../errors.js';
import type { OutputPlan } from '../plan/output.js';
import { hashSuffix } from '../steps/names.js';

export class Media {
  /** From the name in the browser's folder to the source. */
  readonly files = new Map<string, string>();
  readonly #output: OutputPlan;

  constructor(output: OutputPlan) {
    this.#output = output;
  }

  /** Gives the file's name in the browser's folder. */
  add(path: string): string {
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
    return file;
  }
}
