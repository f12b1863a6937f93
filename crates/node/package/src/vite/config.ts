/** The Vite configuration that stands for a workspace. Whatever the user's own configuration sets wins. */

import { posix } from 'node:path';
import { Features } from 'lightningcss';
import { defaultClientMainFields, mergeConfig, type EnvironmentOptions, type UserConfig } from 'vite';
import { configuredTarget } from './browsers.js';
import { PAGE_INPUT, POLYFILLS, globalEntries, polyfillsModule } from './entries.js';
import { isWithin } from './files.js';
import { LICENSES } from './licenses.js';
import { postcssPlugins } from './postcss.js';
import { serveConfig, servedBase } from './serve.js';
import { serverEnvironment } from './server.js';
import type { Session } from './session.js';
import { testConfig } from './vitest.js';
import type { Workspace } from './workspace.js';

export async function viteConfig(session: Session, user: UserConfig, isPreview: boolean): Promise<UserConfig> {
  const { workspace } = session;
  const byTask = { serve: serveConfig, build: buildConfig, test: testConfig }[workspace.task];
  const config: UserConfig = mergeConfig(commonConfig(session, user), await byTask(workspace, user));
  return withoutOverridden(isPreview ? { ...config, base: servedBase(workspace) } : config, user);
}

/**
 * Vite merges what a plugin returns over the user's configuration, and joins arrays. What is `undefined` goes too, since
 * Vitest 3 takes that for a value.
 */
function withoutOverridden<Config extends object>(ours: Config, theirs: object): Config {
  const isRecord = (value: unknown): value is object => Object.getPrototypeOf(value ?? 0) === Object.prototype;
  const entries = Object.entries(ours).flatMap(([key, value]: [string, unknown]): [string, unknown][] => {
    const given = (theirs as Record<string, unknown>)[key];
    if (value === undefined) return [];
    if (isRecord(value)) return isRecord(given ?? {}) ? [[key, withoutOverridden(value, given ?? {})]] : [];
    return given === undefined || Array.isArray(value) ? [[key, value]] : [];
  });
  return Object.fromEntries(entries) as Config;
}

function commonConfig({ workspace, sass }: Session, user: UserConfig): UserConfig {
  const { stylePreprocessorOptions, preserveSymlinks } = workspace.build;
  const loadPaths = workspace.styleIncludePaths;
  const scss = { loadPaths, quietDeps: true, ...sass.options, ...stylePreprocessorOptions?.sass };
  const plugins = user.css?.postcss ? [] : postcssPlugins(workspace);
  return {
    publicDir: false,
    css: {
      postcss: plugins.length > 0 ? { plugins } : undefined,
      preprocessorOptions: { scss, sass: scss, less: { paths: loadPaths } },
      // Like Angular's build, the minifier passes over old browser hacks and leaves `light-dark()` alone.
      lightningcss: { errorRecovery: true, exclude: Features.LightDark },
    },
    resolve: {
      preserveSymlinks,
      // Angular looks for a plain CSS import in the include paths too, and this is the one that sheets rely on.
      alias: [{ find: /^node_modules\//, replacement: `${workspace.root.replaceAll('$', '$$$$')}/node_modules/` }],
    },
    oxc: { exclude: [/\.[cm]?[jt]s(\?|$)/] },
    define: {
      ...workspace.build.define,
      ...(workspace.task === 'serve' && workspace.serve.define),
      ...(workspace.isOptimized && { ngDevMode: 'false' }),
      ...(workspace.task !== 'test' && {
        ngJitMode: 'false',
        ngI18nClosureMode: 'false',
        ngHmrMode: String(workspace.task === 'serve'),
      }),
    },
    environments: workspace.task === 'test' ? undefined : { client: clientEnvironment(workspace) },
  };
}

function clientEnvironment({ build, isOptimized }: Workspace): EnvironmentOptions {
  // Without these RxJS resolves to its larger ES5 build.
  const modern = ['es2020', 'es2015'];
  const { conditions = ['module', isOptimized ? 'production' : 'development'] } = build;
  return {
    define: { ngServerMode: 'false' },
    resolve: {
      conditions: [...modern, 'browser', ...conditions],
      mainFields: [...modern, ...defaultClientMainFields],
    },
  };
}

async function buildConfig(workspace: Workspace, user: UserConfig): Promise<UserConfig> {
  const {
    optimization = true,
    sourceMap = false,
    extractLicenses = true,
    deployUrl = '',
    server,
    watch,
    poll,
  } = workspace.build;
  const styles = typeof optimization === 'object' ? (optimization.styles ?? true) : optimization;
  const maps = typeof sourceMap === 'object' ? sourceMap : { scripts: sourceMap };
  const license = extractLicenses && user.build?.license === undefined ? { fileName: LICENSES } : undefined;
  return {
    // Vite has no relative base but this one. The page's tags get a relative `deployUrl` all the same.
    base: /^(\w+:)?\//.test(deployUrl) ? deployUrl : './',
    builder: server ? { sharedConfigBuild: true } : undefined,
    build: {
      ...outputFolder(workspace, user),
      target: user.build?.target === undefined ? await configuredTarget(workspace.projectRoot) : undefined,
      minify: workspace.isOptimized,
      cssMinify: typeof styles === 'object' ? styles.minify !== false : styles,
      sourcemap: maps.scripts !== false && (maps.hidden ? 'hidden' : true),
      assetsInlineLimit: 0,
      reportCompressedSize: false,
      modulePreload: workspace.index?.preloadInitial === false ? false : { polyfill: false },
      watch: watch ? { watcher: poll ? { usePolling: true, pollInterval: poll } : undefined } : undefined,
      rolldownOptions: {
        checks: { bundlerTimings: false },
        output: { sourcemapExcludeSources: maps.sourcesContent === false },
      },
    },
    environments: {
      client: { build: { license, rolldownOptions: clientBundles(workspace) } },
      ...(server && { ssr: serverEnvironment(workspace) }),
    },
  };
}

/** Whether a folder of the user's own choice may be emptied is for Vite to say. */
function outputFolder({ output, sourceRoot, root, build }: Workspace, user: UserConfig): UserConfig['build'] {
  if ([user, ...Object.values(user.environments ?? {})].some((own) => own.build?.outDir)) {
    return { outDir: output.browser, emptyOutDir: build.deleteOutputPath === false ? false : undefined };
  }
  const emptied = [output.browser, ...(build.server ? [output.server] : [])];
  const fatal = emptied.find((folder) => isWithin(folder, sourceRoot) || isWithin(folder, root));
  if (fatal) throw new Error(`"outputPath" leads to ${fatal}, which holds the application's sources`);
  return { outDir: output.browser, emptyOutDir: build.deleteOutputPath ?? true };
}

/** The files are named as Angular names them, since a back end's own page may refer to them. */
function clientBundles(workspace: Workspace): NonNullable<UserConfig['build']>['rolldownOptions'] {
  const hash = (kind: 'bundles' | 'media'): string => workspace.hashSuffix(kind, '[hash]');
  const separate = globalEntries(workspace, 'styles').filter(({ inject }) => !inject);
  const assetFileNames = ({ names: [name = ''] }: { names: string[] }): string => {
    if (separate.some(({ bundle }) => name === `${bundle}.css`)) return '[name].css';
    if (name === 'main.css') return `styles${hash('bundles')}.css`;
    return name.endsWith('.css')
      ? '[name]-[hash].css'
      : posix.join('.', workspace.output.media, `[name]${hash('media')}[extname]`);
  };
  return {
    input: {
      main: workspace.path(PAGE_INPUT),
      ...(polyfillsModule(workspace) !== '' && { polyfills: POLYFILLS }),
      ...Object.fromEntries(separate.map(({ bundle, path }) => [bundle, path])),
    },
    output: { entryFileNames: `[name]${hash('bundles')}.js`, chunkFileNames: '[name]-[hash].js', assetFileNames },
  };
}
