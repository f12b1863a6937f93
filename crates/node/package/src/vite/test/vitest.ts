/** What Vitest needs to run TestBed specs. */

import { statSync } from 'node:fs';
import { posix } from 'node:path';
import type { Plugin, UserConfig } from 'vite';
import { POLYFILLS, imports, installedLocalize } from '../code/polyfills.js';
import type { Session } from '../session.js';
import { COMPONENT_STYLE } from '../styles/components.js';
import type { Plan } from '../../plan/plan.js';

/** A path from the root, where no file need exist. */
const TEST_SETUP = 'ngcast-test-setup.js';

interface VitestHooks {
  configureVitest(context: { defineCacheKeyGenerator?: (generator: () => false) => void }): void;
}

const SPECS = '**/*.{spec,test}.ts';

/** Angular looks for specs only in the source root. Its patterns start there or in the workspace, and may name folders. */
function specPatterns({ root, sourceRoot }: Plan, patterns: string[]): string[] {
  const sources = posix.relative(root, sourceRoot);
  return patterns.map((written) => {
    const pattern = posix.join('.', written);
    const path = `${pattern}/`.startsWith(`${sources}/`) ? pattern : posix.join(sources, pattern);
    const isFolder = statSync(posix.join(root, path), { throwIfNoEntry: false })?.isDirectory();
    return isFolder ? posix.join(path, SPECS) : path;
  });
}

export function testConfig(plan: Plan, user: UserConfig): UserConfig & { test: object } {
  const { include = [SPECS], exclude, setupFiles = [] } = plan.test ?? {};
  const own = (user as { test?: { include?: string[]; dir?: string } }).test;
  const choosesSpecs = plan.test && !own?.include && !own?.dir;
  const test = {
    environment: 'jsdom',
    globals: true,
    include: choosesSpecs ? specPatterns(plan, include) : undefined,
    exclude: choosesSpecs && exclude ? specPatterns(plan, exclude) : undefined,
    css: { include: [COMPONENT_STYLE] },
    setupFiles: [TEST_SETUP, ...setupFiles].map((file) => plan.path(file)),
  };
  return { test };
}

/** It initializes TestBed as late as it can, and only if neither a set-up file nor the spec has. */
function testSetupModule(plan: Plan): string {
  const localize = installedLocalize(plan);
  const providers = plan.test?.providersFile;
  return `${imports([POLYFILLS, ...(plan.usesZone ? ['zone.js/testing'] : []), ...localize, '@angular/compiler'])}
${providers ? `import shared from ${JSON.stringify(plan.path(providers))};` : 'const shared = [];'}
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
    resolveId: { filter, handler: () => session().plan.path(TEST_SETUP) },
    load: { filter, handler: () => testSetupModule(session().plan) },
    configureVitest({ defineCacheKeyGenerator }) {
      // Vitest's cache knows a module by its own text, but its JavaScript depends on templates and other modules too.
      defineCacheKeyGenerator?.(() => false);
    },
    configureServer({ watcher }) {
      if (session().plan.task !== 'test') return;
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
