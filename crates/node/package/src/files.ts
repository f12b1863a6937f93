/** Reads the workspace's own files as the compiler reads its sources. */

import { existsSync, readFileSync, realpathSync } from 'node:fs';
import { createRequire } from 'node:module';
import { posix, resolve, sep } from 'node:path';
import { parse, printParseErrorCode, type ParseError } from 'jsonc-parser';
import { BuildError } from './errors.js';
import { binding } from './native.js';

export const TYPESCRIPT_FILE = /\.([cm]?ts|tsx)$/;

/** A stray byte in a package is not the user's to mend, so it is no error there. */
export function readText(path: string): string {
  return path.includes('/node_modules/')
    ? new TextDecoder().decode(readFileSync(path))
    : binding().readText(path);
}

/** As Angular's tools read it: with comments and trailing commas. */
export function readJson(path: string): unknown {
  const [text, errors]: [string, ParseError[]] = [readText(path), []];
  const value: unknown = parse(text, errors, { allowTrailingComma: true });
  const [fault] = errors;
  if (fault) {
    const line = text.slice(0, fault.offset).split('\n').length;
    throw new BuildError(`${path}:${line}: ${printParseErrorCode(fault.error)}`);
  }
  return value;
}

/** Whether `path` is `folder` or lies below it. */
export function isWithin(folder: string, path: string): boolean {
  return posix.join(path, '/').startsWith(posix.join(folder, '/'));
}

export function withoutQuery(id: string): string {
  return id.replace(/\?.*/, '');
}

/** An absolute path with forward slashes, which is how the plan and Vite write every path. */
export function absolute(...segments: string[]): string {
  return resolve(...segments).replaceAll(sep, '/');
}

/**
 * A folder with its links followed, in the letter case that the disk has. A terminal may start in
 * `c:/apps` for `C:/Apps`, and a module would then be bundled once for each spelling.
 */
export function trueFolder(path: string): string {
  const [given, onDisk] = [realpathSync(path), realpathSync.native(path)];
  // The second also trades a mapped drive for its server's name, which Vite does not.
  return absolute(given.toLowerCase() === onDisk.toLowerCase() ? onDisk : given);
}

/** A file of a package that is installed for `folder`, whether or not the package exports it. */
export function packageFile(folder: string, specifier: string): string | undefined {
  const require = createRequire(absolute(folder, 'package.json'));
  const plain = require.resolve.paths(specifier)?.map((modules) => absolute(modules, specifier));
  try {
    return plain?.find(existsSync) ?? absolute(require.resolve(specifier));
  } catch {
    return undefined;
  }
}
