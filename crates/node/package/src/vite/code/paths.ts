/** Resolves the application's imports as the `paths` and `baseUrl` of its tsconfig do. */

import { existsSync } from 'node:fs';
import type { Plugin } from 'vite';
import { withoutQuery } from '../../files.js';
import type { Session } from '../session.js';

export function pathsPlugin(session: () => Session): Plugin {
  return {
    name: 'ngcast:paths',
    enforce: 'pre',
    resolveId: {
      filter: { id: /^[^./]/ },
      async handler(specifier, importer, options) {
        if (!importer || importer.includes('/node_modules/') || specifier.startsWith('\0'))
          return undefined;
        const candidates = session().pathTargets(specifier);
        const resolved = await Promise.all(
          candidates.map((path) => this.resolve(path, importer, options)),
        );
        return resolved.find(
          (found) => found && !found.id.endsWith('.d.ts') && existsSync(withoutQuery(found.id)),
        );
      },
    },
  };
}
