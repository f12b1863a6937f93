/** The package's package.json, and the small ones by which older tools find its entry points. */

import { posix } from 'node:path';
import { packageFile, readJson } from '../files.js';
import type { EntryPoint, LibraryPlan, Manifest } from './plan.js';

/** What the build has found out. */
export interface Built {
  isPartial: boolean;
  importsTslib: boolean;
  isWatched: boolean;
}

/** The fields that only the library's own repository reads. */
const LEFT_OUT = {
  exports: ['devDependencies', 'workspaces'],
  'ng-packagr':
    'devDependencies workspaces ngPackage stylelint prettier browserslist jest husky'.split(' '),
};

const REFUSE_TO_PUBLISH =
  `node --eval "console.error('This package was compiled in full mode, for one version of ` +
  `Angular. Build it with compilationMode partial before you publish it.'); process.exit(1)"`;

/** From the name of each file in the package to its text. */
export function manifestFiles(plan: LibraryPlan, built: Built): Map<string, string> {
  const files = new Map<string, string>();
  const nested = plan.entries.slice(1).map((entry) => {
    const [module, typings] = bundlesOf(entry).map((file) => posix.relative(entry.subpath, file));
    const name = `${entry.subpath}/package.json`;
    files.set(name, json({ module, typings, ...(plan.style === 'exports' && { types: typings }) }));
    return plan.style === 'exports' ? `/${name}` : name;
  });
  if (nested.length > 0) {
    const comment = "# Nested package.json's are only needed for development.";
    files.set('.npmignore', [comment, ...nested].join('\n'));
  }
  return files.set('package.json', json(publishedManifest(plan, built)));
}

function json(value: object): string {
  return `${JSON.stringify(value, undefined, 2)}\n`;
}

function bundlesOf({ bundle }: EntryPoint): [code: string, types: string] {
  return [`./fesm2022/${bundle}.mjs`, `./types/${bundle}.d.ts`];
}

function publishedManifest(plan: LibraryPlan, built: Built): Manifest {
  const manifest = structuredClone(plan.manifest);
  for (const field of LEFT_OUT[plan.style]) delete manifest[field];
  const [code, types] = bundlesOf(plan.entries[0] as EntryPoint);
  const leads =
    plan.style === 'exports'
      ? { type: 'module', main: code, module: code, typings: types, types }
      : { type: manifest['type'] ?? 'module', module: code.slice(2), typings: types.slice(2) };
  Object.assign(manifest, leads, { exports: publishedExports(plan) });
  manifest['sideEffects'] ??= false;
  // Caches tell the builds of a package apart by its version.
  if (built.isWatched) manifest['version'] = `0.0.0-watch+${Date.now()}`;
  if (plan.style === 'ng-packagr' || built.importsTslib) dependOnTslib(manifest, plan);
  if (!plan.keepsScripts) delete manifest.scripts;
  if (!built.isPartial) {
    manifest.scripts = { ...manifest.scripts, prepublishOnly: REFUSE_TO_PUBLISH };
  }
  return manifest;
}

function dependOnTslib(manifest: Manifest, { folder, style }: LibraryPlan): void {
  const angular = packageFile(folder, '@angular/core/package.json');
  const usual = angular && (readJson(angular) as Manifest).dependencies?.['tslib'];
  let range = manifest.dependencies?.['tslib'] ?? usual;
  if (style === 'ng-packagr' && manifest.peerDependencies?.['tslib']) {
    range = manifest.peerDependencies['tslib'];
    delete manifest.peerDependencies['tslib'];
  }
  if (range) manifest.dependencies = { ...manifest.dependencies, tslib: range };
}

/** The author's own subpaths and conditions stay, such as those that lead to themes. */
function publishedExports({ manifest, entries }: LibraryPlan): Record<string, unknown> {
  const written = asObject(manifest.exports);
  const hasSubpaths = Object.keys(written).some((key) => key.startsWith('.'));
  const exports: Record<string, unknown> = hasSubpaths ? { ...written } : { '.': written };
  exports['./package.json'] = { default: './package.json' };
  for (const entry of entries) {
    const key = entry.subpath ? `./${entry.subpath}` : '.';
    const [code, types] = bundlesOf(entry);
    const conditions = { ...asObject(exports[key]) };
    delete conditions['types'];
    delete conditions['default'];
    // The first condition that holds wins, so `types` is the first and `default` the last.
    exports[key] = { types, ...conditions, default: code };
  }
  return exports;
}

function asObject(value: unknown): Record<string, unknown> {
  return value instanceof Object && !Array.isArray(value) ? (value as Record<string, unknown>) : {};
}
