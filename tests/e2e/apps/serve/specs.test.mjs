// Specs run as `ng test` runs them, through the builder and through the plugin.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { application, run, start, tsconfig, until, workspace } from './workspace.mjs';

const GLOBALS = { types: ['vitest/globals'] };

const CARD_SPEC = `import { TestBed } from '@angular/core/testing';
import { Card } from './card';
beforeAll(() => expect(TestBed.inject('word' as never)).toBe('provided'));
it('shows the card', () => {
  const fixture = TestBed.createComponent(Card);
  fixture.detectChanges();
  expect(fixture.nativeElement.textContent).toBe('CARD');
  expect(getComputedStyle(fixture.nativeElement.firstChild).top).toBe('1px');
});`;

function small(t, options, files, projects) {
  const target = {
    builder: 'ngcast:unit-test',
    options: { providersFile: 'src/providers.ts', ...options },
  };
  const build = { styles: ['src/styles.css'], assets: ['src/hours.txt'], polyfills: ['zone.js'] };
  const made = workspace({
    'angular.json': {
      version: 1,
      projects: { app: application({ build, test: target }), ...projects },
    },
    'vite.config.mjs': 'import ngcast from "ngcast/vite"; export default { plugins: [ngcast()] };',
    'tsconfig.spec.json': tsconfig(['src'], GLOBALS),
    'src/providers.ts': 'export default [{ provide: "word", useValue: "provided" }];',
    'src/styles.css': 'body { left: 2px }',
    'src/hours.txt': 'open',
    'src/shared.ts': `import { NgModule } from '@angular/core';
import { UpperCasePipe } from '@angular/common';
@NgModule({ imports: [UpperCasePipe], exports: [UpperCasePipe] }) export class Shared {}`,
    'src/card.ts': `import { Component, input } from '@angular/core';
import { Shared } from './shared';
@Component({ selector: 'app-card', imports: [Shared], templateUrl: './card.html', styleUrl: './card.scss' })
export class Card { readonly title = input('card'); }`,
    'src/card.html': '<p>{{ title() | uppercase }}</p>',
    'src/card.scss': '@use "sizes"; p { top: sizes.$top }',
    'src/_sizes.scss': '$top: 1px;',
    'src/card.spec.ts': CARD_SPEC,
    ...files,
  });
  t.after(() => made.remove());
  return made;
}

test('one vitest runs every project, and checks the types of the specs that it runs', async (t) => {
  const architect = {
    build: { builder: '@angular/build:ng-packagr', configurations: { development: {} } },
    test: { builder: 'ngcast:unit-test', options: { polyfills: [] } },
  };
  const kit = { projectType: 'library', root: 'kit', sourceRoot: 'kit/src', architect };
  const files = {
    'src/left-out.spec.ts': 'const unused: string = 1; export {};',
    'kit/tsconfig.spec.json': tsconfig(['src'], GLOBALS),
    'kit/src/sum.spec.ts': 'it("adds", () => { const sum: string = 1 + 1; expect(sum).toBe(2); });',
  };
  const made = small(t, { exclude: ['left-out.spec.ts'] }, files, { kit });
  const { status, output } = await run(made, 'vitest', 'run');
  assert.match(output, /Tests +2 passed \(2\)/);
  assert.match(output, /TS2322[^]*kit\/src\/sum\.spec\.ts/);
  assert.doesNotMatch(output, /left-out/);
  assert.equal(status, 1);
});

test('each module that Vitest runs has a whole path, as it must on Windows', async (t) => {
  const spec = `it('has no module at the top of the disk', () => {
  const ids = [...(globalThis as any).__vitest_worker__.evaluatedModules.idToModuleMap.keys()];
  expect(ids.filter((id) => id.includes('@ngcast')).map((id) => id.indexOf('/@') > 0)).toEqual([true]);
});`;
  const made = small(t, { include: ['src/ids.spec.ts'] }, { 'src/ids.spec.ts': spec });
  const { status, output } = await run(made, 'ng', 'test', '--no-watch');
  assert.equal(status, 0, output);
});

test('ng test has filters, reporters, a runnerConfig, and coverage of only what was written', async (t) => {
  const options = {
    runnerConfig: true,
    reporters: ['dots', ['junit', { outputFile: 'junit.xml' }]],
    coverageReporters: ['json-summary'],
    coverageThresholds: { branches: 100, functions: 100, statements: 100 },
  };
  const made = small(t, options, {
    'vitest-base.config.mjs': `import ngcast from 'ngcast/vite';
export default { plugins: [ngcast()], test: { env: { WORD: 'configured' }, reporters: ['json'] } };`,
    'src/other.spec.ts': 'it("shows a failure", () => expect(1).toBe(2));',
    'src/card.spec.ts': `${CARD_SPEC}
it('shows the configuration', () => expect((import.meta as any).env.WORD).toBe('configured'));
it("shows the build's polyfills", () => expect('Zone' in globalThis).toBe(true));
it('is filtered out', () => expect(1).toBe(2));`,
  });
  const flags = ['--coverage', '--include=src/card.ts', '--filter=^shows'];
  const { status, output } = await run(made, 'ng', 'test', ...flags);
  assert.match(output, /Tests +3 passed \| 1 skipped \(4\)/);
  assert.equal(status, 0, output);
  assert.match(made.read('junit.xml'), /shows the card/);
  const summary = JSON.parse(made.read('coverage/app/coverage-summary.json'));
  assert.equal(summary[made.path('src/card.ts')].lines.pct, 100);
});

test('without splitting each spec has its own modules, and without quiet the run sums up', async (t) => {
  const spec = `import { seen } from './seen';
it('is the first to be seen', () => expect(seen.push(1)).toBe(1));`;
  const files = {
    'src/seen.ts': 'export const seen: number[] = [];',
    'src/card.spec.ts': spec,
    'src/other.spec.ts': spec,
    'vitest-base.config.mjs': 'export default { test: { maxWorkers: 1 } };',
  };
  const made = small(t, { runnerConfig: true }, files);
  const shared = await run(made, 'ng', 'test', '--quiet');
  assert.match(shared.output, /Tests +1 failed \| 1 passed/);
  assert.doesNotMatch(shared.output, /Compiled and checked/);
  const apart = await run(made, 'ng', 'test', '--no-splitting', '--no-quiet');
  assert.match(apart.output, /Tests +2 passed[^]*Compiled and checked 4 sources of app/);
});

for (const command of [
  ['ng', 'test'],
  ['vitest', 'run'],
]) {
  test(`${command[0]} runs specs in a browser on a cold cache, with styles and assets`, async (t) => {
    const spec = `${CARD_SPEC}
it('has the page', async () => {
  expect([innerWidth, getComputedStyle(document.body).left]).toEqual([700, '2px']);
  expect(await (await fetch('/hours.txt')).text()).toBe('open');
});`;
    const options = {
      browsers: ['ChromiumHeadless'],
      browserViewport: '700x500',
    };
    const { status, output } = await run(
      small(t, options, { 'src/card.spec.ts': spec }),
      ...command,
    );
    assert.match(output, /Tests +2 passed \(2\)/);
    assert.doesNotMatch(output, /reload/);
    assert.equal(status, 0, output);
  });
}

test('ng test --watch runs a spec again when a Sass partial of its component changes', async (t) => {
  const made = small(t, {});
  const ng = start(made, 'ng', 'test', '--watch');
  t.after(ng.stop);
  await until(() => ng.output.includes('Waiting for file changes'));
  made.write('src/_sizes.scss', '$top: 3px;');
  await until(() => ng.output.includes("expected '3px' to be '1px'"));
});

test('the tools of Zone.js are loaded only if a file of polyfills leads to it', async (t) => {
  const made = small(t, { polyfills: ['src/polyfills.ts'] }, {
    'src/polyfills.ts': 'import "./zones";',
    'src/zones.ts': 'import "zone.js";',
    'src/card.spec.ts': `it('tells', () => console.log('proxy', typeof (globalThis as any).Zone?.ProxyZoneSpec));`,
  });
  assert.match((await run(made, 'vitest', 'run')).output, /proxy function[^]*1 passed/);
  made.write('src/zones.ts', '// import "zone.js";\nexport {};');
  assert.match((await run(made, 'vitest', 'run')).output, /proxy undefined[^]*1 passed/);
});
