/**
 * Finds the file that a Sass `@use` or `@import` names, as Angular's builders do. It imports only
 * Node's own modules, so that the command line can run it too.
 */

import { readFileSync, statSync } from 'node:fs';
import { basename, dirname, join, resolve } from 'node:path';
import { unescape } from 'node:querystring';
import { fileURLToPath } from 'node:url';

const CONDITIONS = new Set(['sass', 'style', 'less', 'production', 'default']);

/** Looks beside the importing sheet in `folder`, then in `includePaths`, then among packages. */
export function findSheet(url: string, folder: string, includePaths: string[]): string | undefined {
  if (url.startsWith('file:')) return sheetAt(fileURLToPath(url));
  // Webpack's builders mark a package with a tilde.
  const name = unescape(url).replace(/^(~|pkg:)/, '');
  const bases = /^(~|pkg:)/.test(url) ? [] : [folder, ...includePaths];
  for (const base of bases) {
    const found = sheetAt(resolve(base, name));
    if (found) return found;
  }
  return name.startsWith('.') ? undefined : sheetInPackage(name, folder);
}

function isFile(path: string): boolean {
  try {
    return statSync(path).isFile();
  } catch {
    return false;
  }
}

/** `theme` may be `theme.scss`, `_theme.scss` or `theme/_index.scss`, among others. */
function sheetAt(path: string): string | undefined {
  const withPartial = (file: string): string[] => [file, join(dirname(file), `_${basename(file)}`)];
  if (/\.(s[ac]ss|css)$/.test(path)) return withPartial(path).find(isFile);
  return [path, join(path, 'index')]
    .flatMap((stem) => ['.scss', '.sass', '.css'].flatMap((ending) => withPartial(stem + ending)))
    .find(isFile);
}

function sheetInPackage(specifier: string, folder: string): string | undefined {
  const [, name = '', inner = ''] = /^((?:@[^/]+\/)?[^/]+)\/?(.*)$/.exec(specifier) ?? [];
  let above = folder;
  while (!isFile(join(above, 'node_modules', name, 'package.json'))) {
    if (dirname(above) === above) return undefined;
    above = dirname(above);
  }
  const root = join(above, 'node_modules', name);
  const text = new TextDecoder().decode(readFileSync(join(root, 'package.json')));
  const { exports, sass, style } = JSON.parse(text) as Record<string, unknown>;
  // Many packages ship sheets that they do not export, so the plain path is tried too.
  const files = [exported(exports, inner ? `./${inner}` : '.'), ...(inner ? [] : [style, sass])];
  for (const file of [...files, inner]) {
    const found = typeof file === 'string' ? sheetAt(join(root, file || 'index')) : undefined;
    if (found) return found;
  }
  return undefined;
}

function exported(exports: unknown, subpath: string): string | undefined {
  const entries = exports instanceof Object ? Object.entries(exports) : [];
  if (!entries.some(([key]) => key.startsWith('.'))) {
    return subpath === '.' ? target(exports) : undefined;
  }
  const exact = entries.find(([key]) => key === subpath);
  if (exact) return target(exact[1]);
  // Of the patterns such as `./themes/*`, the one with the longest start holds.
  for (const [key, value] of entries.toSorted(([a], [b]) => b.indexOf('*') - a.indexOf('*'))) {
    const [start = '', end] = key.split('*');
    if (end !== undefined && subpath.startsWith(start) && subpath.endsWith(end)) {
      const matched = subpath.slice(start.length, subpath.length - end.length);
      return target(value)?.replaceAll('*', () => matched);
    }
  }
  return undefined;
}

function target(value: unknown): string | undefined {
  if (!(value instanceof Object)) return typeof value === 'string' ? value : undefined;
  return Object.entries(value)
    .filter(([condition]) => Array.isArray(value) || CONDITIONS.has(condition))
    .map(([, inner]) => target(inner))
    .find((file) => file !== undefined);
}
