/** The bundles of the global `scripts`. */

import { statSync } from 'node:fs';
import { transform } from 'esbuild';
import { readText } from '../files.js';
import type { GlobalBundle } from '../plan/globals.js';
import type { Plan } from '../plan/plan.js';
import { addGlobalBundle } from './globals.js';
import type { Output } from './output.js';

/** Global scripts are classic scripts: a bundle is its files, one after the other. */
export function joinedScripts({ files }: GlobalBundle): string {
  return files
    .map((path) => readText(path).replace(/^\/\/# sourceMappingURL=.*/gm, ''))
    .join('\n;\n');
}

export async function addScripts({ sites, warnings }: Output, plan: Plan): Promise<void> {
  for (const bundle of plan.scripts) {
    const result = await transform(joinedScripts(bundle), {
      sourcefile: `${bundle.name}.js`,
      target: plan.browsers,
      define: plan.define,
      minify: plan.optimization.scripts,
      // A script that is no package has its licence nowhere else.
      legalComments: 'inline',
      sourcemap: plan.sourceMaps.scripts && 'external',
      sourcesContent: plan.sourceMaps.sourcesContent,
    });
    warnings.push(...result.warnings.map(({ text }) => `${bundle.name}.js: ${text}`));
    const sources = new Map(bundle.files.map((path) => [path, statSync(path).size]));
    const made = { kind: 'script', text: result.code, map: result.map, sources } as const;
    for (const { browser } of sites) addGlobalBundle(browser, bundle, made, plan);
  }
}
