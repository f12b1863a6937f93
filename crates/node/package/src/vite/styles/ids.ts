/** Vite cuts a module's id at a `#` before it tells Sass, so a folder such as `C#` is spelled otherwise. */

import { withoutQuery } from '../../files.js';

const HASH = '%ngcast-hash%';

export function sheetId(path: string): string {
  return /\.s[ac]ss$/.test(path) ? path.replaceAll('#', HASH) : path;
}

export function sheetPath(id: string): string {
  return withoutQuery(id).replaceAll(HASH, '#');
}
