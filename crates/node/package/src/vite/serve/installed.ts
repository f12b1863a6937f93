/**
 * Notices that an installed package has changed. No watcher looks into node_modules, so a few
 * files there are polled. The server then restarts, as the compiler, TypeScript and Vite's cache
 * have each read the old package.
 */

import { existsSync, readFileSync, readdirSync, statSync } from 'node:fs';
import { posix } from 'node:path';
import type { ViteDevServer } from 'vite';
import { fileStamp } from '../watcher.js';

const POLL_MILLISECONDS = 500;

/** What npm, pnpm and Yarn write last of all in node_modules. */
const INSTALL_RECORDS = [
  '.package-lock.json',
  '.modules.yaml',
  '.yarn-state.yml',
  '.yarn-integrity',
];

const PACKAGE_FOLDER = /^.*\/node_modules\/(?:@[^/]+\/)?[^./][^/]*(?=\/)/;

/** A file of a package, and what changes if the package is replaced. */
function signsOf(file: string): string[] {
  const [folder] = PACKAGE_FOLDER.exec(file) ?? [];
  return folder ? [file, `${folder}/package.json`] : [];
}

function modulesFolders(root: string): string[] {
  const above = root === posix.dirname(root) ? [] : modulesFolders(posix.dirname(root));
  return [posix.join(root, 'node_modules'), ...above];
}

function packageNames(folder: string): string[] {
  if (!existsSync(folder)) return [];
  const names = readdirSync(folder).filter((name) => !name.startsWith('.'));
  return names.flatMap((name) => (name[0] === '@' ? packageNames(`${folder}/${name}`) : name));
}

/** Whether a package is newer than what Vite has bundled of it in an earlier run. */
export function isBundleStale(cacheDir: string): boolean {
  const record = `${cacheDir}/deps/_metadata.json`;
  const timeOf = (path: string): number => statSync(path).mtimeMs;
  try {
    const { optimized } = JSON.parse(readFileSync(record, 'utf8')) as {
      optimized: Record<string, { src: string }>;
    };
    const entries = Object.values(optimized).map(({ src }) => posix.join(cacheDir, 'deps', src));
    // Nothing says which files the application's own CommonJS has required.
    if (entries.some((file) => !PACKAGE_FOLDER.test(file))) return true;
    return entries.flatMap(signsOf).some((file) => timeOf(file) > timeOf(record));
  } catch {
    // A package is gone, unless there has been no earlier run.
    return existsSync(record);
  }
}

/** Gives the function that stops the polling. */
export function watchInstalled(server: ViteDevServer, hasErrors: () => boolean): () => void {
  const { moduleGraph, depsOptimizer } = server.environments.client;
  const folders = modulesFolders(server.config.root);
  const records = folders.flatMap((it) => INSTALL_RECORDS.map((name) => `${it}/${name}`));
  const stamps = new Map(records.map((file) => [file, fileStamp(file)]));
  const listing = (): string => folders.flatMap(packageNames).join();
  const installed = listing();
  const known = new Set<string>();

  /** It is empty as long as nothing has changed. */
  const differences = (): string => {
    const bundled = depsOptimizer?.metadata.depInfoList.map(({ src = '' }) => src) ?? [];
    for (const file of bundled) if (!stamps.has(file)) stamps.set(file, fileStamp(file));
    for (const file of [...bundled, ...moduleGraph.fileToModulesMap.keys()]) {
      if (known.has(file)) continue;
      known.add(file);
      for (const sign of signsOf(file)) if (!stamps.has(sign)) stamps.set(sign, fileStamp(sign));
    }
    const changed = [...stamps].filter(([file, stamp]) => fileStamp(file) !== stamp);
    const now = changed.map(([file]) => `${file} ${fileStamp(file)}`);
    // A package that came by other means may be what an import has been missing.
    if (hasErrors() && listing() !== installed) now.push(listing());
    return now.join();
  };

  let last = '';
  const poll = (): void => {
    const now = differences();
    // An installation takes a while, so this waits until it has come to rest.
    const hasSettled = now !== '' && now === last;
    last = now;
    if (!hasSettled) return;
    clearInterval(timer);
    server.config.logger.info('installed packages have changed', { timestamp: true });
    void server.restart(true);
  };
  const timer = setInterval(poll, POLL_MILLISECONDS).unref();
  return () => clearInterval(timer);
}
