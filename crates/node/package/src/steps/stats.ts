/** `statsJson`: what each file is made of, in the format of esbuild's metafile, which analysers read. */

import { posix } from 'node:path';
import type { Metafile } from 'esbuild';
import type { Plan } from '../plan/plan.js';
import { sizeOf, type Bundle, type Output } from './output.js';

export function addStats({ sites: [site], baseFiles }: Output, plan: Plan): void {
  if (!plan.output.statsJson || !site) return;
  const stats = (bundle: Bundle): string => JSON.stringify(metafile(bundle, plan.root), null, 2);
  // Angular has written either name, by its version.
  for (const name of ['stats.json', 'browser-stats.json']) baseFiles.set(name, stats(site.browser));
  if (site.server) baseFiles.set('server-stats.json', stats(site.server));
}

function metafile({ files, chunks }: Bundle, root: string): Metafile {
  const named = (id: string): string =>
    id.startsWith('\0') || id.startsWith('/@') ? id.slice(1) : posix.relative(root, id);
  const result: Metafile = { inputs: {}, outputs: {} };
  for (const chunk of chunks) {
    const bytes = sizeOf(files.get(chunk.file));
    // What a source adds after minifying is not known, so each gets its share of the file.
    const total = [...chunk.sources.values()].reduce((sum, size) => sum + size, 0) || 1;
    const inputs: Metafile['outputs'][string]['inputs'] = {};
    for (const [id, size] of chunk.sources) {
      result.inputs[named(id)] = { bytes: size, imports: [] };
      inputs[named(id)] = { bytesInOutput: Math.round((size * bytes) / total) };
    }
    const imports = [
      ...chunk.imports.map((path) => ({ path, kind: 'import-statement' as const })),
      ...chunk.dynamicImports.map((path) => ({ path, kind: 'dynamic-import' as const })),
    ];
    const entryPoint = chunk.facade && named(chunk.facade);
    result.outputs[chunk.file] = { bytes, inputs, imports, exports: [], entryPoint };
  }
  return result;
}
