/** Web workers, which Vite bundles apart and with plugins of their own. */

import { Visitor, parseAst, type ESTree, type Plugin, type UserConfig } from 'vite';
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

/** `ng generate web-worker` writes no options, and Angular makes a module of such a worker. */
export function workerTypePlugin(): Plugin {
  return {
    name: 'ngcast:worker-type',
    transform: {
      filter: { id: /\.[cm]?ts(\?t=\d+)?$/, code: /\bnew\s+(Shared)?Worker\s*\(\s*new\s+URL\b/ },
      handler(code) {
        const ends: number[] = [];
        const visit = ({ callee, arguments: [url, options] }: ESTree.NewExpression): void => {
          const isWorker = callee.type === 'Identifier' && /^(Shared)?Worker$/.test(callee.name);
          if (!isWorker || url?.type !== 'NewExpression' || options) return;
          if (code.slice(url.start, url.end).includes('import.meta.url')) ends.push(url.end);
        };
        new Visitor({ NewExpression: visit }).visit(parseAst(code));
        const parts = [0, ...ends].map((start, index) => code.slice(start, ends[index]));
        return { code: parts.join(', { type: "module" }'), map: null };
      },
    },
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
