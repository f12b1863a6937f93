/**
 * The plan of a library that is configured for `@angular/build:library`: by the builder's options,
 * and with its entry points in the `exports` of its package.json.
 */

import { BuildError } from '../errors.js';
import { isWithin } from '../files.js';
import { binding } from '../native.js';
import { assetPatterns } from '../plan/assets.js';
import type { BuildOptions } from '../plan/options.js';
import type { Place } from '../plan/plan.js';
import { bundleName, checked, readManifest, type LibraryPlan } from './plan.js';

type SharedOptions =
  | 'tsConfig'
  | 'assets'
  | 'inlineStyleLanguage'
  | 'stylePreprocessorOptions'
  | 'deleteOutputPath'
  | 'preserveSymlinks';

export interface ExportsOptions extends Pick<BuildOptions, SharedOptions> {
  outputPath?: string;
  declarationMap?: boolean;
  compilationMode?: 'partial' | 'full';
  allowedNonPeerDependencies?: string[];
  keepLifecycleScripts?: boolean;
}

export function exportsPlan(place: Place, options: ExportsOptions): LibraryPlan {
  const { path, projectRoot: folder } = place;
  const manifest = readManifest(folder);
  const { includePaths = [], sass = {} } = options.stylePreprocessorOptions ?? {};
  const styles = { includePaths: includePaths.map((it) => path(it)), sass, inlinesUrls: true };
  const entries = binding()
    .exportedEntryPoints(folder)
    .map(({ specifier, file }) => {
      const subpath = specifier.slice(manifest.name.length + 1);
      if (subpath.split('/').includes('..') || !isWithin(folder, file)) {
        throw new BuildError(`the entry point ${specifier} leads out of ${folder}`);
      }
      return { specifier, subpath, file, bundle: bundleName(specifier).toLowerCase(), styles };
    })
    .toSorted((one, other) => (one.subpath < other.subpath ? -1 : 1));
  if (entries[0]?.subpath !== '') {
    throw new BuildError(
      `${folder} has no ng-package.json, and its package.json names no entry point; ` +
        'add one such as "exports": { ".": "./src/public-api.ts" }',
    );
  }
  const documents = ['LICENSE*', 'README.md'].map((glob) => ({ glob, input: folder }));
  return checked({
    style: 'exports',
    folder,
    workspace: place.root,
    manifest,
    tsconfig: path(options.tsConfig ?? `${folder}/tsconfig.lib.json`),
    entries,
    destination: path(options.outputPath ?? `dist/${place.name}`),
    clean: options.deleteOutputPath ?? true,
    assets: assetPatterns(place, [...documents, ...(options.assets ?? [])]),
    inlineStyleLanguage: options.inlineStyleLanguage ?? 'css',
    allowedDependencies: options.allowedNonPeerDependencies ?? [],
    keepsScripts: options.keepLifecycleScripts ?? false,
    compilationMode: options.compilationMode,
    declarationMap: options.declarationMap,
    preserveSymlinks: options.preserveSymlinks,
  });
}
