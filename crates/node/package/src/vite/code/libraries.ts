/** Links libraries wherever they are loaded: in builds, in dependency pre-bundling and when served directly. */

import { createRequire } from 'node:module';
import { isAbsolute } from 'node:path';
import { escapePath } from 'tinyglobby';
import {
  isFileLoadingAllowed,
  type DepOptimizationOptions,
  type Plugin,
  type Rolldown,
} from 'vite';
import { optionalOutput } from '../../errors.js';
import { binding } from '../../native.js';
import { polyfillsModule } from './polyfills.js';
import { TYPESCRIPT_FILE, withoutQuery } from '../../files.js';
import type { Session } from '../session.js';

const JAVASCRIPT_FILE = /\.[cm]?js(\?v=\w+)?$/;
const require = createRequire(import.meta.url);

/** The library's code, unless it needs no change. The binding reads the file, which spares passing its text twice. */
async function prepared(
  { project, plan, lowersAsync }: Session,
  id: string,
): Promise<string | undefined> {
  if (!isAbsolute(id)) return undefined;
  const production = plan.optimization.scripts;
  const link = { angularVersion: project.angularVersion(), production, jit: plan.task === 'test' };
  const optimize = { shake: production, lowerAsync: lowersAsync };
  return optionalOutput(await binding().prepareLibrary(withoutQuery(id), link, optimize))?.code;
}

export function librariesPlugin(session: () => Session): Plugin {
  return {
    name: 'ngcast:libraries',
    load: {
      filter: { id: JAVASCRIPT_FILE },
      order: 'post',
      handler(id) {
        // Vite applies `server.fs` only to the files that no plugin loads.
        const isServed =
          this.environment.mode === 'dev' && this.environment.config.consumer === 'client';
        const isAllowed =
          !isServed || isFileLoadingAllowed(this.environment.config, withoutQuery(id));
        return isAllowed ? prepared(session(), id) : undefined;
      },
    },
  };
}

/** Vite searches the compiled sources for dependencies, since the compiler adds imports of its own. */
export function preBundling(session: Session): DepOptimizationOptions {
  const { plan, lowersAsync } = session;
  const { version } = require('../../../package.json') as { version: string };
  const plugin: Rolldown.Plugin = {
    // The name is part of the key of Vite's cache.
    name: `ngcast:pre-bundling ${version} ${lowersAsync}`,
    load: {
      filter: { id: [JAVASCRIPT_FILE, TYPESCRIPT_FILE] },
      async handler(id) {
        if (!TYPESCRIPT_FILE.test(id)) return prepared(session, id);
        if (!session.project.contains(id)) return undefined;
        const { output } = await session.project.emit(id);
        const polyfills = id === plan.entry ? polyfillsModule(plan) : '';
        return output && { code: polyfills + output.code, moduleType: 'js' };
      },
    },
  };
  // The search does not follow an import by absolute path, which is how a file of polyfills is named.
  const entries = [plan.entry, ...plan.polyfills.filter(isAbsolute)].map(escapePath);
  return { entries, rolldownOptions: { plugins: [plugin] } };
}
