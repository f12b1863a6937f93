/** The source locale: its data for the polyfills, and its direction for the page. */

import { pathToFileURL } from 'node:url';
import type { Workspace } from './workspace.js';

/** Where Angular's locale data holds the direction of writing. */
const DIRECTIONALITY = 19;

/** The name under which `@angular/common` has the data. `fr-XX` falls back to `fr`. */
function dataName(workspace: Workspace, locale: string): string {
  if (workspace.packageFile(`@angular/common/locales/${locale}.js`)) return locale;
  if (locale.includes('-')) return dataName(workspace, locale.slice(0, locale.lastIndexOf('-')));
  throw new Error(`@angular/common has no data for the source locale "${workspace.sourceLocale}"`);
}

/** The modules that register the data. Angular has that of American English built in. */
export function localeData(workspace: Workspace, locale: string): string[] {
  const name = dataName(workspace, locale);
  return name === 'en' ? [] : [`@angular/common/locales/global/${name}`];
}

export async function direction(workspace: Workspace, locale: string): Promise<string> {
  const path = workspace.packageFile(`@angular/common/locales/${dataName(workspace, locale)}.js`) ?? '';
  const data = (await import(pathToFileURL(path).href)) as { default: unknown[] };
  return String(data.default[DIRECTIONALITY]);
}
