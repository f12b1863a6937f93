/** The Vite configuration that stands for a workspace. Whatever the user's own configuration sets wins. */

import { Features } from 'lightningcss';
import { defaultClientConditions, defaultClientMainFields, type EnvironmentOptions, type UserConfig } from 'vite';
import { PAGE_INPUT, POLYFILLS, globalEntries, polyfillsModule } from './entries.js';
import { readProxy } from './proxy.js';
import { serverEnvironment } from './server.js';
import { testConfig } from './vitest.js';
import type { Workspace } from './workspace.js';

export async function viteConfig(workspace: Workspace, user: UserConfig, isPreview: boolean): Promise<UserConfig> {
  const byTask = { serve: serveConfig, build: buildConfig, test: testConfig }[workspace.task];
  const config = { ...commonConfig(workspace), ...(await byTask(workspace, user)) };
  return withoutOverridden(isPreview ? { ...config, base: servedBase(workspace) } : config, user);
}

/** Vite merges what a plugin returns over the user's configuration, and joins arrays. */
function withoutOverridden<Config extends object>(ours: Config, theirs: object): Config {
  const isRecord = (value: unknown): value is object => Object.getPrototypeOf(value ?? 0) === Object.prototype;
  const entries = Object.entries(ours).flatMap(([key, value]: [string, unknown]): [string, unknown][] => {
    const given = (theirs as Record<string, unknown>)[key];
    if (given === undefined || Array.isArray(value)) return [[key, value]];
    return isRecord(value) && isRecord(given) ? [[key, withoutOverridden(value, given)]] : [];
  });
  return Object.fromEntries(entries) as Config;
}

function commonConfig(workspace: Workspace): UserConfig {
  const { stylePreprocessorOptions: { includePaths = [], sass } = {}, preserveSymlinks } = workspace.build;
  const loadPaths = includePaths.map((path) => workspace.path(path));
  const scss = { loadPaths, quietDeps: true, ...sass };
  return {
    publicDir: false,
    css: {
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
      ...(workspace.isOptimized && { ngDevMode: 'false' }),
      ...(workspace.task !== 'test' && {
        ngJitMode: 'false',
        ngI18nClosureMode: 'false',
        ngHmrMode: String(workspace.task === 'serve'),
      }),
    },
  };
}

function clientEnvironment({ build }: Workspace): EnvironmentOptions {
  // Without these RxJS resolves to its larger ES5 build.
  const modern = ['es2020', 'es2015'];
  return {
    define: { ngServerMode: 'false' },
    resolve: {
      conditions: [...modern, ...(build.conditions ? ['browser', ...build.conditions] : defaultClientConditions)],
      mainFields: [...modern, ...defaultClientMainFields],
    },
  };
}

function servedBase({ build: { baseHref } }: Workspace): string {
  return baseHref?.startsWith('/') ? baseHref : '/';
}

async function serveConfig(workspace: Workspace): Promise<UserConfig> {
  const { proxyConfig, port, headers } = workspace.serve;
  return {
    base: servedBase(workspace),
    server: { port, headers, proxy: proxyConfig ? await readProxy(workspace.path(proxyConfig)) : undefined },
    optimizeDeps: { exclude: workspace.build.externalDependencies },
    environments: { client: clientEnvironment(workspace) },
  };
}

function buildConfig(workspace: Workspace): UserConfig {
  const { optimization = true, sourceMap = false, deployUrl, externalDependencies, server } = workspace.build;
  const styles = typeof optimization === 'object' ? (optimization.styles ?? true) : optimization;
  const maps = typeof sourceMap === 'object' ? sourceMap : { scripts: sourceMap };
  return {
    base: deployUrl ?? './',
    builder: server ? { sharedConfigBuild: true } : undefined,
    build: {
      outDir: workspace.output.browser,
      minify: workspace.isOptimized,
      cssMinify: typeof styles === 'object' ? styles.minify !== false : styles,
      sourcemap: maps.scripts !== false && (maps.hidden ? 'hidden' : true),
      assetsInlineLimit: 0,
      reportCompressedSize: false,
      modulePreload: { polyfill: false },
      rolldownOptions: { external: externalDependencies, checks: { bundlerTimings: false } },
    },
    environments: {
      client: { ...clientEnvironment(workspace), build: { rolldownOptions: clientBundles(workspace) } },
      ...(server && { ssr: serverEnvironment(workspace) }),
    },
  };
}

/** The files are named as Angular names them, since a back end's own page may refer to them. */
function clientBundles(workspace: Workspace): NonNullable<UserConfig['build']>['rolldownOptions'] {
  const { outputHashing = 'none' } = workspace.build;
  const hash = (kind: string): string => (outputHashing === 'all' || outputHashing === kind ? '-[hash]' : '');
  const separate = globalEntries(workspace, 'styles').filter(({ inject }) => !inject);
  const assetFileNames = ({ names: [name = ''] }: { names: string[] }): string => {
    if (separate.some(({ bundle }) => name === `${bundle}.css`)) return '[name].css';
    if (name === 'main.css') return `styles${hash('bundles')}.css`;
    return name.endsWith('.css') ? '[name]-[hash].css' : `${workspace.output.media}/[name]${hash('media')}[extname]`;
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

/** The options whose effect the build would silently lack. */
export function unsupportedOptions(workspace: Workspace): string[] {
  const { serviceWorker, prerender, appShell, subresourceIntegrity, loader, security, outputMode } = workspace.build;
  const forBuild = { serviceWorker, prerender, appShell, subresourceIntegrity, security: security?.autoCsp };
  const options = { loader, ...(workspace.task === 'build' && { ...forBuild, outputMode: outputMode === 'static' }) };
  return Object.entries(options).flatMap(([name, value]) => (value ? [name] : []));
}
