/** Where Vite would find another module than Angular does, or none, and go on all the same. */

import { existsSync } from 'node:fs';
import { builtinModules } from 'node:module';
import { posix } from 'node:path';
import type { Plugin } from 'vite';
import { withoutQuery } from '../../files.js';
import type { Session } from '../session.js';

const BUILT_IN = new RegExp(`^(node:.*|${builtinModules.join('|')})$`);

/** Vite puts an empty object in the place of a module of Node's that it cannot bundle. */
const EMPTY_MODULE = '__vite-browser-external';

export function resolutionPlugins(session: () => Session): Plugin[] {
  const packageScripts: Plugin = {
    name: 'ngcast:package-scripts',
    enforce: 'pre',
    resolveId: {
      filter: { id: { include: /^\.\.?\//, exclude: /\.[cm]?js$/ } },
      // An application's `.ts` beats its stale `.js`, but a package that has both means its `.js`.
      handler(specifier, importer, options) {
        if (!importer?.includes('/node_modules/')) return undefined;
        const path = posix.join(withoutQuery(importer), '..', specifier);
        const hasBoth = (base: string): boolean =>
          existsSync(`${base}.ts`) && existsSync(`${base}.js`);
        const found = [path, posix.join(path, 'index')].find(hasBoth);
        return found && this.resolve(`${found}.js`, importer, options);
      },
    },
  };
  const builtIns: Plugin = {
    name: 'ngcast:built-ins',
    enforce: 'pre',
    applyToEnvironment: ({ config }) =>
      config.consumer === 'client' && session().plan.task !== 'test',
    resolveId: {
      filter: { id: BUILT_IN },
      async handler(specifier, importer, options) {
        // A package may guard its `require`, or replace the module in its `browser` field.
        if (!importer || importer.includes('/node_modules/')) return undefined;
        const resolved = await this.resolve(specifier, importer, options);
        if (!resolved?.id.includes(EMPTY_MODULE)) return resolved;
        return this.error(`${importer} imports "${specifier}", which Node has and browsers do not`);
      },
    },
  };
  return [packageScripts, builtIns];
}
