/** Puts a finished package in the place of the last one. */

import * as fs from 'node:fs';
import { posix } from 'node:path';
import { globSync } from 'tinyglobby';
import { BuildError } from '../errors.js';
import { isWithin } from '../files.js';
import { realPath } from '../plan/output.js';

/** By their names in the package. */
export type PackageFiles = Map<string, string | Uint8Array | { copyOf: string }>;

/** Refuses a destination that holds any of `inputs`, or that holds the sources of something else. */
export function refuseDestination(destination: string, inputs: Iterable<string>): void {
  const places = [destination, realPath(destination)];
  const refuse = (source: string): never => {
    throw new BuildError(`the package cannot go in ${destination}, which holds sources: ${source}`);
  };
  const realFolders = new Map<string, string>();
  for (const input of inputs) {
    const folder = posix.dirname(input);
    if (!realFolders.has(folder)) realFolders.set(folder, realPath(folder));
    const isLink = fs.lstatSync(input, { throwIfNoEntry: false })?.isSymbolicLink();
    const real = isLink ? realPath(input) : `${realFolders.get(folder)}/${posix.basename(input)}`;
    if (places.some((place) => isWithin(place, input) || isWithin(place, real))) refuse(input);
  }
  // A package may hold TypeScript as assets, so only a folder that is none yet is searched.
  if (!fs.existsSync(`${destination}/fesm2022`)) {
    const ignore = ['**/*.d.{ts,mts,cts}', '**/node_modules'];
    const options = { cwd: destination, ignore, followSymbolicLinks: false };
    const [source] = globSync('**/*.{ts,mts,cts,tsx}', options);
    if (source) refuse(`${destination}/${source}`);
  }
}

/**
 * Writes `files`, and deletes the files named in `stale`. All are first written aside, so that a
 * full disk leaves the last package as it was, and a reader never sees half a file.
 */
export function replaceFiles(destination: string, files: PackageFiles, stale: string[]): void {
  fs.mkdirSync(destination, { recursive: true });
  const aside = fs.mkdtempSync(`${destination}/.ngcast-`);
  try {
    [...files.values()].forEach((contents, index) => {
      if (typeof contents === 'object' && 'copyOf' in contents) {
        fs.copyFileSync(contents.copyOf, `${aside}/${index}`);
      } else {
        fs.writeFileSync(`${aside}/${index}`, contents);
      }
    });
    for (const name of stale) fs.rmSync(`${destination}/${name}`, { recursive: true, force: true });
    [...files.keys()].forEach((name, index) => {
      fs.mkdirSync(posix.dirname(`${destination}/${name}`), { recursive: true });
      fs.renameSync(`${aside}/${index}`, `${destination}/${name}`);
    });
  } finally {
    fs.rmSync(aside, { recursive: true, force: true });
  }
}

/** The names of the files, links and whole folders in the destination that are none of `names`. */
export function strayNames(destination: string, names: Set<string>): string[] {
  const folders = new Set<string>();
  for (const name of names) {
    for (let at = posix.dirname(name); at !== '.'; at = posix.dirname(at)) folders.add(at);
  }
  const strays = (folder: string): string[] =>
    fs.readdirSync(`${destination}/${folder}`, { withFileTypes: true }).flatMap((entry) => {
      const name = posix.join(folder, entry.name);
      if (entry.isDirectory() && folders.has(name)) return strays(name);
      return name === '.git' || (names.has(name) && !entry.isDirectory()) ? [] : [name];
    });
  return fs.existsSync(destination) ? strays('') : [];
}
