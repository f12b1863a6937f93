/** The PostCSS plugins that Angular's build would run. Vite's own search knows only one of the places where they are. */

import { existsSync } from 'node:fs';
import { createRequire } from 'node:module';
import type { CSSOptions, UserConfig } from 'vite';
import { readJson } from '../../files.js';
import type { Plan } from '../../plan/plan.js';
import type { Session } from '../session.js';
import { urlsPlugin } from './urls.js';

type PostcssPlugin = NonNullable<
  Exclude<CSSOptions['postcss'], string | undefined>['plugins']
>[number];
type Creator = (options: unknown) => PostcssPlugin;
type Listed = Record<string, unknown> | (string | [string, unknown])[];

/** Vite joins this with the user's own object. In place of a path it must hold what that leads to. */
export async function postcssConfig(
  session: Session,
  user: UserConfig,
): Promise<CSSOptions['postcss']> {
  const own = user.css?.postcss;
  if (typeof own !== 'string') {
    return { plugins: [...(own ? [] : postcssPlugins(session.plan)), urlsPlugin(session)] };
  }
  const { default: load } = await import('postcss-load-config');
  const { options, plugins } = await load({}, session.plan.path(own));
  return { ...options, plugins: [...plugins, urlsPlugin(session)] };
}

/** There are none if the project has neither a JSON configuration nor one of Tailwind 3. */
function postcssPlugins(plan: Plan): PostcssPlugin[] {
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
function hasTailwind3(plan: Plan): boolean {
  const manifest = plan.packageFile('tailwindcss/package.json');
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
  return (typeof loaded === 'function' ? loaded : loaded.default)(options);
}
