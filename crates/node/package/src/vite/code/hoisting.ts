/** The development server's modules behave in a cycle of imports as those of a bundle do. */

import type { Plugin } from 'vite';
import { binding } from '../../native.js';
import type { Session } from '../session.js';

export function hoistingPlugin(session: () => Session): Plugin {
  return {
    name: 'ngcast:hoisting',
    applyToEnvironment: ({ config }) =>
      config.consumer === 'client' && session().plan.task === 'serve',
    transform: {
      // A module that imports nothing is in no cycle.
      filter: { id: /\.([cm]?ts|tsx)(\?t=\d+)?$/, code: /\bfrom\s*["']/ },
      async handler(code) {
        const hoisted = await binding().hoist(code);
        return hoisted ? { code: hoisted, map: null } : undefined;
      },
    },
  };
}
