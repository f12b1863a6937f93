/** Writes a finished build. */

import { copyFileSync, mkdirSync, readdirSync, rmSync, writeFileSync } from 'node:fs';
import { posix } from 'node:path';
import { refuseHolding, siteFolders } from '../plan/output.js';
import type { Plan } from '../plan/plan.js';
import type { Files, Output } from './output.js';

/** `inputs` are the files that the build has read. If one lies in the output, nothing is touched. */
export function writeOutput(output: Output, plan: Plan, inputs: Iterable<string>): void {
  const files = placedFiles(output, plan);
  const copied = [...files.values()].flatMap((contents) =>
    typeof contents === 'object' && 'copyOf' in contents ? [contents.copyOf] : [],
  );
  refuseHolding(siteFolders(plan), new Set([...inputs, ...copied]));
  for (const folder of siteFolders(plan)) {
    mkdirSync(folder, { recursive: true });
    // The folder itself stays, since it may be mounted or watched.
    const stale = plan.output.clean ? readdirSync(folder).filter((name) => name !== '.git') : [];
    for (const name of stale) rmSync(`${folder}/${name}`, { recursive: true, force: true });
  }
  for (const folder of new Set([...files.keys()].map(posix.dirname))) {
    mkdirSync(folder, { recursive: true });
  }
  for (const [path, contents] of files) {
    // What is left from an earlier build may be read-only, or a link to a source.
    if (!plan.output.clean) rmSync(path, { force: true });
    if (typeof contents === 'object' && 'copyOf' in contents) copyFileSync(contents.copyOf, path);
    else writeFileSync(path, contents);
  }
}

/** Every file, by its absolute path. */
function placedFiles({ sites, serverFiles, baseFiles }: Output, { output }: Plan): Files {
  const placed: Files = new Map();
  const place = (folder: string, files: Files = new Map()): void => {
    for (const [name, contents] of files) placed.set(posix.join(folder, name), contents);
  };
  for (const { subPath, browser, server } of sites) {
    place(posix.join(output.browser, subPath), browser.files);
    place(posix.join(output.server, subPath), server?.files);
  }
  place(output.server, serverFiles);
  place(output.base, baseFiles);
  return placed;
}
