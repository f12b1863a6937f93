/** The module of polyfills, and the global styles and scripts. */

import { existsSync } from 'node:fs';
import { createRequire } from 'node:module';
import { parse } from 'node:path';
import { normalizePath, type Plugin } from 'vite';
import type { Session } from './session.js';
import type { Workspace } from './workspace.js';

export const POLYFILLS = '/@ngcast/polyfills';
/** A path from the root, where no file need exist. */
export const PAGE_INPUT = 'index.html';

export interface GlobalFile {
  path: string;
  bundle: string;
  inject: boolean;
}

export function globalEntries(workspace: Workspace, kind: 'styles' | 'scripts'): GlobalFile[] {
  const files = (workspace.build[kind] ?? []).map((entry) => {
    const { input, inject = true, bundleName } = typeof entry === 'string' ? { input: entry } : entry;
    const local = workspace.path(input);
    const path = existsSync(local) ? local : packageFile(workspace, input);
    if (!path) throw new Error(`cannot find ${input}, which angular.json lists under "${kind}"`);
    return { path, inject, bundle: bundleName ?? (inject ? kind : parse(input).name) };
  });
  const separate = kind === 'styles' ? files.filter(({ inject }) => !inject).map(({ bundle }) => bundle) : [];
  const shared = separate.find((bundle, index) => separate.indexOf(bundle) < index);
  if (shared) throw new Error(`the style bundle "${shared}" has several inputs; import them from one sheet`);
  return files;
}

export function packageFile(workspace: Workspace, specifier: string): string | undefined {
  const require = createRequire(workspace.path('angular.json'));
  const plain = require.resolve.paths(specifier)?.map((folder) => workspace.path(folder, specifier));
  try {
    return plain?.find(existsSync) ?? normalizePath(require.resolve(specifier));
  } catch {
    return undefined;
  }
}

export function imports(specifiers: string[]): string {
  return specifiers.map((specifier) => `import ${JSON.stringify(specifier)};\n`).join('');
}

/** The polyfills, then the data and the name of the source locale. */
export function polyfillsModule(workspace: Workspace, polyfills = workspace.polyfills): string {
  const { sourceLocale, build } = workspace;
  const specifiers = [...polyfills, ...(build.localize ? ['@angular/localize/init'] : [])];
  if (!sourceLocale) return imports(specifiers);
  const locale = `(globalThis.$localize ??= {}).locale = ${JSON.stringify(sourceLocale)};\n`;
  return imports([...specifiers, ...localeData(workspace, sourceLocale)]) + locale;
}

/** Angular has that of American English built in. `fr-XX` falls back to `fr`. */
function localeData(workspace: Workspace, locale: string): string[] {
  if (locale === 'en' || locale === 'en-US') return [];
  const specifier = `@angular/common/locales/global/${locale}`;
  if (packageFile(workspace, specifier)) return [specifier];
  if (locale.includes('-')) return localeData(workspace, locale.slice(0, locale.lastIndexOf('-')));
  throw new Error(`@angular/common has no data for the source locale "${workspace.sourceLocale}"`);
}

export function polyfillsPlugin(session: () => Session): Plugin {
  const filter = { id: new RegExp(`^${POLYFILLS}$`) };
  return {
    name: 'ngcast:polyfills',
    enforce: 'pre',
    resolveId: { filter, handler: (id) => id },
    load: { filter, handler: () => polyfillsModule(session().workspace) },
  };
}
