/** Tells a watching build of the files that only the steps read. */

import { existsSync } from 'node:fs';
import { dirname } from 'node:path';
import type { Plugin } from 'vite';
import { isWithin } from '../../files.js';
import { assetFiles } from '../../plan/assets.js';
import type { Session } from '../session.js';

export function watchPlugin(session: () => Session): Plugin {
  return {
    name: 'ngcast:watch',
    apply: 'build',
    applyToEnvironment: ({ name, config }) => name === 'client' && Boolean(config.build.watch),
    buildStart() {
      const { plan } = session();
      const assets = [...assetFiles(plan.assets).values()];
      // A new asset shows as a change of its folder. One that holds the output would never be quiet.
      const folders = [...plan.assets.map(({ input }) => input), ...assets.map(dirname)].filter(
        (folder) => !isWithin(folder, plan.output.base) && existsSync(folder),
      );
      const scripts = plan.scripts.flatMap(({ files }) => files);
      const files = [plan.page?.input, plan.serviceWorker, ...scripts, ...assets, ...folders];
      for (const file of new Set(files)) if (file) this.addWatchFile(file);
    },
  };
}
