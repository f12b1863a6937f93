/** The Vite configuration of a build. */

import { posix } from 'node:path';
import type { BuildEnvironmentOptions, UserConfig } from 'vite';
import type { Plan } from '../../plan/plan.js';
import { POLYFILLS, polyfillsModule } from '../code/polyfills.js';
import { serverEnvironment } from '../ssr/bundle.js';
import { GLOBAL_STYLES } from '../styles/global.js';

export function buildConfig(plan: Plan): UserConfig {
  const { deployUrl, optimization, output, server, sourceMaps, watch } = plan;
  const polling = watch?.poll ? { usePolling: true, pollInterval: watch.poll } : undefined;
  const media = posix.join(
    '.',
    output.media,
    `[name]${output.hashesMedia ? '-[hash]' : ''}[extname]`,
  );
  const assetFileNames = ({ names: [name = ''] }: { names: string[] }): string =>
    name.endsWith('.css') ? '[name]-[hash].css' : media;
  return {
    // Vite has no relative base but this one. The page's tags get a relative `deployUrl` all the same.
    base: /^(\w+:)?\//.test(deployUrl) ? deployUrl : './',
    builder: server ? { sharedConfigBuild: true } : undefined,
    build: {
      outDir: output.browser,
      target: plan.browsers,
      minify: optimization.scripts,
      cssMinify: optimization.styles && 'esbuild',
      sourcemap: sourceMaps.scripts && (sourceMaps.hidden ? 'hidden' : true),
      assetsInlineLimit: 0,
      reportCompressedSize: false,
      chunkSizeWarningLimit: Infinity,
      modulePreload: false,
      dynamicImportVarsOptions: { exclude: [/^/] },
      watch: watch && { watcher: polling },
      rolldownOptions: {
        // Later versions call the first `bundlerTimings`, which earlier ones warn of.
        checks: { pluginTimings: false, ineffectiveDynamicImport: false },
        treeshake: { manualPureFunctions: ['forwardRef'] },
        output: {
          assetFileNames,
          // As in Angular's bundles, a name in a cycle of imports is `undefined` until it is set.
          topLevelVar: true,
          comments: { legal: !output.extractLicenses },
          sourcemapExcludeSources: !sourceMaps.sourcesContent,
          // The way up to `/@ngcast/polyfills` would depend on where the workspace lies.
          sourcemapPathTransform: (source) => source.replace(/^(\.\.[\\/])+(?=@ngcast)/, ''),
        },
      },
    },
    environments: {
      client: { build: { rolldownOptions: browserBundles(plan) } },
      ...(server && { ssr: serverEnvironment(plan, server) }),
    },
  };
}

/** The files are named as Angular names them, since a back end's own page may refer to them. */
function browserBundles(plan: Plan): BuildEnvironmentOptions['rolldownOptions'] {
  const { hashesBundles, namedChunks } = plan.output;
  return {
    // What the entry exports may be used by a page that loads it as a module.
    preserveEntrySignatures: 'allow-extension',
    input: {
      main: plan.entry,
      ...(polyfillsModule(plan) !== '' && { polyfills: POLYFILLS }),
      ...(plan.styles.length > 0 && { styles: GLOBAL_STYLES }),
    },
    output: {
      entryFileNames: hashesBundles ? '[name]-[hash].js' : '[name].js',
      chunkFileNames: namedChunks ? '[name]-[hash].js' : 'chunk-[hash].js',
    },
  };
}
