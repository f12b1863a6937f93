/** The bundles of the global `scripts`. */

import { hash } from 'node:crypto';
import { minifySync } from 'vite';
import { globalEntries } from './entries.js';
import { readText } from './files.js';
import type { Workspace } from './workspace.js';

interface ScriptBundle {
  name: string;
  fileName: string;
  inject: boolean;
  code: string;
}

/** Global scripts are classic scripts: each bundle is its files, one after the other. */
export function scriptBundles(workspace: Workspace): ScriptBundle[] {
  const bundles = Map.groupBy(globalEntries(workspace, 'scripts'), ({ bundle }) => bundle);
  return [...bundles].map(([bundle, files]) => {
    const joined = files.map(({ path }) => readText(path).replace(/^\/\/# sourceMappingURL=.*/gm, '')).join('\n;\n');
    const code = workspace.isOptimized ? minified(`${bundle}.js`, joined) : joined;
    const inject = files.some((file) => file.inject);
    const suffix = inject ? workspace.hashSuffix('bundles', hash('sha256', code).slice(0, 8)) : '';
    return { name: bundle, fileName: `${bundle}${suffix}.js`, inject, code };
  });
}

/** The last result for each bundle: its file, the page and the budgets all ask for it. */
const lastMinified = new Map<string, { script: string; code: string }>();

function minified(name: string, script: string): string {
  const last = lastMinified.get(name);
  if (last?.script === script) return last.code;
  const { code, errors } = minifySync(name, script, { module: false });
  if (errors[0]) throw new Error(`cannot read the global scripts of ${name}: ${errors[0].message}`);
  lastMinified.set(name, { script, code });
  return code;
}
