/** Web workers, which Vite bundles apart and with plugins of their own. */

import type { Plugin, UserConfig } from 'vite';
import { throwErrors } from '../../errors.js';
import { check } from '../../index.js';
import type { Session } from '../session.js';
import { externalsPlugin } from './externals.js';
import { globsPlugin } from './globs.js';
import { loaderPlugins } from './loaders.js';
import { pathsPlugin } from './paths.js';
import { resolutionPlugins } from './resolution.js';

export function workerConfig(session: () => Session): NonNullable<UserConfig['worker']> {
  const features = [externalsPlugin, globsPlugin, loaderPlugins, pathsPlugin, resolutionPlugins];
  const output = { entryFileNames: 'worker-[hash].js', chunkFileNames: 'worker-chunk-[hash].js' };
  return {
    format: 'es',
    plugins: () => [...features, checkPlugin].flatMap((feature) => feature(session)),
    rolldownOptions: { output },
  };
}

/** A worker has other globals than a page, and so a program of its own. */
function checkPlugin(session: () => Session): Plugin {
  return {
    name: 'ngcast:check-worker',
    async buildStart() {
      const { workerTsconfig, typeCheck } = session().plan;
      if (workerTsconfig && typeCheck) throwErrors(await check(workerTsconfig));
    },
  };
}
