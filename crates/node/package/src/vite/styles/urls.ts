/** Treats the `url()`s of the application's sheets as Angular does, before Vite would by its own rules. */

import { statSync } from 'node:fs';
import { posix } from 'node:path';
import { unescape } from 'node:querystring';
import { fileURLToPath } from 'node:url';
import type { Declaration, Plugin, Result, Root } from 'postcss';
import { absolute, packageFile } from '../../files.js';
import { isExternal } from '../../pattern.js';
import type { Session } from '../session.js';
import { sheetPath } from './ids.js';

/** Vite leaves an address alone that starts like that of another server. */
const SETTLED = 'ngcast://';

const QUOTED = String.raw`"(?:\\.|[^"\\])*"|'(?:\\.|[^'\\])*'`;
/** The argument of a `url()`, or a string to pass over. */
const URL = new RegExp(
  String.raw`(?<![\w-])url\(\s*(${QUOTED}|(?:\\.|[^\s"'()\\])+)\s*\)|${QUOTED}`,
  'gi',
);
const ELSEWHERE = /^(?!file:)(\/\/|[a-z][\w+.-]*:|#|$)/i;

export function urlsPlugin(session: Session): Plugin {
  return {
    postcssPlugin: 'ngcast:urls',
    // As late as can be, for the user's plugins, but before Vite's, whose turn varies by version.
    prepare(result) {
      const plugins = result.processor.plugins as Partial<Plugin>[];
      const vites = plugins.find(({ postcssPlugin }) => postcssPlugin === 'vite-url-rewrite');
      const rewrite = (root: Root): void => rewriteUrls(root, result, session);
      return vites?.Once ? { Once: rewrite } : { OnceExit: rewrite };
    },
  };
}

function rewriteUrls(root: Root, result: Result, session: Session): void {
  const { plan, media, sheetImports } = session;
  for (const { plugin, file } of result.messages) {
    if (plugin === 'postcss-import' && file) sheetImports.add(absolute(file));
  }
  // A sheet that a script imports stays Vite's own.
  const settles = plan.task === 'build' && /\?inline&ngcast/.test(result.opts.from ?? '');
  const rewritten = (url: string, declaration: Declaration): string | undefined => {
    if (ELSEWHERE.test(url)) return undefined;
    if (url.startsWith('/') || isExternal(plan.externals, url)) {
      return settles ? SETTLED + url : undefined;
    }
    const [written = '', suffix = ''] = url.split(/(?=[?#])(.*)/);
    const sheet = sheetPath(absolute(declaration.source?.input.file ?? result.opts.from ?? ''));
    const file = resolved(written, posix.dirname(sheet), session);
    if (!file) throw declaration.error(`cannot find the file of url(${url})`);
    if (!settles) return `./${encodeURI(posix.relative(posix.dirname(sheet), file))}${suffix}`;
    result.messages.push({ type: 'dependency', plugin: 'ngcast:urls', file });
    return SETTLED + media.address(file, plan.deployUrl) + suffix;
  };
  root.walkDecls((declaration) => {
    if (!/url\(/i.test(declaration.value)) return;
    declaration.value = declaration.value.replace(URL, (whole, argument?: string) => {
      const url = argument && rewritten(unquoted(argument), declaration);
      return url ? `url("${url.replace(/["\\]/g, '\\$&')}")` : whole;
    });
  });
}

/** The CSS as it is to be written, once Vite has seen it. */
export function withSettledUrls(css: string): string {
  return css.replaceAll(`url("${SETTLED}`, 'url("');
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
