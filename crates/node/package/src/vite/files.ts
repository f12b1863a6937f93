/** Reads the workspace's own files as the compiler reads its sources. */

import { readFileSync } from 'node:fs';
import { posix } from 'node:path';
import { parse, printParseErrorCode, type ParseError } from 'jsonc-parser';
import { binding } from '../native.js';

export const TYPESCRIPT_FILE = /\.[cm]?ts$/;

/** A stray byte in a package is not the user's to mend, so it is no error there. */
export function readText(path: string): string {
  return path.includes('/node_modules/') ? new TextDecoder().decode(readFileSync(path)) : binding().readText(path);
}

/** As Angular's tools read it: with comments and trailing commas. */
export function readJson(path: string): unknown {
  const [text, errors]: [string, ParseError[]] = [readText(path), []];
  const value: unknown = parse(text, errors, { allowTrailingComma: true });
  const [fault] = errors;
  if (fault) {
    throw new Error(`${path}:${text.slice(0, fault.offset).split('\n').length}: ${printParseErrorCode(fault.error)}`);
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
