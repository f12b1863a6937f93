// `ng add ngcast`, and the way back.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { HostTree } from '@angular-devkit/schematics';
import { SchematicTestRunner } from '@angular-devkit/schematics/testing';
import { workspace } from './support.mjs';

const official = (name, options) => ({ builder: `@angular/build:${name}`, options });
const build = official('application', { tsConfig: 'tsconfig.json' });
const newRunner = () =>
  new SchematicTestRunner('ngcast', `${process.cwd()}/node_modules/ngcast/collection.json`);
const builders = (targets) => Object.values(targets).map((it) => it.builder ?? it.executor);

test('ng add switches what it can and says why not the rest; revert gives the same text back', async (t) => {
  const projects = {
    shop: {
      // Angular refuses this configuration too.
      build: { ...build, configurations: { ja: { i18nFile: 'ja.xlf' } } },
      serve: official('dev-server', { buildTarget: 'shop:build' }),
      test: official('unit-test'),
      'extract-i18n': official('extract-i18n'),
      lint: { builder: '@angular-eslint/builder:lint' },
    },
    kit: { build: official('ng-packagr', { project: 'ng-package.json' }), test: official('karma') },
    old: {
      build: { builder: '@angular-devkit/build-angular:browser' },
      serve: official('dev-server', { buildTarget: 'old:build' }),
    },
    odd: { build: { builder: '@nx/angular:application', options: { plugins: ['a.js'] } } },
  };
  const entries = Object.entries(projects).map(([name, architect]) => {
    return [name, { projectType: 'application', root: name, architect }];
  });
  const json = JSON.stringify({ version: 1, projects: Object.fromEntries(entries) }, null, '\t');
  const written = `// Ours\n${json}`.replaceAll('\n', '\r\n');
  const manifest = { devDependencies: { '@angular/build': '*', ngcast: '*' } };
  const shop = workspace(t, { 'angular.json': written, 'package.json': manifest });

  const { status, output } = await shop.ng('add', 'ngcast', '--skip-confirmation');
  assert.equal(status, 0, output);
  const switched = JSON.parse(shop.read('angular.json').replace('// Ours', '')).projects;
  assert.deepEqual(
    Object.values(switched)
      .flatMap(({ architect }) => builders(architect))
      .filter((it) => it.startsWith('ngcast:')),
    ['application', 'dev-server', 'unit-test', 'extract-i18n', 'library'].map(
      (name) => `ngcast:${name}`,
    ),
  );
  assert.deepEqual(output.match(/Left .*/g), [
    'Left kit:test with @angular/build:karma: ngcast runs Vitest, not Karma.',
    'Left old:build with @angular-devkit/build-angular:browser: it builds with webpack; migrate to the application builder first.',
    'Left old:serve with @angular/build:dev-server: it runs old:build, which stays with @angular-devkit/build-angular:browser.',
    'Left odd:build with @nx/angular:application: ngcast has no option plugins.',
  ]);

  const reverted = await shop.ng('generate', 'ngcast:revert');
  assert.equal(reverted.status, 0, reverted.output);
  assert.equal(shop.read('angular.json'), written);
});

test("under Nx, another tool's target keeps a build of Angular's, and the defaults follow", async () => {
  const targets = {
    build: { executor: '@nx/angular:browser-esbuild', options: { main: 'main.ts' } },
    serve: { executor: '@nx/angular:dev-server', options: { buildTarget: 'shop:build' } },
    stories: {
      executor: '@storybook/angular:start',
      options: { browserTarget: 'shop:build:live' },
    },
  };
  const files = {
    '/package.json': { devDependencies: { '@nx/angular': '*', '@angular/build': '*' } },
    '/nx.json': { targetDefaults: { '@nx/angular:browser-esbuild': { cache: true } } },
    '/apps/shop/project.json': { targets },
  };
  const tree = new HostTree();
  for (const [name, value] of Object.entries(files))
    tree.create(name, JSON.stringify(value, null, 2));
  const runner = newRunner();

  const added = await runner.runSchematic('ng-add', {}, tree);
  const switched = added.readJson('/apps/shop/project.json').targets;
  assert.deepEqual(builders(switched).slice(0, 2), ['ngcast:browser-esbuild', 'ngcast:dev-server']);
  assert.deepEqual(switched['build-angular'], targets.build);
  assert.equal(switched.stories.options.browserTarget, 'shop:build-angular:live');
  assert.deepEqual(added.readJson('/nx.json').targetDefaults['ngcast:browser-esbuild'], {
    cache: true,
  });

  const reverted = await runner.runSchematic('revert', {}, added);
  for (const [name, value] of Object.entries(files))
    assert.deepEqual(reverted.readJson(name), value);
});

test('an Angular that ngcast does not support keeps its builders', async () => {
  const written = JSON.stringify({ projects: { shop: { architect: { build } } } });
  const tree = new HostTree();
  tree.create('/angular.json', written);
  tree.create('/node_modules/@angular/core/package.json', '{ "version": "20.1.3" }');
  const messages = [];
  const runner = newRunner();
  runner.logger.subscribe(({ message }) => messages.push(message));
  assert.equal((await runner.runSchematic('ng-add', {}, tree)).readText('/angular.json'), written);
  assert.match(messages.join(), /Left every target: Angular 20\.1\.3 is not supported/);
});
