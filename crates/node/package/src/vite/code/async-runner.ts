/** Supplies the helper that lowered `async` functions import. Vite 8 has its own, but Vitest may bring an older Vite. */

import type { Plugin } from 'vite';
import { binding } from '../../native.js';

const ID = '\0ngcast:async-runner';

export function asyncRunnerPlugin(): Plugin {
  return {
    name: 'ngcast:async-runner',
    apply: 'serve',
    resolveId: {
      filter: { id: /^@oxc-project\/runtime\/helpers\/asyncToGenerator$/ },
      handler: () => ID,
    },
    load: { filter: { id: new RegExp(`^${ID}$`) }, handler: () => binding().asyncRunner() },
  };
}
