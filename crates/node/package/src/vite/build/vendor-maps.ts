/** `sourceMap.vendor`: a build's maps lead on through those of the packages, to their sources. */

import { existsSync } from 'node:fs';
import type { Plugin } from 'vite';
import { optionalOutput, requiredOutput } from '../../errors.js';
import { binding } from '../../native.js';
import type { Session } from '../session.js';

/** It takes the place of the libraries' own plugin for a file with a map, since that makes none. */
export function vendorMapsPlugin(session: () => Session): Plugin {
  const filter = { id: /\/node_modules\/.*\.[cm]?js$/ };
  return {
    name: 'ngcast:vendor-maps',
    applyToEnvironment() {
      const { task, sourceMaps } = session().plan;
      return task === 'build' && sourceMaps.scripts && sourceMaps.vendor;
    },
    load: {
      filter,
      async handler(id) {
        if (!existsSync(`${id}.map`)) return undefined;
        const { plan, project } = session();
        const options = {
          angularVersion: project.angularVersion(),
          production: plan.optimization.scripts,
        };
        return requiredOutput(await binding().link(id, undefined, { ...options, sourceMap: true }));
      },
    },
    transform: {
      filter,
      async handler(code, id) {
        if (!existsSync(`${id}.map`)) return undefined;
        const { optimization, usesZone } = session().plan;
        const options = { shake: optimization.scripts, lowerAsync: usesZone, sourceMap: true };
        return optionalOutput(await binding().optimize(id, code, options));
      },
    },
  };
}
