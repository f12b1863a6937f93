/** Reads the workspace's own files as the compiler reads its sources. */

import { posix } from 'node:path';
import { parse, printParseErrorCode, type ParseError } from 'jsonc-parser';
import { binding } from '../native.js';

export const TYPESCRIPT_FILE = /\.[cm]?ts$/;

export function readText(path: string): string {
  return binding().readText(path);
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
