/** Treats the `url()`s of the application's sheets as Angular does, before Vite would by its own rules. */

import { statSync } from 'node:fs';
import { posix } from 'node:path';
import { unescape } from 'node:querystring';
import { fileURLToPath } from 'node:url';
import type { Result, Root } from 'postcss';
import { absolute, packageFile } from '../../files.js';
import { isExternal } from '../../pattern.js';
import type { Session } from '../session.js';

/** Vite leaves an address alone that starts like that of another server. */
const SETTLED = 'ngcast://';
const SETTLED_URL = new RegExp(`(url\\(["']?)${SETTLED}`, 'g');

const QUOTED = String.raw`"(?:\\.|[^"\\])*"|'(?:\\.|[^'\\])*'`;
/** The argument of a `url()`, or a string to pass over. */
const URL = new RegExp(
  String.raw`(?<![\w-])url\(\s*(${QUOTED}|(?:\\.|[^\s"'()\\])+)\s*\)|${QUOTED}`,
  'gi',
);
const ELSEWHERE = /^(?!file:)(\/\/|[a-z][\w+.-]*:|#|$)/i;

/** Whether the CSS may name a file in a `url()`. */
export function namesFiles(css: string): boolean {
  return /url\((?!\s*["']?(data:|https?:|ngcast:|#))|image-set\(/i.test(css);
}

/** What takes the place of `url`, which is written in the sheet at `path`. Vite will look for it from `base`. */
type Address = (url: string, path: string, base: string) => string;

/** For the module `id`, which PostCSS is working on. */
export function addresses(id: string, result: Result, session: Session): Address {
  const { plan, media } = session;
  // A sheet that a script imports stays Vite's own.
  const settles = plan.task === 'build' && /\?inline&ngcast/.test(id);
  return (url, path, base) => {
    if (ELSEWHERE.test(url)) return url;
    if (url.startsWith('/') || isExternal(plan.externals, url)) return settles ? SETTLED + url : url;
    const [written = '', suffix = ''] = url.split(/(?=[?#])(.*)/);
    const file = resolved(written, posix.dirname(path), session);
    if (!file) throw new Error(`cannot find the file of url(${url})`);
    if (!settles) return `./${encodeURI(posix.relative(posix.dirname(base), file))}${suffix}`;
    result.messages.push({ type: 'dependency', plugin: 'ngcast:urls', file });
    return SETTLED + media.address(file, plan.deployUrl) + suffix;
  };
}

/** `address` also gets the file that the declaration came from. */
export function rewriteUrls(root: Root, address: (url: string, source?: string) => string): void {
  root.walkDecls((declaration) => {
    if (!/url\(/i.test(declaration.value)) return;
    declaration.value = declaration.value.replace(URL, (whole, argument?: string) => {
      if (!argument) return whole;
      try {
        const written = unquoted(argument);
        const url = address(written, declaration.source?.input.file);
        return url === written ? whole : `url("${url.replace(/["\\]/g, '\\$&')}")`;
      } catch (error) {
        throw declaration.error((error as Error).message);
      }
    });
  });
}

/** The CSS as it is to be written, once Vite has seen it. */
export function withSettledUrls(css: string): string {
  return css.replace(SETTLED_URL, '$1');
}

function unquoted(argument: string): string {
  const text = /^["']/.test(argument) ? argument.slice(1, -1) : argument;
  return text.replace(/\\(?:([\da-f]{1,6})\s?|(.))/gi, (_, code?: string, plain?: string) => {
    return plain ?? String.fromCodePoint(Math.min(Number.parseInt(code ?? '', 16), 0x10ffff));
  });
}

/** Beside the sheet, or else where an import would lead. Sass has made a `file:` of what it found. */
function resolved(url: string, folder: string, session: Session): string | undefined {
  if (url.startsWith('file:')) return absolute(fileURLToPath(url));
  const isFile = (path: string): boolean =>
    statSync(path, { throwIfNoEntry: false })?.isFile() ?? false;
  const name = unescape(url).replace(/^~/, '');
  const beside = [url, name].map((inner) => posix.join(folder, inner)).find(isFile);
  if (beside || name.startsWith('.')) return beside;
  return [...session.pathTargets(name), packageFile(folder, name) ?? ''].find(isFile);
}
