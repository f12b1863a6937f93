/** The Vite configuration that stands for a plan. Whatever the user's own configuration sets wins. */

import { type ResolvedConfig, mergeConfig, type EnvironmentOptions, type UserConfig } from 'vite';
import { BuildError } from '../errors.js';
import type { Plan } from '../plan/plan.js';
import { servedBase } from '../plan/serve.js';
import { buildConfig } from './build/config.js';
import { serveConfig } from './serve/config.js';
import type { Session } from './session.js';
import { lessImportsPlugin } from './styles/less.js';
import { postcssConfig } from './styles/postcss.js';
import { testConfig } from './test/config.js';

export async function viteConfig(
  session: Session,
  user: UserConfig,
  { isPreview, viteVersion }: { isPreview?: boolean; viteVersion: string },
): Promise<UserConfig> {
  const { plan } = session;
  const byTask = { serve: serveConfig, build: buildConfig, test: testConfig }[plan.task];
  const byVersion = { ...sheetMaps(plan, user, viteVersion), ...noSecondCompilation(viteVersion) };
  const common = mergeConfig(commonConfig(session, user), byVersion);
  const config: UserConfig = mergeConfig(common, await byTask(plan, user));
  const ours = withoutOverridden(isPreview ? { ...config, base: servedBase(plan) } : config, user);
  return mergeConfig(ours, { css: { postcss: await postcssConfig(session, user) } });
}

/**
 * Vite merges what a plugin returns over the user's configuration, and joins arrays. What is `undefined` goes too, since
 * Vitest 3 takes that for a value.
 */
export function withoutOverridden<Config extends object>(ours: Config, theirs: object): Config {
  const isRecord = (value: unknown): value is object =>
    Object.getPrototypeOf(value ?? 0) === Object.prototype;
  const entries = Object.entries(ours).flatMap(
    ([key, value]: [string, unknown]): [string, unknown][] => {
      const given = (theirs as Record<string, unknown>)[key];
      if (value === undefined) return [];
      if (isRecord(value))
        return isRecord(given ?? {}) ? [[key, withoutOverridden(value, given ?? {})]] : [];
      return given === undefined || Array.isArray(value) ? [[key, value]] : [];
    },
  );
  return Object.fromEntries(entries) as Config;
}

function commonConfig({ plan, sass, sheetImports }: Session, user: UserConfig): UserConfig {
  const loadPaths = plan.styleIncludePaths;
  const scss = {
    loadPaths,
    quietDeps: true,
    sourceMapIncludeSources: true,
    ...sass.options,
    ...plan.sass,
  };
  const plugins = [lessImportsPlugin(sheetImports.files)];
  const less = { paths: loadPaths, rewriteUrls: 'all', plugins };
  return {
    publicDir: false,
    css: {
      // A name such as `admin.module.scss` means nothing to Angular.
      modules: false,
      preprocessorOptions: { scss, sass: scss, less },
    },
    resolve: {
      preserveSymlinks: plan.preserveSymlinks,
      extensions: user.resolve?.extensions
        ? undefined
        : ['.ts', '.tsx', '.mjs', '.js', '.cjs', '.mts', '.jsx', '.json'],
      // Angular looks for a plain CSS import in the include paths too, and this is the one that sheets rely on.
      alias: [
        {
          find: /^node_modules\//,
          replacement: `${plan.root.replaceAll('$', '$$$$')}/node_modules/`,
        },
      ],
    },
    define: {
      ...withEnvMembers(plan.define),
      ...(plan.optimization.scripts && { ngDevMode: 'false' }),
      ...(plan.task !== 'test' && {
        ngJitMode: String(plan.hasCompiler),
        ngI18nClosureMode: 'false',
        ngHmrMode: String(plan.task === 'serve'),
      }),
    },
    environments: plan.task === 'test' ? undefined : { client: clientEnvironment(plan) },
  };
}

/** Vite has an `import.meta.env` of its own, to which only single members can be added. */
function withEnvMembers({ 'import.meta.env': env, ...others }: Plan['define']): Plan['define'] {
  if (env === undefined) return others;
  try {
    const members = Object.entries(JSON.parse(env) as object);
    const defined = members.map(([name, it]) => [`import.meta.env.${name}`, JSON.stringify(it)]);
    return { ...Object.fromEntries(defined), ...others };
  } catch {
    throw new BuildError('in `define`, the value of `import.meta.env` must be a JSON object');
  }
}

/** Vitest may bring a Vite from before oxc, whose esbuild would lower the class fields once more. */
function noSecondCompilation(viteVersion: string): UserConfig {
  const exclude = [/\.([cm]?[jt]s|tsx)(\?|$)/];
  return Number.parseInt(viteVersion) < 8 ? { esbuild: { exclude } } : { oxc: { exclude } };
}

/** Despite its name, it holds for builds too. Vite 8.4 has moved it, and warns of the old place. */
function sheetMaps({ sourceMaps }: Plan, user: UserConfig, viteVersion: string): UserConfig {
  const [major = 0, minor = 0] = viteVersion.split('.').map(Number);
  const isMoved = major > 8 || (major === 8 && minor >= 4);
  const css = user.css?.devSourcemap ?? sourceMaps.styles;
  return isMoved ? { dev: { sourcemap: { css } } } : { css: { devSourcemap: css } };
}

/** Vite has no setting for this: it reads `new URL(path, import.meta.url)` as an import of a file. */
export function withoutViteSyntax({ plugins }: ResolvedConfig): void {
  const plugin = plugins.find(({ name }) => name === 'vite:asset-import-meta-url');
  if (plugin) plugin.applyToEnvironment = () => false;
}

function clientEnvironment({ conditions, define, optimization, task }: Plan): EnvironmentOptions {
  // Vite would take it from the mode and from the shell.
  const nodeEnv =
    define['process.env.NODE_ENV'] ?? (optimization.scripts ? '"production"' : '"development"');
  // Without these RxJS resolves to its larger ES5 build.
  const modern = ['es2020', 'es2015'];
  return {
    define: { ngServerMode: 'false', 'process.env.NODE_ENV': nodeEnv },
    // A build would put `{}` in the place of `process.env`, which many pages fill as they start.
    keepProcessEnv: task === 'build',
    resolve: {
      conditions: [...modern, 'browser', ...conditions],
      mainFields: [...modern, 'browser', 'module'],
    },
  };
}
