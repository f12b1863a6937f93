/** Links libraries wherever they are loaded: in builds, in dependency pre-bundling and when served directly. */

import { isAbsolute, posix } from 'node:path';
import { isFileLoadingAllowed, type Plugin } from 'vite';
import { optionalOutput } from '../../errors.js';
import { binding } from '../../native.js';
import { readText, withoutQuery } from '../../files.js';
import type { Session } from '../session.js';
import { InnerManifests } from './side-effects.js';

export const JAVASCRIPT_FILE = /\.[cm]?js(\?v=\w+)?$/;

/** The library's code, unless it needs no change. The binding reads the file, which spares passing its text twice. */
export async function prepared(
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
  const manifests = new InnerManifests();
  return {
    name: 'ngcast:libraries',
    load: {
      filter: { id: JAVASCRIPT_FILE },
      order: 'post',
      async handler(id) {
        // Vite applies `server.fs` only to the files that no plugin loads.
        const isServed =
          this.environment.mode === 'dev' && this.environment.config.consumer === 'client';
        const isAllowed =
          !isServed || isFileLoadingAllowed(this.environment.config, withoutQuery(id));
        if (!isAllowed) return undefined;
        const code = await prepared(session(), id);
        const isBuild = this.environment.mode === 'build';
        if (!isBuild || !isAbsolute(id) || !manifests.hasNoSideEffects(posix.dirname(id))) return code;
        return { code: code ?? readText(id), moduleSideEffects: false };
      },
    },
  };
}
