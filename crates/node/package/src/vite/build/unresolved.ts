/**
 * An import that leads nowhere is an error, unless the code is ready for it to fail, as in
 * `import('optional').catch(() => {})`. Vite would refuse both, and only after the build is written.
 */

import type { Plugin } from 'vite';
import { withoutQuery } from '../../files.js';
import { callsOf } from '../code/guards.js';

/** The bundler leaves these to the browser by itself. */
const ADDRESS = /^(https?:|data:|\/\/)/;

export function unresolvedPlugin(): Plugin {
  /** By importer, what no plugin has resolved. Some are only a plugin's questions. */
  const unresolved = new Map<string, Set<string>>();
  return {
    name: 'ngcast:unresolved',
    apply: 'build',
    resolveId: {
      order: 'post',
      handler(specifier, importer, { kind }) {
        if (!importer || ADDRESS.test(specifier)) return undefined;
        if (kind === 'dynamic-import' || kind === 'require-call') {
          const caught = callsOf(specifier, withoutQuery(importer));
          // The bundler knows of these itself, and of the others in code that never runs.
          if (kind === 'require-call' && caught.includes(true)) return undefined;
          const isOptional = caught.length > 0 && !caught.includes(false);
          if (isOptional) return { id: specifier, external: 'absolute' };
        }
        unresolved.set(importer, (unresolved.get(importer) ?? new Set<string>()).add(specifier));
        return undefined;
      },
    },
    buildEnd(error) {
      const faults = [...unresolved].flatMap(([importer, specifiers]) => {
        const info = this.getModuleInfo(importer);
        const imported = info ? [...info.importedIds, ...info.dynamicallyImportedIds] : [];
        return [...specifiers]
          .filter((id) => imported.includes(id) && !this.getModuleInfo(id)?.code)
          .map((id) => `${importer} imports "${id}", which cannot be found`);
      });
      unresolved.clear();
      if (error || faults.length === 0) return;
      const help = 'Install it, or leave it to the browser with "externalDependencies"';
      this.error([...faults.toSorted(), help].join('\n'));
    },
  };
}
