// What a build may write over, and what it writes beside the bundles.
import assert from 'node:assert/strict';
import { existsSync, readFileSync, readdirSync, symlinkSync } from 'node:fs';
import { SourceMap } from 'node:module';
import { test } from 'node:test';
import { COMPONENT, workspace } from './workspace.mjs';

const HOLDS = /holds the application's sources/;
const into = (base) => ({ outputPath: { base, browser: '' } });

test('an output folder that holds an input is refused, and nothing in it is touched', async (t) => {
  const cases = [
    { build: { outputPath: '.' }, kept: 'src/main.ts' },
    { build: { outputPath: 'src' }, kept: 'src/main.ts' },
    { build: { ...into('public'), assets: ['public'] }, kept: 'public/a/b.txt' },
    { build: { ...into('public/a'), assets: ['public'] }, kept: 'public/a/b.txt' },
    { build: { ...into('theme'), styles: ['theme/a.css'] }, kept: 'theme/a.css' },
    { build: into('shared'), main: 'import "../shared/a";', kept: 'shared/a.ts' },
    { build: into('shared'), main: 'import "../shared/b.js";', kept: 'shared/b.js' },
    { build: { ...into('theme'), styles: ['src/uses.scss'] }, kept: 'theme/_part.scss' },
    { build: { ...into('theme'), styles: ['src/shows.css'] }, kept: 'theme/a.png' },
    { build: into('link'), link: 'src', kept: 'src/main.ts' },
    { build: { ...into('link/a'), assets: ['public'] }, link: 'public', kept: 'public/a/b.txt' },
    { build: { ...into('public'), assets: ['link'] }, link: 'public/a', kept: 'public/a/b.txt' },
  ];
  for (const { build, main = '', link, kept } of cases) {
    const files = {
      [kept]: '',
      'src/main.ts': main,
      'src/uses.scss': '@use "../theme/part";',
      'src/shows.css': 'a { top: url(../theme/a.png) }',
    };
    const small = workspace(t, { files, build });
    if (link) symlinkSync(small.path(link), small.path('link'));
    await assert.rejects(small.build(), HOLDS, JSON.stringify(build));
    assert.ok(existsSync(small.path(kept)), kept);
  }
});

test('links among the assets are followed where the installed Angular follows them', async (t) => {
  const cases = [
    { version: '22.2.7', isCopied: true },
    { version: '22.2.7', followSymlinks: false, isCopied: false },
    { version: '22.3.0', isCopied: false },
    { version: '22.3.0', followSymlinks: true, isCopied: true },
  ];
  for (const { version, followSymlinks, isCopied } of cases) {
    const manifest = JSON.stringify({ name: '@angular/core', version });
    const small = workspace(t, {
      files: { 'node_modules/@angular/core/package.json': manifest, 'public/a': '', 'art/b': '' },
      build: { assets: [{ glob: '**/*', input: 'public', followSymlinks }] },
    });
    symlinkSync(small.path('art'), small.path('public/art'));
    await small.build();
    assert.equal(existsSync(small.path('out/browser/art/b')), isCopied, version);
  }
});

test("the server's code may not lie in the public folder", async (t) => {
  const build = { ...into('out'), server: 'src/server.ts', ssr: true };
  await assert.rejects(workspace(t, { build }).resolved('build'), /where browsers could fetch it/);
});

test('a failed build leaves the last one as it is, and shows no stack', async (t) => {
  const small = workspace(t, { build: { styles: ['src/a.scss'] }, files: { 'src/a.scss': '' } });
  await small.build();
  const before = readdirSync(small.path('out/browser'));
  const faults = [
    ['src/a.scss', 'a { top: $lost }', /Undefined variable[^]*a\.scss/],
    ['src/a.scss', 'a { top: url(lost.png) }', /a\.scss.*cannot find the file of url\(lost\.png\)/],
    ['src/a.scss', '@import "lost.css";', /lost\.css/],
    ['src/main.ts', 'import "./lost";', /lost/],
    [
      'src/main.ts',
      'import { join } from "node:path"; console.log(join);',
      /"node:path", which Node has/,
    ],
    ['src/main.ts', COMPONENT, /card\.css/],
  ];
  for (const [file, text, message] of faults) {
    small.write(file, text);
    const error = await small.build().then(assert.fail, (thrown) => thrown);
    assert.match(error.stack, message);
    assert.doesNotMatch(error.stack, /^\s+at |\?inline/m);
    assert.deepEqual(readdirSync(small.path('out/browser')), before);
    small.write(file, '');
  }
});

test("a map names a module that has no file in the same way wherever the workspace lies", async (t) => {
  const files = { 'src/first.js': 'console.log(1)' };
  const project = { i18n: { sourceLocale: 'de' } };
  const build = { polyfills: ['src/first.js'], sourceMap: true };
  const small = workspace(t, { files, project, build });
  await small.build();
  assert.ok(JSON.parse(small.read('polyfills.js.map')).sources.includes('@ngcast/polyfills'));
});

test('global scripts keep their licences, and get the definitions', async (t) => {
  const files = {
    'node_modules/chart/package.json': '{ "name": "chart", "license": "MIT" }',
    'node_modules/chart/LICENSE.md': 'The terms of chart',
    'node_modules/chart/all.js': 'var chart = RELEASE',
    'src/own.js': '/*! The terms of own */ (function () {})()',
  };
  const scripts = ['chart/all.js', 'src/own.js'];
  const small = workspace(t, { files, build: { scripts, define: { RELEASE: '7' } } });
  await small.build();
  assert.match(readFileSync(small.path('out/3rdpartylicenses.txt'), 'utf8'), /terms of chart/);
  assert.match(small.read('scripts.js'), /var chart=7[^]*terms of own/);
});

test('several sheets make one bundle, whose map leads to the Sass that was written', async (t) => {
  const files = {
    'src/a.scss': '@use "part";',
    'src/_part.scss': '$gap: 3px;\n\n.own {\n  top: $gap;\n}',
    'src/b.css': '@import "//cdn.example/all.css"; /*! terms */ b { top: 0 }',
  };
  const styles = ['src/a.scss', 'src/b.css'].map((input) => ({
    input,
    inject: false,
    bundleName: 'dark',
  }));
  const small = workspace(t, { files, build: { styles, sourceMap: true, outputHashing: 'all' } });
  await small.build();
  const css = small.read('dark.css');
  const link = '/*# sourceMappingURL=dark.css.map */';
  assert.equal(css, `@import"//cdn.example/all.css";.own{top:3px}b{top:0}\n${link}\n`);
  const origin = new SourceMap(JSON.parse(small.read('dark.css.map'))).findEntry(
    0,
    css.indexOf('.own'),
  );
  assert.deepEqual([origin.originalSource, origin.originalLine], ['src/_part.scss', 2]);
});

test("a component's sheet and a served one have maps that lead to what was written", async (t) => {
  const files = {
    'src/main.ts': COMPONENT.replace('card.css', 'card.scss'),
    'src/card.scss': '$gap: 3px;\n\n.own {\n  top: $gap;\n}',
    'src/a.scss': '\n.global { top: 0 }',
  };
  const small = workspace(t, { files, build: { styles: ['src/a.scss'], sourceMap: true } });
  const originOf = (json) => {
    const entry = new SourceMap(JSON.parse(json)).findEntry(0, 0);
    return [entry.originalSource, entry.originalLine];
  };
  await small.build();
  const [, name] = /sourceMappingURL=(card-\w+\.css\.map)/.exec(small.read('main.js'));
  assert.deepEqual(originOf(small.read(name)), ['src/card.scss', 2]);

  const { text } = await small.serve();
  const inlineMap = async (path) =>
    atob(/\/\*# sourceMappingURL=data:[^,]*,([^ ]+)/.exec(await text(path))[1]);
  assert.match(originOf(await inlineMap('/styles.css')).join(), /a\.scss,1$/);
  assert.match(await inlineMap('/src/main.ts'), /"src\/card\.scss"/);
});

test("with vendor maps, a build's map leads to a package's own sources", async (t) => {
  const map = { version: 3, sources: ['src/all.ts'], sourcesContent: ['own'], mappings: 'AAAA' };
  const files = {
    'node_modules/chart/package.json': '{ "main": "all.js" }',
    'node_modules/chart/all.js': 'console.log("chart");\n//# sourceMappingURL=all.js.map',
    'node_modules/chart/all.js.map': JSON.stringify(map),
    'src/main.ts': 'import "chart";',
  };
  const small = workspace(t, { files, build: { sourceMap: { vendor: true } } });
  await small.build();
  assert.match(JSON.parse(small.read('main.js.map')).sources.join(), /chart\/src\/all\.ts/);
});

test('statsJson says what each file is made of', async (t) => {
  const files = {
    'src/main.ts': 'import("./lazy").then(console.log);',
    'src/lazy.ts': 'export default 1;',
  };
  const small = workspace(t, { files, build: { statsJson: true } });
  await small.build();
  const { outputs } = JSON.parse(readFileSync(small.path('out/browser-stats.json'), 'utf8'));
  const { path } = outputs['main.js'].imports.find(({ kind }) => kind === 'dynamic-import');
  const bytes = small.read(path).length;
  assert.deepEqual(outputs[path].inputs, { 'src/lazy.ts': { bytesInOutput: bytes } });
  assert.equal(outputs[path].bytes, bytes);
});

test("the user's own plugins see the page and the written build", async (t) => {
  let written;
  const own = {
    name: 'own',
    transformIndexHtml: () => [{ tag: 'meta', attrs: { name: 'release' } }],
    writeBundle: () => void (written = small.read('index.html')),
  };
  const small = workspace(t, { settings: { plugins: [own] } });
  await small.build();
  assert.match(written, /<meta name="release">[^]*<script src="main.js"/);
  assert.deepEqual(readdirSync(small.path('out/browser')), ['index.html', 'main.js']);
});

test("the plugin reads Nx's project.json, under the defaults of nx.json", async (t) => {
  const options = { browser: '{projectRoot}/src/start.ts', tsConfig: 'tsconfig.app.json' };
  const build = { executor: '@nx/angular:application', options, defaultConfiguration: 'live' };
  const defaults = {
    options: { outputPath: '{workspaceRoot}/out' },
    configurations: { live: { define: { WHERE: '"{projectName}"' } } },
  };
  const files = {
    'nx.json': JSON.stringify({ targetDefaults: { '@nx/angular:application': defaults } }),
    'apps/shop/project.json': JSON.stringify({ projectType: 'application', targets: { build } }),
    'apps/api/project.json':
      '{ "projectType": "application", "targets": { "build": { "executor": "@nx/js:tsc" } } }',
    'apps/shop/src/start.ts': 'declare const WHERE: string; console.log(WHERE);',
    'apps/shop/src/index.html': '',
    'angular.json': null,
  };
  const small = workspace(t, { files });
  await small.build();
  assert.match(small.read('main.js'), /log\(.shop.\)/);
});
