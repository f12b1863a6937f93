/** The PostCSS plugins that Angular's builders would run. */

import { existsSync } from 'node:fs';
import { createRequire } from 'node:module';
import type { AcceptedPlugin as PostcssPlugin } from 'postcss';
import { packageFile, readJson } from '../files.js';
import type { Place } from '../plan/plan.js';

type Folders = Pick<Place, 'projectRoot' | 'root'>;
type Creator = (options: unknown) => PostcssPlugin;
type Listed = Record<string, unknown> | (string | [string, unknown])[];

/** There are none if the project has neither a JSON configuration nor one of Tailwind 3. */
export function postcssPlugins(plan: Folders): PostcssPlugin[] {
  const find = (names: string[]): string | undefined =>
    [plan.projectRoot, plan.root]
      .flatMap((root) => names.map((name) => `${root}/${name}`))
      .find(existsSync);
  const json = find(['postcss.config.json', '.postcssrc.json']);
  const listed = json ? listedPlugins(json) : [];
  if (listed.length > 0) return listed;
  const config = find(
    ['js', 'cjs', 'mjs', 'ts'].map((extension) => `tailwind.config.${extension}`),
  );
  return config && hasTailwind3(plan) ? [created(config, 'tailwindcss', { config })] : [];
}

/** From version 4 on the package is no PostCSS plugin, and another package or a Vite plugin runs it. */
function hasTailwind3(plan: Folders): boolean {
  const manifest = packageFile(plan.projectRoot, 'tailwindcss/package.json');
  return (
    manifest !== undefined &&
    Number.parseInt((readJson(manifest) as { version: string }).version) < 4
  );
}

function listedPlugins(path: string): PostcssPlugin[] {
  const { plugins = [] } = readJson(path) as { plugins?: Listed };
  const entries = Array.isArray(plugins)
    ? plugins
    : Object.entries(plugins).filter(([, options]) => options);
  return entries.map((entry) =>
    typeof entry === 'string' ? created(path, entry) : created(path, ...entry),
  );
}

function created(from: string, name: string, options?: unknown): PostcssPlugin {
  const loaded = createRequire(from)(name) as Creator | { default: Creator };
  // It would minify by its own list of browsers, because Vite sets NODE_ENV where Angular does not.
  const given = name === '@tailwindcss/postcss' ? { optimize: false, ...Object(options) } : options;
  return (typeof loaded === 'function' ? loaded : loaded.default)(given);
}
