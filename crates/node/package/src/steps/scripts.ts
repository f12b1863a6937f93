/** The bundles of the global `scripts`. */

import { transform } from 'esbuild';
import { readText } from '../files.js';
import type { GlobalBundle } from '../plan/globals.js';
import type { Plan } from '../plan/plan.js';
import { globalFileName } from './names.js';
import type { Output } from './output.js';

/** Global scripts are classic scripts: a bundle is its files, one after the other. */
export function joinedScripts({ files }: GlobalBundle): string {
  return files
    .map((path) => readText(path).replace(/^\/\/# sourceMappingURL=.*/gm, ''))
    .join('\n;\n');
}

export async function addScripts({ sites }: Output, plan: Plan): Promise<void> {
  for (const bundle of plan.scripts) {
    const { name, inject, files } = bundle;
    const joined = joinedScripts(bundle);
    const options = { minify: true, sourcefile: `${name}.js`, legalComments: 'inline' } as const;
    const code = plan.optimization.scripts ? (await transform(joined, options)).code : joined;
    const file = globalFileName(plan, bundle, '.js', code);
    const sources = new Map(files.map((path) => [path, Buffer.byteLength(readText(path))]));
    for (const { browser } of sites) {
      browser.files.set(file, code);
      const links = { imports: [], dynamicImports: [] };
      browser.chunks.push({ kind: 'script', file, name, isEntry: inject, sources, ...links });
    }
  }
}
