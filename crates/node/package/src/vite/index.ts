/** `ngcast/vite`: develops, tests and builds an Angular application with Vite. */

import { realpathSync } from 'node:fs';
import { mergeConfig, type Plugin, type ResolvedConfig, type UserConfig } from 'vite';
import { assetsPlugin } from './assets.js';
import { budgetsPlugin } from './budgets.js';
import { buildPlugin } from './build.js';
import { viteConfig } from './config.js';
import { polyfillsPlugin } from './entries.js';
import { externalsPlugin } from './externals.js';
import { hotPlugin } from './hot.js';
import { librariesPlugin, preBundling } from './libraries.js';
import { licensesPlugin } from './licenses.js';
import { loaderPlugins } from './loaders.js';
import type { PluginOptions } from './options.js';
import { pagePlugins } from './page.js';
import { pathsPlugin } from './paths.js';
import { serverPlugin } from './server.js';
import { Session } from './session.js';
import { optimizePlugin, replacementsPlugin, sourcesPlugin } from './sources.js';
import { globalStylesPlugin, stylesPlugins } from './styles.js';
import { differences, refuseUnsupported } from './support.js';
import { vitestPlugin } from './vitest.js';
import { Workspace } from './workspace.js';

export type { BuildOptions, PluginOptions } from './options.js';

export default function ngcast(options: PluginOptions = {}): Plugin[] {
  let current: Session;
  const session = (): Session => current;
  /** A restart makes the new server before it closes the old one. */
  const sessions = new WeakMap<ResolvedConfig, Session>();
  const main: Plugin = {
    name: 'ngcast',
    enforce: 'pre',
    async config(user, { command, mode, isPreview = false }) {
      const isTest = process.env['VITEST'] !== undefined && command === 'serve' && mode !== 'development';
      const task = isPreview ? 'build' : isTest ? 'test' : command;
      const workspace = new Workspace(realpathSync(user.root ?? '.'), task, mode, options);
      if (!isPreview) refuseUnsupported(workspace);
      const next = new Session(workspace, options.typeCheck ?? true);
      const config = await viteConfig(next, user, isPreview);
      // Only now, since the old server goes on if a restart fails.
      current = next;
      // A web worker is bundled apart, with plugins of its own.
      const worker = { plugins: () => [pathsPlugin(session), ...loaderPlugins(session)] };
      const optimizeDeps = task === 'serve' ? preBundling(current) : undefined;
      return mergeConfig(config, { worker, optimizeDeps } satisfies UserConfig);
    },
    configResolved(config) {
      const { build, server, logger } = config;
      const { task, serve } = current.workspace;
      sessions.set(config, current);
      current.sass.configure(config);
      current.output.hmr = task === 'serve' && server.hmr !== false && serve.hmr !== false;
      current.output.sourceMap = task !== 'build' || build.sourcemap !== false;
      differences(current.workspace, server.https !== undefined).forEach((text) => logger.warnOnce(text));
    },
    closeBundle() {
      const willRebuild = this.meta.watchMode && this.environment.mode === 'build';
      return willRebuild ? undefined : sessions.get(this.environment.getTopLevelConfig())?.close();
    },
  };
  const parts = [
    polyfillsPlugin,
    externalsPlugin,
    loaderPlugins,
    pathsPlugin,
    replacementsPlugin,
    globalStylesPlugin,
    stylesPlugins,
    sourcesPlugin,
    optimizePlugin,
    librariesPlugin,
    assetsPlugin,
    pagePlugins,
    serverPlugin,
    hotPlugin,
    buildPlugin,
    budgetsPlugin,
    licensesPlugin,
    vitestPlugin,
  ];
  return [main, ...parts.flatMap((part) => part(session))];
}
