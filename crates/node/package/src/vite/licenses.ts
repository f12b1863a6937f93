/** `extractLicenses`: Vite gathers the licences, and this moves them out of the served folder, as Angular has them. */

import { renameSync } from 'node:fs';
import { normalizePath, type Plugin } from 'vite';
import type { Session } from './session.js';

export const LICENSES = '3rdpartylicenses.txt';

export function licensesPlugin(session: () => Session): Plugin {
  return {
    name: 'ngcast:licenses',
    writeBundle({ dir = '' }, bundle) {
      const { base, browser } = session().workspace.output;
      if (bundle[LICENSES] && normalizePath(dir) === browser)
        renameSync(`${browser}/${LICENSES}`, `${base}/${LICENSES}`);
    },
  };
}
