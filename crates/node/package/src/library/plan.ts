/**
 * What to package, whichever configuration asked for it. Every path in it is absolute and has
 * forward slashes.
 */

import { BuildError } from '../errors.js';
import { readJson } from '../files.js';
import type { AssetRule } from '../plan/assets.js';

export interface LibraryPlan {
  /** Whose configuration it is. ng-packagr and `@angular/build:library` differ in small ways. */
  style: 'ng-packagr' | 'exports';
  /** The folder of the library's package.json. */
  folder: string;
  /** The folder above it in which PostCSS may be configured too. */
  workspace: string;
  manifest: Manifest;
  /** Without one, ng-packagr's default holds. */
  tsconfig: string | undefined;
  /** The primary one is the first. */
  entries: EntryPoint[];
  destination: string;
  /** Whether what the destination holds besides the package is deleted. */
  clean: boolean;
  assets: AssetRule[];
  inlineStyleLanguage: string;
  /** Regular expressions for the names that `dependencies` may have. */
  allowedDependencies: string[];
  keepsScripts: boolean;
  /** These take the place of the tsconfig's. */
  compilationMode?: string;
  declarationMap?: boolean;
  preserveSymlinks?: boolean;
}

export interface EntryPoint {
  /** What users import, such as `@shop/ui/button`. */
  specifier: string;
  /** The part after the package's name, such as `button`. That of the primary one is empty. */
  subpath: string;
  file: string;
  /** The name of its bundles, such as `shop-ui-button`. */
  bundle: string;
  styles: StyleOptions;
}

export interface StyleOptions {
  includePaths: string[];
  /** The deprecations of Sass that are fatal, silenced or asked for early. */
  sass: Record<string, string[]>;
  /** Whether the file of each `url()` is embedded. */
  inlinesUrls: boolean;
}

export interface Manifest {
  name: string;
  dependencies?: Record<string, string>;
  optionalDependencies?: Record<string, string>;
  peerDependencies?: Record<string, string>;
  scripts?: Record<string, string>;
  exports?: unknown;
  [field: string]: unknown;
}

export function readManifest(folder: string): Manifest {
  const path = `${folder}/package.json`;
  const manifest = readJson(path) as Partial<Manifest> | null;
  if (typeof manifest?.name !== 'string' || manifest.name === '') {
    throw new BuildError(`${path} needs a "name"`);
  }
  return manifest as Manifest;
}

/** `@shop/ui/button` gives `shop-ui-button`. */
export function bundleName(specifier: string): string {
  return specifier.replace(/^@/, '').replaceAll('/', '-');
}

/** Returns the plan, unless it is one that cannot give a sound package. */
export function checked(plan: LibraryPlan): LibraryPlan {
  const bundles = new Map<string, string>();
  for (const { specifier, bundle } of plan.entries) {
    if (/[\\/]/.test(bundle)) {
      throw new BuildError(`the bundle of ${specifier} cannot be named "${bundle}"`);
    }
    // Most file systems take two names that differ in case for one.
    const other = bundles.get(bundle.toLowerCase());
    if (other) {
      throw new BuildError(`${other} and ${specifier} would both be bundled as ${bundle}.mjs`);
    }
    bundles.set(bundle.toLowerCase(), specifier);
  }
  refuseDependencies(plan);
  return plan;
}

/** A second copy of Angular, or of a library built on it, would break the application. */
function refuseDependencies({ manifest, allowedDependencies, style, folder }: LibraryPlan): void {
  const allowed = ['^tslib$', ...allowedDependencies].map((pattern) => {
    try {
      return new RegExp(pattern);
    } catch {
      throw new BuildError(`"${pattern}" in "allowedNonPeerDependencies" is no regular expression`);
    }
  });
  const listed = {
    ...manifest.dependencies,
    ...(style === 'exports' && manifest.optionalDependencies),
  };
  const refused = Object.keys(listed).filter((name) => !allowed.some((it) => it.test(name)));
  if (refused.length > 0) {
    throw new BuildError(
      `${folder}/package.json depends on ${refused.join(', ')}, which is not allowed; ` +
        'move each to "peerDependencies", or list it in "allowedNonPeerDependencies"',
    );
  }
}
