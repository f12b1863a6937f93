/** The module that runs before each spec: polyfills, global styles, and the start of `TestBed`. */

import { isAbsolute } from 'node:path';
import type { Plugin } from 'vite';
import { readText } from '../../files.js';
import { globalBundles } from '../../plan/globals.js';
import type { Plan } from '../../plan/plan.js';
import { isAngularSince } from '../../plan/release.js';
import { vitestOptions } from '../../plan/test.js';
import { POLYFILLS, imports, installedLocalize } from '../code/polyfills.js';
import type { Session } from '../session.js';

const ZONE_IMPORT = /^\s*(import\s*|require\()["']zone\.js/m;

const SETUP = /\/ngcast-test-setup(-early)?\.js$/;

/** No file need exist there. With `early`, `TestBed` starts at once, not before the first test. */
export function setupPath(plan: Plan, early: boolean): string {
  return plan.path(`ngcast-test-setup${early ? '-early' : ''}.js`);
}

/** The packages that it needs besides the polyfills. */
export function setupPackages(session: Session): string[] {
  return [
    ...(loadsZone(session) ? ['zone.js/testing'] : []),
    ...installedLocalize(session.plan),
    '@angular/compiler',
    '@angular/core',
    '@angular/core/testing',
    '@angular/platform-browser/testing',
  ];
}

/** `zone.js/testing` fails without it, and an application may have left it installed but unused. */
function loadsZone(session: Session): boolean {
  const { polyfills, usesZone } = session.plan;
  if (!usesZone) return false;
  const importsZone = (file: string): boolean => ZONE_IMPORT.test(readText(file));
  return (
    polyfills.some((name) => name.startsWith('zone.js')) ||
    session.reachedFrom(polyfills.filter(isAbsolute)).some(importsZone)
  );
}

/** Angular 21's builder takes no notice of a Zone.js that a file of polyfills imports, and specs come to rely on that. */
function overlooksZone(plan: Plan): boolean {
  const is21 = isAngularSince(plan, 21) && !isAngularSince(plan, 22);
  return is21 && plan.test !== undefined && !plan.polyfills.includes('zone.js');
}

function setupModule(session: Session, early: boolean, sheets: string[]): string {
  const { plan } = session;
  const { providersFile } = plan.test ?? {};
  const providers = providersFile
    ? `import shared from ${JSON.stringify(plan.path(providersFile))};`
    : 'const shared = [];';
  const isZoneless = overlooksZone(plan) ? 'true' : `typeof Zone === 'undefined'`;
  const destroyAfterEach = !vitestOptions(plan)?.debug;
  return `${imports([POLYFILLS, ...setupPackages(session), ...sheets])}${providers}
import * as core from '@angular/core';
import { TestComponentRenderer, getTestBed, ɵgetCleanupHook as getCleanupHook } from '@angular/core/testing';
import { BrowserTestingModule, platformBrowserTesting } from '@angular/platform-browser/testing';
import { afterEach, beforeAll, beforeEach } from 'vitest';

// Specs that share the platform need not share the document, so this asks for it each time.
const renderer = {
  insertRootElement(id, tag = 'div') {
    this.removeAllRootElements();
    document.body.append(Object.assign(document.createElement(tag), { id }));
  },
  removeAllRootElements() {
    globalThis.document?.querySelectorAll('[id^=root]').forEach((root) => root.remove());
  },
};

function start() {
  if (getTestBed().platform) return;
  const zone = ${isZoneless} ? [] : core.provideZoneChangeDetection();
  const providers = [zone, shared, { provide: TestComponentRenderer, useValue: renderer }];
  const modules = [BrowserTestingModule, core.NgModule({ providers })(class {})];
  getTestBed().initTestEnvironment(modules, platformBrowserTesting(), {
    errorOnUnknownElements: true,
    errorOnUnknownProperties: true,
    teardown: { destroyAfterEach: ${destroyAfterEach} },
  });
}

${early ? 'start();' : 'beforeEach(start);'}
beforeAll(() => core.ɵflushModuleScopingQueueAsMuchAsPossible());
beforeEach(getCleanupHook(false));
afterEach(getCleanupHook(true));
`;
}

export function testSetupPlugin(session: () => Session): Plugin {
  const filter = { id: SETUP };
  const isEarly = (id: string): boolean => id.endsWith('-early.js');
  return {
    name: 'ngcast:test-setup',
    enforce: 'pre',
    resolveId: { filter, handler: (id) => setupPath(session().plan, isEarly(id)) },
    load: {
      filter,
      handler(id) {
        const { plan } = session();
        const { test } = this.environment.getTopLevelConfig() as {
          test?: { browser?: { enabled?: boolean } };
        };
        // Only a real browser lays anything out.
        const bundles = test?.browser?.enabled
          ? globalBundles(plan, 'styles', plan.build.styles)
          : [];
        return setupModule(
          session(),
          isEarly(id),
          bundles.flatMap(({ inject, files }) => (inject ? files : [])),
        );
      },
    },
  };
}
