/** The Vitest configuration that stands for the `test` target. */

import { mergeConfig, type UserConfig } from 'vite';
import { readText } from '../../files.js';
import type { Plan } from '../../plan/plan.js';
import { setupFiles, specFiles, specPatterns } from '../../plan/specs.js';
import { vitestOptions, type Reporter, type TestOptions } from '../../plan/test.js';
import { COMPONENT_STYLE } from '../styles/components.js';
import { browserSettings } from './browser.js';
import { setupPath } from './setup.js';

/** What ngcast reads of Vitest's own options. */
export interface TestSettings {
  name?: string;
  include?: string[];
  dir?: string;
  setupFiles?: string | string[];
  projects?: unknown[];
  reporters?: unknown;
  browser?: { enabled?: boolean };
  coverage?: { reporter?: unknown };
  [other: string]: unknown;
}

export interface VitestConfig extends UserConfig {
  test?: TestSettings;
  /** Tells the plugin in a configuration that several projects extend which of them this is. */
  ngcastProject?: string;
  /** Tells the plugin that this configuration only lists the projects. */
  ngcastRoot?: boolean;
  extends?: boolean;
}

export async function testConfig(plan: Plan, user: VitestConfig): Promise<VitestConfig> {
  // The specs belong to the projects, each of which comes here with a plan of its own.
  if (user.ngcastRoot) return {};
  const { include, exclude } = specPatterns(plan);
  const hasSpecs = choosesSpecs(plan, user);
  const ownSetup = (plan.test?.setupFiles ?? []).map((file) => plan.path(file));
  const early = startsEarly(plan, user);
  // Vite would put ours after the user's, which need the polyfills.
  const userSetup = [user.test?.setupFiles ?? []].flat();
  if (user.test) delete user.test.setupFiles;
  const test: TestSettings = {
    environment: vitestOptions(plan) && plan.packageFile('happy-dom') ? 'happy-dom' : 'jsdom',
    globals: true,
    // A project that shared the server would not get these settings.
    sharedViteServer: false,
    include: hasSpecs ? include : undefined,
    exclude: hasSpecs ? exclude : undefined,
    css: { include: [COMPONENT_STYLE] },
    setupFiles: [setupPath(plan, early), ...ownSetup, ...userSetup],
    sequence: { setupFiles: 'list' },
    // `ng test` shares modules between specs, which is much faster. A mock would leak then.
    isolate: !early || mentions(plan, /\bvi\s*\.\s*(mock|doMock)\s*\(/),
    ...mergeConfig(coverageDefaults(plan), runSettings(plan)),
    ...(await projectSettings(plan)),
  };
  return { test, ...resolution(plan, Boolean((test.browser ?? user.test?.browser)?.enabled)) };
}

/** Without a `test` target, or with patterns of the user's, Vitest finds the specs. */
function choosesSpecs(plan: Plan, { test, ngcastProject }: VitestConfig): boolean {
  return Boolean(plan.test ?? ngcastProject) && !test?.include && !test?.dir;
}

/** Whether `TestBed` starts before anything else, as under `ng test`. If not, others may start it. */
function startsEarly(plan: Plan, user: VitestConfig): boolean {
  if (!vitestOptions(plan) || !choosesSpecs(plan, user)) return false;
  const hasOwnSetup = user.test?.setupFiles !== undefined && !plan.test?.runnerConfig;
  return !hasOwnSetup && !mentions(plan, /\b(initTestEnvironment|setupTestBed)\s*\(/);
}

function mentions(plan: Plan, pattern: RegExp): boolean {
  return [...setupFiles(plan), ...specFiles(plan)].some((file) => pattern.test(readText(file)));
}

/** Packages are found as the build finds them. Node itself loads those of specs that run in it. */
function resolution(plan: Plan, isBrowser: boolean): UserConfig {
  if (!vitestOptions(plan) && !isBrowser) return {};
  const conditions = (platform: string): string[] => [
    'es2015',
    'es2020',
    platform,
    ...plan.conditions,
  ];
  const mainFields = ['es2020', ...(isBrowser ? ['browser'] : []), 'module', 'main'];
  return {
    resolve: { conditions: conditions(isBrowser ? 'browser' : 'node'), mainFields },
    environments: { ssr: { resolve: { conditions: conditions('node') } } },
  };
}

/** What the target says about its own specs. */
export async function projectSettings(plan: Plan): Promise<TestSettings> {
  const options = vitestOptions(plan) ?? {};
  return withoutUnset({
    // Without `splitting`, Angular gives each spec its own copy of the application's modules.
    isolate: options.splitting === false || options.isolate,
    browser: await browserSettings(plan, options),
    ...(options.debug && { inspectBrk: true, isolate: false, fileParallelism: false }),
  });
}

/** What Vitest takes once for a whole run, however many projects that has. */
export function runSettings(plan: Plan): TestSettings {
  const options = vitestOptions(plan);
  if (!options) return {};
  return withoutUnset({
    reporters: options.reporters?.map(withOptions),
    outputFile: options.outputFile,
    testNamePattern: options.filter,
    ui: process.env['CI'] ? undefined : options.ui,
    coverage: coverageSettings(options),
  });
}

/** What `ng test` has for coverage unless the target or the user's configuration says otherwise. */
export function coverageDefaults(plan: Plan): TestSettings {
  if (!vitestOptions(plan)) return {};
  const has = (name: string): boolean => plan.packageFile(`@vitest/coverage-${name}`) !== undefined;
  // Only Chromium has V8's counters, and they are slow to fetch from it.
  const prefersIstanbul = !has('v8') || Boolean(plan.test?.browsers?.length);
  const provider = has('istanbul') && prefersIstanbul ? 'istanbul' : 'v8';
  const reportsDirectory = `coverage/${plan.name}`;
  return { coverage: { provider, reportsDirectory, excludeAfterRemap: true } as object };
}

function coverageSettings(options: TestOptions): object {
  return withoutUnset({
    enabled: options.coverage,
    include: options.coverageInclude,
    exclude: options.coverageExclude,
    reporter: options.coverageReporters?.map(withOptions),
    thresholds: options.coverageThresholds,
    watermarks: options.coverageWatermarks,
  });
}

/** Angular calls Vitest's `dot` reporter `dots`. */
function withOptions(reporter: Reporter): [string, object] {
  const [name, options = {}] = typeof reporter === 'string' ? [reporter] : reporter;
  return [name === 'dots' ? 'dot' : name, options];
}

/** Architect gives an empty object for an option that is not set. */
function withoutUnset<Settings extends object>(settings: Settings): Settings {
  const isSet = ([, value]: [string, unknown]): boolean =>
    value instanceof Object ? Object.keys(value).length > 0 : value !== undefined;
  return Object.fromEntries(Object.entries(settings).filter(isSet)) as Settings;
}
