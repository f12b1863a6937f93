/** Tells which files have changed, in batches. */

import * as fs from 'node:fs';
import { posix } from 'node:path';

/** This long after the last change, the batch is closed. */
const QUIET_MILLISECONDS = 1;

/** The same while a file is empty or gone, as it is between the steps of a save. */
const MID_SAVE_MILLISECONDS = 15;

export class Watcher {
  readonly #poll: number | undefined;
  readonly #stops = new Map<string, () => void>();
  readonly #changed = new Set<string>();
  /** Those of the changed paths that were no file with text when last seen. */
  readonly #unfinished = new Set<string>();
  #timer: NodeJS.Timeout | undefined;
  #wake: (() => void) | undefined;
  #isClosed = false;

  /** With `poll`, the files are looked at every so many milliseconds, as a network drive needs. */
  constructor(poll: number | undefined) {
    this.#poll = poll;
  }

  /** From now on it watches what is directly in these folders, and in no others. */
  watch(folders: Set<string>): void {
    for (const [folder, stop] of this.#stops) {
      if (folders.has(folder)) continue;
      stop();
      this.#stops.delete(folder);
    }
    for (const folder of folders) {
      if (this.#isClosed || this.#stops.has(folder) || !fs.existsSync(folder)) continue;
      this.#stops.set(folder, this.#poll ? this.#polled(folder) : this.#listened(folder));
    }
  }

  /** The paths that have changed since the last call, once there are any. None after `close`. */
  async next(): Promise<string[]> {
    while (!this.#isClosed && (this.#changed.size === 0 || this.#timer)) {
      await new Promise<void>((resolve) => (this.#wake = resolve));
    }
    const paths = this.#isClosed ? [] : [...this.#changed];
    this.#changed.clear();
    this.#unfinished.clear();
    return paths;
  }

  close(): void {
    this.watch(new Set());
    this.#isClosed = true;
    clearTimeout(this.#timer);
    this.#wake?.();
  }

  #note(path: string): void {
    // A folder that is deleted and made again is another folder to the system.
    for (const [folder, stop] of this.#stops) {
      if (folder !== path && !folder.startsWith(`${path}/`)) continue;
      stop();
      this.#stops.delete(folder);
    }
    this.#changed.add(path);
    if (hasText(path)) this.#unfinished.delete(path);
    else this.#unfinished.add(path);
    const delay = this.#unfinished.size > 0 ? MID_SAVE_MILLISECONDS : QUIET_MILLISECONDS;
    clearTimeout(this.#timer);
    this.#timer = setTimeout(() => {
      this.#timer = undefined;
      this.#wake?.();
    }, delay);
  }

  #listened(folder: string): () => void {
    const watcher = fs.watch(folder, (_, name) => {
      this.#note(name && fs.existsSync(folder) ? posix.join(folder, name) : folder);
    });
    watcher.on('error', () => this.#note(folder));
    return () => watcher.close();
  }

  #polled(folder: string): () => void {
    let last = stamps(folder);
    const timer = setInterval(() => {
      const [before, now] = [last, stamps(folder)];
      last = now;
      for (const path of new Set([...before.keys(), ...now.keys()])) {
        if (before.get(path) !== now.get(path)) this.#note(path);
      }
    }, this.#poll);
    return () => clearInterval(timer);
  }
}

function hasText(path: string): boolean {
  const stats = fs.existsSync(path) ? fs.statSync(path, { throwIfNoEntry: false }) : undefined;
  return stats !== undefined && stats.isFile() && stats.size > 0;
}

/** For each entry of a folder, a text that differs once it has changed. */
function stamps(folder: string): Map<string, string> {
  const found = new Map<string, string>();
  for (const name of fs.existsSync(folder) ? fs.readdirSync(folder) : []) {
    const stats = fs.statSync(`${folder}/${name}`, { throwIfNoEntry: false });
    found.set(`${folder}/${name}`, stats?.isFile() ? `${stats.ctimeMs} ${stats.size}` : '');
  }
  return found;
}
