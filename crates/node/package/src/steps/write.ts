/** Writes a finished build. */

import {
  copyFileSync,
  mkdirSync,
  mkdtempSync,
  readdirSync,
  renameSync,
  rmSync,
  writeFileSync,
} from 'node:fs';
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
  const folders = siteFolders(plan);
  refuseHolding(folders, new Set([...inputs, ...copied]));
  const drafts = new Map<string, string>();
  try {
    // All is written under other names first, so that a full disk leaves the last build whole.
    const moves = [...files].map(([path, contents], index) => {
      // A file is renamed within its output folder, which may be a disk of its own.
      const folder = folders.findLast((it) => path.startsWith(`${it}/`)) ?? posix.dirname(path);
      const draft = `${draftFolder(folder, drafts)}/${index}`;
      if (typeof contents === 'object' && 'copyOf' in contents) copyFileSync(contents.copyOf, draft);
      else writeFileSync(draft, contents);
      return { draft, path };
    });
    if (plan.output.clean) {
      for (const folder of folders) empty(folder, [...drafts.values()]);
    }
    for (const folder of new Set([...files.keys()].map(posix.dirname))) {
      mkdirSync(folder, { recursive: true });
    }
    for (const { draft, path } of moves) renameSync(draft, path);
  } finally {
    for (const draft of drafts.values()) rmSync(draft, { recursive: true, force: true });
  }
}

function draftFolder(folder: string, drafts: Map<string, string>): string {
  let draft = drafts.get(folder);
  if (draft === undefined) {
    mkdirSync(folder, { recursive: true });
    draft = mkdtempSync(`${folder}/.ngcast`);
    drafts.set(folder, draft);
  }
  return draft;
}

/** The folder itself stays, since it may be mounted or watched. So does the way to each draft. */
function empty(folder: string, drafts: string[]): void {
  mkdirSync(folder, { recursive: true });
  for (const name of readdirSync(folder)) {
    const path = `${folder}/${name}`;
    if (name === '.git' || drafts.includes(path)) continue;
    if (drafts.some((draft) => draft.startsWith(`${path}/`))) empty(path, drafts);
    else rmSync(path, { recursive: true, force: true });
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
