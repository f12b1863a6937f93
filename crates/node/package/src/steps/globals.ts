/** Adds a bundle of the global `styles` or `scripts` to a site. */

import type { GlobalBundle } from '../plan/globals.js';
import type { Plan } from '../plan/plan.js';
import { hashSuffix } from '../styles/media.js';
import type { Bundle, Chunk } from './output.js';

interface Made extends Pick<Chunk, 'sources'> {
  kind: 'style' | 'script';
  text: string;
  map: string | undefined;
}

export function addGlobalBundle(
  { files, chunks }: Bundle,
  { name, inject }: GlobalBundle,
  { kind, text, map, sources }: Made,
  plan: Plan,
): void {
  // A bundle that the page does not load is asked for by its name, which therefore has no hash.
  const suffix = inject && plan.output.hashesBundles ? hashSuffix(text) : '';
  const file = `${name}${suffix}.${kind === 'style' ? 'css' : 'js'}`;
  const link = `# sourceMappingURL=${file}.map`;
  const comment = kind === 'style' ? `/*${link} */\n` : `//${link}\n`;
  files.set(file, map && !plan.sourceMaps.hidden ? text + comment : text);
  if (map) files.set(`${file}.map`, map);
  chunks.push({ kind, file, name, isEntry: inject, imports: [], dynamicImports: [], sources });
}
