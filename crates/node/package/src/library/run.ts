/** Packages a library once, or again after each change. Both the command and the builder use it. */

import { existsSync, statSync } from 'node:fs';
import { posix } from 'node:path';
import { isDeepStrictEqual } from 'node:util';
import { escapePath, globSync } from 'tinyglobby';
import { BuildError, CompileError } from '../errors.js';
import { isWithin } from '../files.js';
import { takes } from '../plan/assets.js';
import { cleanFailure } from '../vite/build/failure.js';
import { Packager } from './packager.js';
import type { LibraryPlan } from './plan.js';
import { Watcher } from './watch.js';

export interface Log {
  info(text: string): void;
  warn(text: string): void;
  error(text: string): void;
}

export interface Result {
  success: boolean;
  outputPath?: string;
}

export async function packageOnce(plan: LibraryPlan, log: Log): Promise<Result> {
  const packager = new Packager(plan, false);
  try {
    return await reported(log, () => packager);
  } finally {
    await packager.close();
  }
}

/** Gives a result for each build, until `signal` aborts. `makePlan` reads the configuration anew. */
export async function* packageOnEachChange(
  makePlan: () => LibraryPlan,
  log: Log,
  { poll, signal, onChange }: { poll?: number; signal?: AbortSignal; onChange?: () => void },
): AsyncGenerator<Result> {
  const watcher = new Watcher(poll);
  signal?.addEventListener('abort', () => watcher.close());
  let plan = makePlan();
  let packager: Packager | undefined;
  let folders = ownFolders(plan);
  let [changed, inputs] = [[] as string[], new Set<string>()];
  // The changes that the packager has not heard of. They wait while the configuration has a fault.
  const pending: string[] = [];
  const watch = (): void => {
    const above = [...inputs, plan.tsconfig ?? plan.folder + '/.'].map(posix.dirname);
    watcher.watch(new Set([...folders, ...above]));
  };
  const current = async (): Promise<Packager> => {
    pending.push(...changed);
    if (pending.some((path) => !inputs.has(path) || !existsSync(path))) {
      plan = makePlan();
      folders = ownFolders(plan);
    }
    if (packager && !isDeepStrictEqual(packager.plan, plan)) {
      await packager.close();
      packager = undefined;
    }
    packager?.update(pending);
    pending.length = 0;
    packager ??= new Packager(plan, true);
    inputs = new Set([...inputs, ...packager.inputs()]);
    // What is saved during the build starts the next one.
    watch();
    return packager;
  };
  try {
    watch();
    do {
      const result = await reported(log, current);
      inputs = new Set(packager?.inputs() ?? inputs);
      watch();
      yield result;
      do {
        changed = await watcher.next();
      } while (changed.length > 0 && !changed.some((it) => matters(it, plan, inputs, result)));
      onChange?.();
    } while (changed.length > 0);
  } finally {
    watcher.close();
    await packager?.close();
  }
}

/** The package's own files are no reason to build, nor are those that only lie beside an input. */
function matters(path: string, plan: LibraryPlan, inputs: Set<string>, last: Result): boolean {
  if (isWithin(plan.destination, path) || isWithin(path, plan.destination)) return false;
  const isAsset = plan.assets.some((rule) => takes(rule, posix.relative(rule.input, path)));
  if (inputs.has(path) || isAsset) return true;
  // What a build prints may go to such a file, and must not start the next one.
  const isLog = /(\/[^./]+|\.(log|out|txt))$/.test(path);
  if (isLog && statSync(path, { throwIfNoEntry: false })?.isFile()) return false;
  const roots = [plan.folder, ...plan.assets.map(({ input }) => input)];
  return !last.success || roots.some((root) => isWithin(root, path));
}

/** The folders in which a new file may be an entry point, an asset or a missing import. */
function ownFolders({ folder, assets, destination }: LibraryPlan): string[] {
  const outside = assets.map(({ input }) => input).filter((input) => !isWithin(folder, input));
  return [folder, ...outside].flatMap((cwd) => {
    const ignore = ['**/node_modules', escapePath(posix.relative(cwd, destination))];
    const inner = globSync('**', { cwd, ignore, onlyDirectories: true, expandDirectories: false });
    return [cwd, ...inner.map((name) => posix.join(cwd, name.replace(/\/$/, '')))];
  });
}

async function reported(log: Log, open: () => Packager | Promise<Packager>): Promise<Result> {
  const start = performance.now();
  try {
    const packager = await open();
    const { manifest, entries, destination } = packager.plan;
    const { bundled, warnings } = await packager.build();
    for (const warning of new Set(warnings)) log.warn(warning);
    const seconds = ((performance.now() - start) / 1000).toFixed(2);
    const count = `${bundled.length} of ${entries.length} entry points`;
    log.info(`Built ${manifest.name} (${count}) in ${seconds} s: ${destination}`);
    return { success: true, outputPath: destination };
  } catch (error) {
    const isWorded = error instanceof CompileError || error instanceof BuildError;
    log.error((isWorded ? error : cleanFailure(error)).message);
    return { success: false };
  }
}
