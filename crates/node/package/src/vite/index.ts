/** `ngcast/vite`: develops, tests and builds an Angular application with Vite. */

import { realpathSync } from 'node:fs';
import { mergeConfig, type Plugin, type UserConfig } from 'vite';
import { assetsPlugin } from './assets.js';
import { buildPlugin } from './build.js';
import { unsupportedOptions, viteConfig } from './config.js';
import { polyfillsPlugin } from './entries.js';
import { hotPlugin } from './hot.js';
import { librariesPlugin, preBundling } from './libraries.js';
import type { PluginOptions } from './options.js';
import { pagePlugins } from './page.js';
import { serverPlugin } from './server.js';
import { Session } from './session.js';
import { optimizePlugin, pathsPlugin, replacementsPlugin, sourcesPlugin } from './sources.js';
import { stylesPlugins } from './styles.js';
import { vitestPlugin } from './vitest.js';
import { Workspace } from './workspace.js';

export type { BuildOptions, PluginOptions } from './options.js';

export default function ngcast(options: PluginOptions = {}): Plugin[] {
  let current: Session;
  const session = (): Session => current;
  const main: Plugin = {
    name: 'ngcast',
    enforce: 'pre',
    async config(user, { command, mode, isPreview = false }) {
      const isTest = process.env['VITEST'] !== undefined && command === 'serve' && mode !== 'development';
      const task = isPreview ? 'build' : isTest ? 'test' : command;
      const workspace = new Workspace(realpathSync(user.root ?? '.'), task, mode, options);
      refuseUnsupported(workspace);
      current = new Session(workspace, options.typeCheck ?? true);
      const config = await viteConfig(workspace, user, isPreview);
      return task === 'serve'
        ? mergeConfig(config, { optimizeDeps: preBundling(current) } satisfies UserConfig)
        : config;
    },
    configResolved({ build, server, logger, command }) {
      const { task, translatedLocales } = current.workspace;
      current.output.hmr = task === 'serve' && server.hmr !== false;
      current.output.sourceMap = task !== 'build' || build.sourcemap !== false;
      if (command === 'build' && translatedLocales.length > 0) {
        logger.warn('ngcast builds the source locale only; make the others from it with `localize-translate`');
      }
    },
    closeBundle() {
      return this.meta.watchMode && this.environment.mode === 'build' ? undefined : current.close();
    },
  };
  const parts = [
    polyfillsPlugin,
    pathsPlugin,
    replacementsPlugin,
    stylesPlugins,
    sourcesPlugin,
    optimizePlugin,
    librariesPlugin,
    assetsPlugin,
    pagePlugins,
    serverPlugin,
    hotPlugin,
    buildPlugin,
    vitestPlugin,
  ];
  return [main, ...parts.flatMap((part) => part(session))];
}

function refuseUnsupported(workspace: Workspace): void {
  const names = unsupportedOptions(workspace);
  if (names.length === 0) return;
  const off = names.map((name) => `${name}: undefined`).join(', ');
  throw new Error(
    `ngcast does not support ${names.join(', ')} in angular.json; to go without, pass ngcast({ build: { ${off} } })`,
  );
}
