/** Says where a fault in a style sheet is. */

import { posix } from 'node:path';
import { fileURLToPath } from 'node:url';
import { absolute, readText, withoutQuery } from '../../files.js';

export interface Location {
  file: string;
  line: number;
  column: number;
}

/** It prints as its message, which starts with the place. */
export class StyleError extends Error {
  override readonly name = 'StyleError';
  readonly location: Location;

  constructor(root: string, location: Location, message: string) {
    const { file, line, column } = location;
    super(`${posix.relative(root, file)}:${line}:${column}: ${message}`);
    this.location = location;
    this.stack = this.message;
  }
}

/** It stops a component whose sheet has failed. In a build, the sheet reports its own fault. */
export class SheetFailed extends Error {}

/** What Sass throws, and what Vite adds to the errors of Less and PostCSS. */
interface Thrown {
  message: string;
  sassMessage?: string;
  /** PostCSS's message without its place, and its column, which Vite's `loc` counts from 0. */
  reason?: string;
  column?: number;
  span?: { url?: URL; start: { line: number; column: number }; context?: string };
  loc?: Partial<Location>;
}

/** The sheet that was being compiled. One that is inline has `path` for its source or template. */
export interface Compiled {
  id: string;
  path: string;
  text?: string;
}

/** The error with its place, if the tool that threw it knows one. */
export function located(error: unknown, root: string, sheet: Compiled): unknown {
  const { message, sassMessage, reason, column: counted, span, loc } = error as Thrown;
  const line = span ? span.start.line + 1 : loc?.line;
  if (line === undefined) return error;
  const column = span ? span.start.column + 1 : ((reason ? counted : loc?.column) ?? 1);
  const named = span?.url?.protocol === 'file:' ? fileURLToPath(span.url) : loc?.file;
  const file = absolute(withoutQuery(named ?? sheet.id));
  const excerpt = span?.context ? `\n\n${span.context.trimEnd()}` : '';
  const text = sassMessage ? sassMessage + excerpt : (reason ?? message);
  if (file !== withoutQuery(sheet.id)) return new StyleError(root, { file, line, column }, text);
  return new StyleError(root, inFileOf(sheet, line, column), text);
}

/** Moves a place in an inline sheet to the file that holds it. */
function inFileOf({ id, path, text = '' }: Compiled, line: number, column: number): Location {
  if (withoutQuery(id) === path) return { file: path, line, column };
  const holder = readText(path).replaceAll('\r\n', '\n');
  const start = Math.max(holder.indexOf(text.replaceAll('\r\n', '\n')), 0);
  const before = holder.slice(0, start).split('\n');
  const indent = line === 1 ? (before.at(-1)?.length ?? 0) : 0;
  return { file: path, line: before.length - 1 + line, column: indent + column };
}
