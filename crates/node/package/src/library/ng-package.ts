/** The plan of a library that is configured for ng-packagr, with `ng-package.json` files. */

import { existsSync, statSync } from 'node:fs';
import { createRequire } from 'node:module';
import { posix } from 'node:path';
import { escapePath, globSync } from 'tinyglobby';
import { BuildError } from '../errors.js';
import { absolute, isWithin, readJson } from '../files.js';
import { IGNORED_ASSETS, type AssetRule } from '../plan/assets.js';
import type { AssetPattern } from '../plan/options.js';
import { realPath } from '../plan/output.js';
import { bundleName, checked, readManifest, type EntryPoint, type LibraryPlan } from './plan.js';

interface NgPackage {
  dest?: string;
  deleteDestPath?: boolean;
  keepLifecycleScripts?: boolean;
  allowedNonPeerDependencies?: string[];
  assets?: AssetPattern[];
  inlineStyleLanguage?: string;
  lib?: {
    entryFile?: string;
    flatModuleFile?: string;
    cssUrl?: string;
    styleIncludePaths?: string[];
    sass?: Record<string, string[]>;
  };
}

/** For each field: the name of its type, the words that it may be, or its own fields. */
interface Shape {
  [field: string]: string | string[] | Shape;
}

const SECONDARY: Shape = {
  $schema: 'string',
  lib: {
    entryFile: 'string',
    flatModuleFile: 'string',
    cssUrl: ['inline', 'none'],
    styleIncludePaths: 'list',
    sass: { fatalDeprecations: 'list', silenceDeprecations: 'list', futureDeprecations: 'list' },
  },
};

const PRIMARY: Shape = {
  ...SECONDARY,
  dest: 'string',
  deleteDestPath: 'boolean',
  keepLifecycleScripts: 'boolean',
  allowedNonPeerDependencies: 'list',
  assets: 'list',
  inlineStyleLanguage: ['css', 'less', 'sass', 'scss'],
};

/** The `ng-package.json` or `ng-package.js` of a folder. */
export function ngPackageIn(folder: string): string | undefined {
  return ['json', 'js'].map((ending) => `${folder}/ng-package.${ending}`).find(existsSync);
}

export function ngPackagePlan(file: string, tsconfig: string | undefined): LibraryPlan {
  const folder = realPath(posix.dirname(file));
  const config = readConfig(file, PRIMARY);
  const manifest = readManifest(folder);
  const destination = absolute(folder, config.dest ?? 'dist');
  const ignore = ['**/node_modules', ...ignoredBelow(folder, destination)];
  const others = globSync('*/**/ng-package.json', { cwd: folder, ignore }).toSorted();
  const entries = [
    entryPoint(manifest.name, folder, '', config),
    ...others.map((path) => {
      const own = readConfig(`${folder}/${path}`, SECONDARY);
      return entryPoint(manifest.name, folder, posix.dirname(path), own);
    }),
  ];
  const readmes = entries.map(({ subpath }) => posix.join(subpath, 'README.md'));
  const documents = ['LICENSE', ...readmes].filter((name) => existsSync(`${folder}/${name}`));
  return checked({
    style: 'ng-packagr',
    folder,
    workspace: folder,
    manifest,
    tsconfig,
    entries,
    destination,
    clean: config.deleteDestPath ?? true,
    assets: [...(config.assets ?? []), ...documents].map((asset) =>
      assetRule(asset, folder, destination),
    ),
    inlineStyleLanguage: config.inlineStyleLanguage ?? 'css',
    allowedDependencies: config.allowedNonPeerDependencies ?? [],
    keepsScripts: config.keepLifecycleScripts ?? false,
  });
}

function entryPoint(name: string, root: string, subpath: string, { lib }: NgPackage): EntryPoint {
  const specifier = posix.join(name, subpath);
  const file = absolute(root, subpath, lib?.entryFile ?? 'src/public_api.ts');
  if (!existsSync(file)) {
    throw new BuildError(`cannot find ${file}, the "lib.entryFile" of ${specifier}`);
  }
  const includePaths = (lib?.styleIncludePaths ?? []).map((path) => absolute(root, subpath, path));
  return {
    specifier,
    subpath,
    file,
    bundle: lib?.flatModuleFile || bundleName(specifier),
    styles: { includePaths, sass: lib?.sass ?? {}, inlinesUrls: lib?.cssUrl !== 'none' },
  };
}

function readConfig(path: string, shape: Shape): NgPackage {
  const config = path.endsWith('.js') ? loadScript(path) : readJson(path);
  refuseMisshapen(config, shape, path, '');
  return config as NgPackage;
}

function loadScript(path: string): unknown {
  const require = createRequire(path);
  // Under `--watch` it may have changed.
  delete require.cache[require.resolve(path)];
  const exported = require(path) as { default?: unknown };
  return exported.default ?? exported;
}

/** A misspelled field would otherwise count as absent. `prefix` is as in `lib.`. */
function refuseMisshapen(object: unknown, shape: Shape, path: string, prefix: string): void {
  if (typeof object !== 'object' || object === null || Array.isArray(object)) {
    throw new BuildError(`${path}: ${prefix.slice(0, -1) || 'the file'} must hold an object`);
  }
  for (const [name, value] of Object.entries(object)) {
    const expected = Object.hasOwn(shape, name) ? shape[name] : undefined;
    const refuse = (problem: string): never => {
      throw new BuildError(`${path}: "${prefix}${name}" ${problem}`);
    };
    if (expected === undefined) {
      refuse(`is not known here; the fields are ${Object.keys(shape).join(', ')}`);
    } else if (typeof expected === 'string') {
      const kind = Array.isArray(value) ? 'list' : typeof value;
      if (kind !== expected) refuse(`must be a ${expected}`);
    } else if (Array.isArray(expected)) {
      if (!expected.includes(value)) refuse(`must be one of ${expected.join(', ')}`);
    } else {
      refuseMisshapen(value, expected, path, `${prefix}${name}.`);
    }
  }
}

/** A string is a folder, a file or a pattern. Each keeps its place below the library's folder. */
function assetRule(asset: AssetPattern, folder: string, destination: string): AssetRule {
  const pattern = typeof asset === 'string' ? patternOf(asset, folder) : asset;
  if (typeof pattern.glob !== 'string' || typeof pattern.input !== 'string') {
    throw new BuildError(`the asset ${JSON.stringify(asset)} needs a "glob" and an "input"`);
  }
  const input = posix.join(folder, pattern.input, '.');
  const output = posix.join('.', pattern.output ?? '', '.');
  if (!isWithin(folder, input)) {
    throw new BuildError(`the asset ${pattern.input} lies outside the library's folder`);
  }
  if (isWithin('..', output)) {
    throw new BuildError(`the asset ${pattern.input} would be written outside the package`);
  }
  const { glob, followSymlinks = true } = pattern;
  const ignore = [...(pattern.ignore ?? []), ...IGNORED_ASSETS, ...ignoredBelow(input, destination)];
  return { glob, input, output, ignore, followSymlinks };
}

function patternOf(path: string, folder: string): Exclude<AssetPattern, string> {
  const found = statSync(posix.join(folder, path), { throwIfNoEntry: false });
  if (!found) return { glob: path, input: '.' };
  if (found.isDirectory()) return { glob: '**/*', input: path, output: path };
  const input = posix.dirname(path);
  return { glob: escapePath(posix.basename(path)), input, output: input };
}

/** The pattern that keeps a search from `folder` out of the last package. */
function ignoredBelow(folder: string, destination: string): string[] {
  const inner = posix.relative(folder, destination);
  return inner && isWithin(folder, destination) ? [`${escapePath(inner)}/**`] : [];
}
