/**
 * Most of what a server resolves is one source's import of another, and a browser's request for
 * that. The compiler knows those files, so Vite's resolver need not search the disk for them.
 */

import { posix } from 'node:path';
import type { Plugin } from 'vite';
import { isWithin } from '../../files.js';
import { realPath } from '../../plan/output.js';
import type { Session } from '../session.js';
import { isKnownPlugin } from './handed.js';

export function knownSourcesPlugin(session: () => Session): Plugin {
  let isAlone = false;
  /** The sources that are known to be no links. Each is resolved several times. */
  const unlinked = new Set<string>();
  return {
    name: 'ngcast:known-sources',
    apply: 'serve',
    enforce: 'pre',
    configResolved({ plugins, resolve }) {
      const hasResolver = plugins.some((plugin) => plugin.resolveId && !isKnownPlugin(plugin));
      isAlone = !hasResolver && resolve.extensions[0] === '.ts';
    },
    watchChange: () => unlinked.clear(),
    resolveId: {
      filter: { id: /^(\.\.?\/[^?#]*|\/[^?#]*\.ts)$/ },
      handler(specifier, importer = '') {
        if (!isAlone) return undefined;
        const { project, plan } = session();
        const path = meantBy(specifier, importer, plan.root);
        if (!project.contains(path)) return undefined;
        // Vite names a linked file by its real path, and one file must not become two modules.
        if (!unlinked.has(path) && realPath(path) !== path) return undefined;
        unlinked.add(path);
        return path;
      },
    },
  };
}

/** `./cart` from a source, a browser's `/src/cart.ts`, or the file's own path. */
function meantBy(specifier: string, importer: string, root: string): string {
  if (specifier.startsWith('/')) return isWithin(root, specifier) ? specifier : root + specifier;
  return importer.includes('/node_modules/') ? '' : `${posix.join(importer, '..', specifier)}.ts`;
}
