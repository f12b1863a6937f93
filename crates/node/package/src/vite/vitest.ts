/** What Vitest needs to run TestBed specs. */

import { statSync } from 'node:fs';
import { posix } from 'node:path';
import type { Plugin, UserConfig } from 'vite';
import { POLYFILLS, imports, installedLocalize } from './entries.js';
import type { Session } from './session.js';
import { COMPONENT_STYLE } from './styles.js';
import type { Workspace } from './workspace.js';

/** A path from the root, where no file need exist. */
const TEST_SETUP = 'ngcast-test-setup.js';

interface VitestHooks {
  configureVitest(context: { defineCacheKeyGenerator?: (generator: () => false) => void }): void;
}

const SPECS = '**/*.{spec,test}.ts';

/** Angular looks for specs only in the source root. Its patterns start there or in the workspace, and may name folders. */
function specPatterns({ root, sourceRoot }: Workspace, patterns: string[]): string[] {
  const sources = posix.relative(root, sourceRoot);
  return patterns.map((written) => {
    const pattern = posix.join('.', written);
    const path = `${pattern}/`.startsWith(`${sources}/`) ? pattern : posix.join(sources, pattern);
    const isFolder = statSync(posix.join(root, path), { throwIfNoEntry: false })?.isDirectory();
    return isFolder ? posix.join(path, SPECS) : path;
  });
}

export function testConfig(workspace: Workspace, user: UserConfig): UserConfig & { test: object } {
  const { include = [SPECS], exclude, setupFiles = [] } = workspace.test ?? {};
  const own = (user as { test?: { include?: string[]; dir?: string } }).test;
  const choosesSpecs = workspace.test && !own?.include && !own?.dir;
  const test = {
    environment: 'jsdom',
    globals: true,
    include: choosesSpecs ? specPatterns(workspace, include) : undefined,
    exclude: choosesSpecs && exclude ? specPatterns(workspace, exclude) : undefined,
    css: { include: [COMPONENT_STYLE] },
    setupFiles: [TEST_SETUP, ...setupFiles].map((file) => workspace.path(file)),
  };
  return { test };
}

/** It initializes TestBed as late as it can, and only if neither a set-up file nor the spec has. */
function testSetupModule(workspace: Workspace): string {
  const localize = installedLocalize(workspace);
  const providers = workspace.test?.providersFile;
  return `${imports([POLYFILLS, ...(workspace.usesZone ? ['zone.js/testing'] : []), ...localize, '@angular/compiler'])}
${providers ? `import shared from ${JSON.stringify(workspace.path(providers))};` : 'const shared = [];'}
import { NgModule, provideZoneChangeDetection } from '@angular/core';
import { getTestBed, ɵgetCleanupHook as getCleanupHook } from '@angular/core/testing';
import { BrowserTestingModule, platformBrowserTesting } from '@angular/platform-browser/testing';
import { afterEach, beforeEach } from 'vitest';

beforeEach(() => {
  if (getTestBed().platform) return;
  const providers = [typeof Zone === 'undefined' ? [] : provideZoneChangeDetection(), shared];
  const modules = [BrowserTestingModule, NgModule({ providers })(class {})];
  const options = { errorOnUnknownElements: true, errorOnUnknownProperties: true };
  getTestBed().initTestEnvironment(modules, platformBrowserTesting(), options);
});
beforeEach(getCleanupHook(false));
afterEach(getCleanupHook(true));
`;
}

export function vitestPlugin(session: () => Session): Plugin & VitestHooks {
  const filter = { id: new RegExp(`/${TEST_SETUP}$`) };
  return {
    name: 'ngcast:vitest',
    enforce: 'pre',
    resolveId: { filter, handler: () => session().workspace.path(TEST_SETUP) },
    load: { filter, handler: () => testSetupModule(session().workspace) },
    configureVitest({ defineCacheKeyGenerator }) {
      // Vitest's cache knows a module by its own text, but its JavaScript depends on templates and other modules too.
      defineCacheKeyGenerator?.(() => false);
    },
    configureServer({ watcher }) {
      if (session().workspace.task !== 'test') return;
      // For the same reason Vitest must be told which modules an edit has changed.
      const update = (file: string): void => {
        const { modules, components } = session().update(file);
        const affected = new Set([...modules, ...components.map(({ module }) => module)]);
        for (const module of affected) if (module !== file) watcher.emit('change', module);
      };
      watcher.on('add', update).on('change', update).on('unlink', update);
    },
  };
}
