/** What `@angular/common` knows of a locale: its formats, plural rules and direction of writing. */

import { pathToFileURL } from 'node:url';
import type { Place } from '../plan/plan.js';

/** Where Angular's locale data holds the direction of writing. */
const DIRECTIONALITY = 19;

/** The name under which there is data. `fr-XX` falls back to `fr`. */
function dataName(place: Place, locale: string): string | undefined {
  const subtags = new Intl.Locale(locale).baseName.split('-');
  for (; subtags.length > 0; subtags.pop()) {
    const name = subtags.join('-');
    if (place.packageFile(`@angular/common/locales/${name}.js`)) return name;
  }
  return undefined;
}

/** The script that registers the data. Angular has that of American English built in. */
export function dataModule(place: Place, locale: string): string | undefined {
  const name = dataName(place, locale);
  return name && name !== 'en' ? `@angular/common/locales/global/${name}` : undefined;
}

/** Data for a language in place of a region is usual, so only the lack of any is worth a word. */
export function dataWarnings(place: Place, locales: string[]): string[] {
  return locales
    .filter((locale) => !dataName(place, locale))
    .map((locale) => `@angular/common has no data for the locale "${locale}".`);
}

export async function direction(place: Place, locale: string): Promise<string | undefined> {
  const path = place.packageFile(`@angular/common/locales/${dataName(place, locale)}.js`);
  if (!path) return undefined;
  const data = (await import(pathToFileURL(path).href)) as { default: unknown[] };
  return String(data.default[DIRECTIONALITY]);
}
