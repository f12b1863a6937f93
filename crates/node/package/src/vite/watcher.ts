/** Mends what Vite's file watcher misses. Whoever listens to the watcher gains from it. */

import { statSync, type Stats } from 'node:fs';
import { dirname } from 'node:path';
import type { FSWatcher } from 'vite';
import { isWithin } from '../files.js';
import { realPath } from '../plan/output.js';

export type Edit = 'add' | 'change' | 'unlink';

/** The watcher drops a file's events for 50 ms after a change, and for 100 ms after a removal. */
const DEAF_MILLISECONDS = 120;

/** A text that differs whenever the file is written or replaced. It is empty if there is none. */
export function fileStamp(path: string): string {
  try {
    const { ino, size, mtimeMs } = statSync(path);
    return `${ino} ${size} ${mtimeMs}`;
  } catch {
    return '';
  }
}

/** A link to a folder that holds it, such as `frontend -> .`, which the watcher would follow again and again. */
export function isLoop(path: string, stats?: Stats): boolean {
  return Boolean(stats?.isSymbolicLink()) && isWithin(realPath(path), realPath(dirname(path)));
}

export function onEdit(watcher: FSWatcher, listener: (file: string, edit: Edit) => void): void {
  for (const edit of ['add', 'change', 'unlink'] as const) {
    watcher.on(edit, (file: string) => listener(file, edit));
  }
}

/** Looks at each reported file once more, so that the second of two quick saves is not lost. */
export function repeatDroppedEvents(watcher: FSWatcher): void {
  const timers = new Map<string, NodeJS.Timeout>();
  onEdit(watcher, (file) => {
    const reported = fileStamp(file);
    const lookAgain = (): void => {
      timers.delete(file);
      const now = fileStamp(file);
      if (now === reported) return;
      if (now === '') watcher.emit('unlink', file);
      else watcher.emit(reported === '' ? 'add' : 'change', file);
    };
    clearTimeout(timers.get(file));
    timers.set(file, setTimeout(lookAgain, DEAF_MILLISECONDS).unref());
  });
}

/** Reports the files that were saved after `time` but before the watcher had found them. */
export function reportEarlyEdits(watcher: FSWatcher, files: () => string[], time: number): void {
  watcher.once('ready', () => {
    for (const file of files()) {
      const saved = statSync(file, { throwIfNoEntry: false })?.mtimeMs ?? 0;
      if (saved >= time && saved <= Date.now()) watcher.emit('change', file);
    }
  });
}

/** Vite passes over every folder named `test-results`, which is also a fine name for a component. */
export function watchTestResults(watcher: FSWatcher, files: string[]): void {
  const { ignored } = watcher.options;
  const folders = files.flatMap((file) => /^.*\/test-results(?=\/)/.exec(file) ?? []);
  const index = Array.isArray(ignored) ? ignored.indexOf('**/test-results/**') : -1;
  if (folders.length === 0 || index < 0) return;
  (ignored as unknown[]).splice(index, 1);
  watcher.add([...new Set(folders)]);
}
