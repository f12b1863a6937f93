/** Web workers, which Vite bundles apart and with plugins of their own. */

import { Visitor, parseAst, type ESTree, type Plugin, type UserConfig } from 'vite';
import { throwErrors } from '../../errors.js';
import { TYPESCRIPT_FILE, withoutQuery } from '../../files.js';
import { check } from '../../index.js';
import type { Session } from '../session.js';
import { unresolvedPlugin } from '../build/unresolved.js';
import { externalsPlugin } from './externals.js';
import { globsPlugin } from './globs.js';
import { jsxPlugin } from './jsx.js';
import { leftDecoratorsPlugin } from './later-syntax.js';
import { loaderPlugins } from './loaders.js';
import { pathsPlugin } from './paths.js';
import { plainScriptsPlugin } from './plain-scripts.js';
import { resolutionPlugins } from './resolution.js';
import { SOURCE, withoutTypes } from './sources.js';

export function workerConfig(session: () => Session): NonNullable<UserConfig['worker']> {
  const features = [
    externalsPlugin,
    globsPlugin,
    loaderPlugins,
    pathsPlugin,
    resolutionPlugins,
    typescriptPlugins,
    plainScriptsPlugin,
    unresolvedPlugin,
    checkPlugin,
  ];
  const output = { entryFileNames: 'worker-[hash].js', chunkFileNames: 'worker-chunk-[hash].js' };
  return {
    format: 'es',
    plugins: () => features.flatMap((it) => it(session)),
    rolldownOptions: { output },
  };
}

/** The bundler would go by the nearest tsconfig.json, and leave standard decorators as they are. */
function typescriptPlugins(session: () => Session): Plugin[] {
  const types: Plugin = {
    name: 'ngcast:worker-types',
    enforce: 'pre',
    transform: { filter: { id: SOURCE }, handler: (code, id) => withoutTypes(session(), code, id) },
  };
  return [types, jsxPlugin(session), leftDecoratorsPlugin(session, true)];
}

/**
 * A worker has imports, so it must be started as a module. `ng generate web-worker` writes no
 * `type`, and Angular adds it.
 */
export function workerTypePlugin(): Plugin {
  return {
    name: 'ngcast:worker-type',
    transform: {
      filter: { id: /\.([cm]?[jt]s|tsx)(\?|$)/, code: /\bnew\s+(Shared)?Worker\s*\(\s*new\s+URL\b/ },
      handler(code, id) {
        // In a bundle, a package's own worker may stay the classic script that it is.
        const isSource = TYPESCRIPT_FILE.test(withoutQuery(id));
        if (!isSource && this.environment.mode === 'build') return undefined;
        const found: [number, string][] = [];
        const visit = (node: ESTree.NewExpression): void => {
          const insertion = missingType(node, code);
          if (insertion) found.push(insertion);
        };
        new Visitor({ NewExpression: visit }).visit(parseAst(code));
        let changed = code;
        for (const [at, text] of found.toSorted((a, b) => b[0] - a[0])) {
          changed = changed.slice(0, at) + text + changed.slice(at);
        }
        // Each line stays where it is, so the source map holds.
        return { code: changed, map: null };
      },
    },
  };
}

/** Where to put what into `new Worker(new URL('./sum.worker', import.meta.url))`, if anything. */
function missingType(node: ESTree.NewExpression, code: string): [number, string] | undefined {
  const [url, options] = node.arguments;
  const isWorker = node.callee.type === 'Identifier' && /^(Shared)?Worker$/.test(node.callee.name);
  if (!isWorker || url?.type !== 'NewExpression') return undefined;
  if (!code.slice(url.start, url.end).includes('import.meta.url')) return undefined;
  if (!options) return [url.end, ', { type: "module" }'];
  if (options.type !== 'ObjectExpression') return undefined;
  const isType = (member: ESTree.ObjectPropertyKind): boolean =>
    member.type === 'Property' &&
    /^["']?type["']?$/.test(code.slice(member.key.start, member.key.end));
  return options.properties.some(isType) ? undefined : [options.start + 1, ' type: "module",'];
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
