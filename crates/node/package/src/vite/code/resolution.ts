/** Where Vite would find another module than Angular does, or none, and go on all the same. */

import { existsSync } from 'node:fs';
import { builtinModules } from 'node:module';
import { posix } from 'node:path';
import type { Plugin } from 'vite';
import { readJson, withoutQuery } from '../../files.js';
import type { Session } from '../session.js';
import { callsOf } from './guards.js';

const JAVASCRIPT_FILE = /\.[cm]?js$/;
const BUILT_IN = new RegExp(`^(node:.*|${builtinModules.join('|')})$`);

/** Vite puts an empty object in the place of a module of Node's that it cannot bundle. */
const EMPTY_MODULE = '__vite-browser-external';

/** Whether the `browser` field of the nearest package.json names the module. */
function isReplacedInBrowsers(specifier: string, importer: string): boolean {
  const folder = posix.dirname(importer);
  if (folder === importer) return false;
  if (!existsSync(`${folder}/package.json`)) return isReplacedInBrowsers(specifier, folder);
  const { browser, name } = readJson(`${folder}/package.json`) as Record<string, unknown>;
  if (browser instanceof Object) return specifier in browser;
  return name === undefined && isReplacedInBrowsers(specifier, folder);
}

export function resolutionPlugins(session: () => Session): Plugin[] {
  const packageScripts: Plugin = {
    name: 'ngcast:package-scripts',
    enforce: 'pre',
    resolveId: {
      filter: { id: { include: /^\.\.?\//, exclude: JAVASCRIPT_FILE } },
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
        if (!importer) return undefined;
        const [file, isInstalled] = [withoutQuery(importer), importer.includes('/node_modules/')];
        const isBuild = this.environment.mode === 'build';
        if (isInstalled && (!isBuild || isReplacedInBrowsers(specifier, file))) return undefined;
        const resolved = await this.resolve(specifier, importer, options);
        if (!resolved?.id.includes(EMPTY_MODULE)) return resolved;
        // `try { crypto = require('crypto') } catch {}` must fail, or the script takes itself to be in Node.
        const isCall = options.kind === 'require-call' || options.kind === 'dynamic-import';
        if (isBuild && isCall && callsOf(specifier, file).includes(true)) {
          return { id: specifier, external: true };
        }
        // Vite has warned of it.
        if (isInstalled) return resolved;
        return this.error(`${importer} imports "${specifier}", which Node has and browsers do not`);
      },
    },
  };
  const replaced = (importer = ''): string | undefined =>
    session().plan.fileReplacements.find(({ replace }) => replace === withoutQuery(importer))?.with;
  const replacedScripts: Plugin = {
    name: 'ngcast:replaced-scripts',
    enforce: 'pre',
    applyToEnvironment: () =>
      session().plan.fileReplacements.some(({ replace }) => JAVASCRIPT_FILE.test(replace)),
    // A script's imports start from the file that replaces it. The compiler sees to that in TypeScript.
    resolveId(specifier, importer = '', options) {
      const origin = JAVASCRIPT_FILE.test(withoutQuery(importer)) && replaced(importer);
      return origin ? this.resolve(specifier, origin, options) : undefined;
    },
  };
  return [packageScripts, builtIns, replacedScripts];
}
