/** The source map of a sheet that has been through Sass and PostCSS. */

import { existsSync } from 'node:fs';
import type { Rolldown } from 'vite';
import { readText } from '../../files.js';
import type { Session } from '../session.js';
import { sheetPath } from './ids.js';

/** Sass has seen texts with absolute addresses, and Rolldown names a lone source after the module. */
export async function mendedMap(
  map: Rolldown.SourceMap,
  text: string,
  { sass }: Session,
): Promise<string> {
  const [only, another] = map.sourcesContent ?? [];
  const partials = another === undefined && only !== text ? await sass.files() : [];
  const partial = partials.find((path) => readText(path) === only);
  const sources = partial ? [partial] : map.sources.map(sheetPath);
  const sourcesContent = sources.map((path, index) => {
    return existsSync(path) ? readText(path) : map.sourcesContent?.[index];
  });
  return JSON.stringify({ ...map, sources, sourcesContent });
}
