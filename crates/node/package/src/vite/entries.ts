/** The module of polyfills, and the global styles and scripts. */

import { existsSync } from 'node:fs';
import { parse } from 'node:path';
import type { Plugin } from 'vite';
import { localeData } from './locale.js';
import type { Session } from './session.js';
import type { Workspace } from './workspace.js';

export const POLYFILLS = '/@ngcast/polyfills';
/** A path from the root, where no file need exist. */
export const PAGE_INPUT = 'index.html';
const LOCALIZE = '@angular/localize/init';

interface GlobalFile {
  path: string;
  bundle: string;
  inject: boolean;
}

export function globalEntries(workspace: Workspace, kind: 'styles' | 'scripts'): GlobalFile[] {
  const files = (workspace.build[kind] ?? []).map((entry) => {
    const { input, inject = true, bundleName } = typeof entry === 'string' ? { input: entry } : entry;
    const local = workspace.path(input);
    const path = existsSync(local) ? local : workspace.packageFile(input);
    if (!path) throw new Error(`cannot find ${input}, which angular.json lists under "${kind}"`);
    return { path, inject, bundle: bundleName ?? (inject ? kind : parse(input).name) };
  });
  const separate = kind === 'styles' ? files.filter(({ inject }) => !inject).map(({ bundle }) => bundle) : [];
  const shared = separate.find((bundle, index) => separate.indexOf(bundle) < index);
  if (shared) throw new Error(`the style bundle "${shared}" has several inputs; import them from one sheet`);
  return files;
}

export function imports(specifiers: string[]): string {
  return specifiers.map((specifier) => `import ${JSON.stringify(specifier)};\n`).join('');
}

/** What defines `$localize`, if the workspace has it. */
export function installedLocalize(workspace: Workspace): string[] {
  return workspace.packageFile(LOCALIZE) ? [LOCALIZE] : [];
}

/** The polyfills, then the data and the name of the source locale. */
export function polyfillsModule(workspace: Workspace, polyfills = workspace.polyfills): string {
  const { sourceLocale, build } = workspace;
  const specifiers = [...polyfills, ...(build.localize ? [LOCALIZE] : [])];
  if (!sourceLocale) return imports(specifiers);
  const locale = `(globalThis.$localize ??= {}).locale = ${JSON.stringify(sourceLocale)};\n`;
  return imports([...specifiers, ...localeData(workspace, sourceLocale)]) + locale;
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
