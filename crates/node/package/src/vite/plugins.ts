/** The Vite plugins that carry out a plan. Both doors lead here. */

import {
  mergeConfig,
  type ConfigEnv,
  type Plugin,
  type ResolvedConfig,
  type UserConfig,
} from 'vite';
import type { Plan } from '../plan/plan.js';
import { differences } from '../plan/refusals.js';
import { replacesInPlace } from '../plan/serve.js';
import { checkPlugin } from './build/check.js';
import { commonJsPlugin } from './build/commonjs.js';
import { finishPlugin } from './build/finish.js';
import { ownPagePlugin } from './build/own-page.js';
import { unresolvedPlugin } from './build/unresolved.js';
import { vendorMapsPlugin } from './build/vendor-maps.js';
import { watchPlugin } from './build/watch.js';
import { asyncRunnerPlugin } from './code/async-runner.js';
import { localCommonJsPlugin } from './code/commonjs.js';
import { externalsPlugin } from './code/externals.js';
import { globsPlugin } from './code/globs.js';
import { hoistingPlugin } from './code/hoisting.js';
import { jsxPlugin } from './code/jsx.js';
import { knownSourcesPlugin } from './code/known-sources.js';
import { laterSyntaxPlugin, leftDecoratorsPlugin } from './code/later-syntax.js';
import { librariesPlugin } from './code/libraries.js';
import { loaderPlugins } from './code/loaders.js';
import { localesPlugins } from './code/locales.js';
import { pathsPlugin } from './code/paths.js';
import { plainScriptsPlugin } from './code/plain-scripts.js';
import { polyfillsPlugin } from './code/polyfills.js';
import { preBundling } from './code/pre-bundling.js';
import { resolutionPlugins } from './code/resolution.js';
import { optimizePlugin, replacementsPlugin, sourcesPlugin } from './code/sources.js';
import { workerConfig, workerTypePlugin } from './code/workers.js';
import { viteConfig, withoutOverridden, withoutViteSyntax } from './config.js';
import { assetsPlugin } from './serve/assets.js';
import { componentUpdatePlugin } from './serve/component-updates.js';
import { gatePlugins } from './serve/gate.js';
import { hotPlugin } from './serve/hot.js';
import { nativeHooksPlugin } from './serve/native-hooks.js';
import { pagePlugin } from './serve/page.js';
import { Session } from './session.js';
import { serverBundlePlugin } from './ssr/bundle.js';
import { developmentRenderingPlugin } from './ssr/development.js';
import { lazyRoutesPlugin } from './ssr/lazy-routes.js';
import { previewPlugin } from './ssr/preview.js';
import { stylesPlugins } from './styles/components.js';
import { globalStylesPlugins } from './styles/global.js';
import { coveragePlugin } from './test/coverage.js';
import { testSetupPlugin } from './test/setup.js';
import { vitestPlugin } from './test/vitest.js';

/** A feature's part in Vite. It asks for the session in its hooks, since there is none before. */
type Feature = (session: () => Session) => Plugin | Plugin[];

/** What decides which modules an application has. */
export const RESOLUTION: Feature[] = [
  polyfillsPlugin,
  externalsPlugin,
  globsPlugin,
  loaderPlugins,
  pathsPlugin,
  resolutionPlugins,
  replacementsPlugin,
];

const FEATURES: Feature[] = [
  testSetupPlugin,
  knownSourcesPlugin,
  localCommonJsPlugin,
  ...RESOLUTION,
  globalStylesPlugins,
  // It must see a component's CSS before the next takes that away.
  gatePlugins,
  stylesPlugins,
  sourcesPlugin,
  jsxPlugin,
  laterSyntaxPlugin,
  leftDecoratorsPlugin,
  optimizePlugin,
  asyncRunnerPlugin,
  hoistingPlugin,
  workerTypePlugin,
  librariesPlugin,
  plainScriptsPlugin,

  assetsPlugin,
  pagePlugin,
  hotPlugin,
  componentUpdatePlugin,
  nativeHooksPlugin,

  localesPlugins,
  serverBundlePlugin,
  lazyRoutesPlugin,
  developmentRenderingPlugin,
  previewPlugin,
  checkPlugin,
  unresolvedPlugin,
  commonJsPlugin,
  vendorMapsPlugin,
  watchPlugin,
  ownPagePlugin,
  finishPlugin,

  vitestPlugin,
  coveragePlugin,
];

/** `planOf` is asked each time that Vite reads its configuration. */
export function pluginsFor(
  planOf: (user: UserConfig, env: ConfigEnv) => Plan,
  features = FEATURES,
): Plugin[] {
  let current: Session;
  const session = (): Session => current;
  /** A restart makes the new server before it closes the old one. */
  const sessions = new WeakMap<ResolvedConfig, Session>();
  const main: Plugin = {
    name: 'ngcast',
    enforce: 'pre',
    async config(user, env) {
      const next = new Session(planOf(user, env));
      // Vitest 3 may bring Vite 6, whose hook has no context.
      const viteVersion = this?.meta.viteVersion ?? '6';
      const config = await viteConfig(next, user, { ...env, viteVersion });
      // Only now, since the old server goes on if a restart fails.
      current = next;
      const worker = withoutOverridden(workerConfig(session), user.worker ?? {});
      const optimizeDeps = next.plan.task === 'build' ? undefined : preBundling(next);
      return mergeConfig(config, {
        root: next.plan.root,
        worker,
        optimizeDeps,
      } satisfies UserConfig);
    },
    configResolved(config) {
      const { build, server, logger } = config;
      const { task } = current.plan;
      sessions.set(config, current);
      current.configure(config);
      withoutViteSyntax(config);
      current.output.hmr =
        task === 'serve' && server.hmr !== false && replacesInPlace(current.plan);
      current.output.sourceMap = task !== 'build' || build.sourcemap !== false;
      for (const text of differences(current.plan)) logger.warnOnce(text);
    },
    closeBundle() {
      const willRebuild = this.meta.watchMode && this.environment.mode === 'build';
      return willRebuild ? undefined : sessions.get(this.environment.getTopLevelConfig())?.close();
    },
  };
  return [main, ...features.flatMap((feature) => feature(session))];
}
