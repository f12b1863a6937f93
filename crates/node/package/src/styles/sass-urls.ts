/** Loads a sheet for Sass such that each of its `url()`s still leads to its file afterwards. */

import { existsSync } from 'node:fs';
import { posix } from 'node:path';
import { unescape } from 'node:querystring';
import { fileURLToPath, pathToFileURL } from 'node:url';
import type { ImporterResult, SassString, Value } from 'sass-embedded';
import { absolute, readText } from '../files.js';

const ABSOLUTE = /^(\/|[a-z]+:)/i;
/** A whole interpolation, or a `#` that starts none. Were both possible, a string with no end would backtrack for long. */
const HASH = String.raw`#(?:\{[^}]*\}|(?!\{))`;
const QUOTED = String.raw`"(?:${HASH}|\\.|[^#"\\\n])*"|'(?:${HASH}|\\.|[^#'\\\n])*'`;
const UNQUOTED = String.raw`(?:${HASH}|[^#\s"'()])+`;

/** The argument of a `url()`, the path of an import of plain CSS, or a comment or string to pass over. */
const REFERENCE = new RegExp(
  String.raw`(@import\s+)?(?<![\w-])url\(\s*(${QUOTED}|${UNQUOTED})\s*\)|@import\s+("[^"]+\.css"|'[^']+\.css')|${QUOTED}|//.*|/\*[^]*?\*/`,
  'g',
);

/** For Sass's `functions`. The loaded sheets call them. */
export const REBASING_FUNCTIONS = {
  'ngcast-rebased($folder, $url, $written)': rebasedValue as (values: Value[]) => Value,
};

export function loadSheet(url: URL, rebases = true): ImporterResult {
  const path = absolute(fileURLToPath(url));
  const syntax = path.endsWith('.sass') ? 'indented' : path.endsWith('.css') ? 'css' : 'scss';
  const text = readText(path);
  const contents = rebases ? withRebasedUrls(text, posix.dirname(path)) : text;
  return { contents, syntax, sourceMapUrl: url };
}

function withRebasedUrls(text: string, folder: string): string {
  if (!text.includes('url(') && !text.includes('.css')) return text;
  return text.replace(
    REFERENCE,
    (whole, isImport?: string, argument?: string, imported?: string) => {
      const written = argument ?? imported ?? '';
      const isQuoted = /^["']/.test(written);
      const url = isQuoted ? written.slice(1, -1) : written;
      const isVariable = !isQuoted && /^([\w-]+\.)?\$[\w-]+$/.test(url);
      if (argument && !isImport && (isVariable || url.includes('#{')) && !ABSOLUTE.test(url)) {
        // As an interpolation it is evaluated in a custom property too.
        return `#{ngcast-rebased(${JSON.stringify(folder)}, ${isQuoted || isVariable ? written : `"${url}"`}, ${whole})}`;
      }
      const path = rebased(folder, url);
      if (!path) return whole;
      const address = argument && !isImport ? path : fileURLToPath(path);
      return whole.replace(written, () => JSON.stringify(address));
    },
  );
}

/** The `file:` address, with the query and the fragment, if the address leads from the folder to a file. */
function rebased(folder: string, url: string): string | undefined {
  const [relative = ''] = url.split(/[?#]/);
  const path = posix.join(folder, unescape(relative));
  return relative && !ABSOLUTE.test(url) && existsSync(path)
    ? pathToFileURL(path).href + url.slice(relative.length)
    : undefined;
}

/** Runs once Sass knows the address. The application may have its own copy of Sass, so the class comes from a value. */
function rebasedValue([folder, url, written]: [SassString, SassString | Value, Value]): Value {
  const path = 'text' in url && rebased(folder.text, url.text);
  return path
    ? new (folder.constructor as typeof SassString)(`url(${JSON.stringify(path)})`, {
        quotes: false,
      })
    : written;
}
