/**
 * Vite bundles packages before a browser asks for them. One that it finds late costs a reload,
 * which fails a test, so its search must see every import that the compiled code will have.
 */

import { createRequire } from 'node:module';
import { isAbsolute } from 'node:path';
import { escapePath } from 'tinyglobby';
import type { DepOptimizationOptions, Rolldown } from 'vite';
import { TYPESCRIPT_FILE } from '../../files.js';
import { setupFiles } from '../../plan/specs.js';
import type { Session } from '../session.js';
import { setupPackages } from '../test/setup.js';
import { withStaticPlatform } from './bootstrap.js';
import { globsIn } from './globs.js';
import { TSX_FILE, withoutJsx } from './jsx.js';
import { LATER_SYNTAX, withoutLaterSyntax } from './later-syntax.js';
import { JAVASCRIPT_FILE, prepared } from './libraries.js';
import { plainScriptsPlugin } from './plain-scripts.js';
import { imports, polyfillsModule } from './polyfills.js';

const require = createRequire(import.meta.url);

export function preBundling(session: Session): DepOptimizationOptions {
  const { plan, lowersAsync } = session;
  const isTest = plan.task === 'test';
  /** The search reads only files, so the imports of generated modules go into the first that it reads. */
  let generated = (): string =>
    polyfillsModule(plan) + (isTest ? imports(setupPackages(session)) : '');
  const { version } = require('../../../package.json') as { version: string };
  const plugin: Rolldown.Plugin = {
    // The name is part of the key of Vite's cache.
    name: `ngcast:pre-bundling ${version} ${lowersAsync} ${plan.optimization.scripts}`,
    load: {
      filter: { id: [JAVASCRIPT_FILE, TYPESCRIPT_FILE] },
      async handler(id) {
        if (!TYPESCRIPT_FILE.test(id)) return prepared(session, id);
        if (!session.project.contains(id)) return undefined;
        const { output } = await session.project.emitForBundler(id);
        // Of a source with errors, the search reads what is written.
        if (!output) return undefined;
        let { code } = output;
        // Both may add imports.
        if (TSX_FILE.test(id)) ({ code } = await withoutJsx(session, code, id));
        if (LATER_SYNTAX.test(code)) ({ code } = await withoutLaterSyntax(session, code));
        code = generated() + withStaticPlatform(plan, code);
        generated = () => '';
        return { code, moduleType: 'js' };
      },
    },
  };
  // The search does not follow an import by absolute path. Vitest adds the specs.
  const files = [
    ...(isTest ? setupFiles(plan) : [plan.entry]),
    ...plan.polyfills.filter(isAbsolute),
  ];
  // A package such as Ionic imports its own files by computed paths.
  const plugins = [plugin, globsIn(JAVASCRIPT_FILE), plainScriptsPlugin()];
  return { entries: files.map(escapePath), rolldownOptions: { plugins } };
}
