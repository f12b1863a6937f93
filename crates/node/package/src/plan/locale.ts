/** The source locale: its data for the polyfills, and its direction for the page. */

import { pathToFileURL } from 'node:url';
import type { Plan } from './plan.js';

/** Where Angular's locale data holds the direction of writing. */
const DIRECTIONALITY = 19;

/** The name under which `@angular/common` has the data. `fr-XX` falls back to `fr`. */
function dataName(plan: Plan, locale: string): string {
  if (plan.packageFile(`@angular/common/locales/${locale}.js`)) return locale;
  if (locale.includes('-')) return dataName(plan, locale.slice(0, locale.lastIndexOf('-')));
  throw new Error(`@angular/common has no data for the source locale "${plan.sourceLocale}"`);
}

/** The modules that register the data. Angular has that of American English built in. */
export function localeData(plan: Plan, locale: string): string[] {
  const name = dataName(plan, locale);
  return name === 'en' ? [] : [`@angular/common/locales/global/${name}`];
}

export async function direction(plan: Plan, locale: string): Promise<string> {
  const path = plan.packageFile(`@angular/common/locales/${dataName(plan, locale)}.js`) ?? '';
  const data = (await import(pathToFileURL(path).href)) as { default: unknown[] };
  return String(data.default[DIRECTIONALITY]);
}
