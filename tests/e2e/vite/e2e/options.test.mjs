// The options of angular.json, each in a small workspace of its own below the application.
import assert from 'node:assert/strict';
import { existsSync, readFileSync, readdirSync, rmSync, symlinkSync } from 'node:fs';
import { test } from 'node:test';
import { setTimeout as sleep } from 'node:timers/promises';
import * as shop from './support.mjs';
import { COMPONENT, FILES, utf16, workspace } from './workspace.mjs';

test('an option that would be lost is named', async (t) => {
  const resolved = (build) => workspace(t, { build }).resolved('build');
  await assert.rejects(
    resolved({ customWebpackConfig: { path: 'a.js' } }),
    /not support customWebpackConfig/,
  );
  await assert.rejects(
    resolved({ outputPath: { base: 'src', browser: '' } }),
    /holds the application's sources/,
  );
  await resolved({ outputMode: 'static', vendorChunk: true, serviceWorker: false });

  const small = workspace(t, {
    serve: { publicHost: 'shop.test' },
  });
  await assert.rejects(small.resolved('build', 'stagign'), /no configuration "stagign"/);
  await small.resolved('serve');
  assert.match(small.warnings.join(), /ignores publicHost/);
});

test("the development server builds what its configuration's buildTarget names", async (t) => {
  const define = (value) => ({ define: { WHICH: value } });
  const configurations = {
    plain: { buildTarget: 'small:build' },
    both: { buildTarget: 'small:build:development,staging' },
    other: { buildTarget: 'small:second' },
    foreign: { buildTarget: 'large:build' },
  };
  const builds = { production: define('1'), development: define('2'), staging: define('3') };
  const targets = {
    build: { configurations: builds, defaultConfiguration: 'production' },
    second: { options: define('4') },
    serve: { configurations },
  };
  const small = workspace(t, { targets });
  const which = async (mode) => (await small.resolved('serve', mode)).define.WHICH;
  const modes = ['plain', 'development', 'both', 'staging', 'other'];
  assert.deepEqual(await Promise.all(modes.map(which)), ['1', '2', '3', '3', '4']);
  await assert.rejects(which('foreign'), /another project/);
  assert.deepEqual(small.warnings, []);
});

test('the page keeps its own tags and their order, and gets those that the options ask for', async (t) => {
  const own = '<video poster="src/a.png"></video><script defer src="own.js" nonce="mine"></script>';
  const page = `<html lang="en"><head><base target="_top"></head><body><a ngCspNonce="n"></a>${own}</body></html>`;
  const files = {
    'src/index.html': utf16(page),
    'src/a.png': 'a',
    'src/a.css': utf16('a::after { content: "é" }'),
  };
  const build = {
    styles: ['src/a.css'],
    baseHref: '/b/',
    deployUrl: 'static/',
    optimization: { styles: { inlineCritical: false } },
    crossOrigin: 'use-credentials',
  };
  const small = workspace(t, { files, build, project: { i18n: { sourceLocale: 'he' } } });
  await small.build();
  const ours = (file) => `="static/${file}" crossorigin="use-credentials">`;
  const script = (file) =>
    `<script nonce="n" src="static/${file}" type="module" crossorigin="use-credentials"></script>`;
  assert.equal(
    small.read('index.html').replace(/>\s+/g, '>'),
    `<html lang="he" dir="rtl"><head><base href="/b/" target="_top"><link nonce="n" rel="stylesheet" href${ours('styles.css')}` +
      `</head><body><a ngCspNonce="n"></a>${own}${script('polyfills.js')}${script('main.js')}</body></html>`,
  );
  assert.match(small.read('styles.css'), /content:"\\e9"/);
});

test('a fragment of a page gets the tags too, and they make no CORS request unasked', async (t) => {
  const files = { 'src/index.html': '<my-app></my-app>', 'src/a.css': 'a { top: 0 }' };
  const small = workspace(t, {
    files,
    build: { styles: ['src/a.css'], deployUrl: 'https://static.example/', optimization: false },
  });
  await small.build();
  assert.deepEqual(small.read('index.html').match(/<(link|script|my-app)[^>]*>/g), [
    '<link rel="stylesheet" href="https://static.example/styles.css">',
    '<my-app>',
    '<script src="https://static.example/main.js" type="module">',
  ]);
});

test('files go where the builder would put them', async (t) => {
  const files = {
    'out/browser/old.txt': '',
    'legal/terms.txt': 'terms',
    'src/main.ts': COMPONENT,
    'src/card.css': '',
  };
  const sourceMap = { sourcesContent: false };
  const small = workspace(t, {
    files,
    build: { assets: ['legal'], deleteOutputPath: false, sourceMap },
  });
  await small.build();
  assert.deepEqual([small.read('old.txt'), small.read('legal/terms.txt')], ['', 'terms']);
  assert.match(readFileSync(small.path('out/3rdpartylicenses.txt'), 'utf8'), /@angular\/core/);
  assert.equal(JSON.parse(small.read('main.js.map')).sourcesContent, undefined);

  const targets = { build: { builder: '@angular-devkit/build-angular:browser' } };
  const older = workspace(t, { targets, build: { extractLicenses: false } });
  await older.build();
  assert.deepEqual(readdirSync(older.path('out')), ['index.html', 'main.js']);
});

test('without angular.json, the entry lies in the source root', async (t) => {
  const build = {
    tsConfig: 'a/tsconfig.json',
    main: 'a/src/main.ts',
    assets: ['a/src/b.txt'],
    outputPath: 'out',
  };
  const files = {
    'a/tsconfig.json': FILES['tsconfig.app.json'],
    'a/src/main.ts': '',
    'a/src/b.txt': 'b',
  };
  const small = workspace(t, {
    files: { ...files, 'a/src/index.html': '<title>a</title>' },
    plugin: { build },
  });
  rmSync(small.path('angular.json'));
  await small.build();
  assert.equal(small.read('b.txt'), 'b');
  assert.match(small.read('index.html'), /<title>a/);
});

test('a budget warns, or fails the build before it writes', async (t) => {
  const files = {
    'src/main.ts': `${COMPONENT} import('./lazy').then(console.log);`,
    'src/card.css': `a::after { content: "${'a'.repeat(2000)}" }`,
    'src/lazy.ts': `export default "${'a'.repeat(1e6)}";`,
  };
  const budgets = [
    { type: 'initial', maximumError: '1mb' },
    { type: 'anyComponentStyle', maximumWarning: '2kB', maximumError: '4kB' },
    { type: 'bundle', name: 'lazy', baseline: '2mb', warning: '10%' },
  ];
  const small = workspace(t, { files, build: { budgets } });
  await small.build();
  assert.deepEqual(
    small.warnings
      .filter((text) => text.includes('budget'))
      .map((text) => text.replace(/\.\d+ kB/g, '')),
    [
      'src/card.css has 2, over its budget of 2',
      'the bundle lazy has 1000, under its budget of 1800',
    ],
  );
  const large = workspace(t, {
    files,
    build: { budgets: [{ type: 'allScript', maximumError: '1mb' }] },
  });
  await assert.rejects(large.build(), /the JavaScript has .* over its budget of 1000.00 kB/);
  assert.equal(existsSync(large.path('out/browser/main.js')), false);
});

test('PostCSS plugins and Tailwind 3 are found where Angular looks for them', async (t) => {
  const plugin = `module.exports = ({ config = 'none', name = config.split('/').at(-1) }) =>
    ({ postcssPlugin: 'test', Once: (root) => void root.append('a::after { content: "' + name + '" }') });`;
  const tailwind = {
    'node_modules/tailwindcss/index.js': plugin,
    'node_modules/tailwindcss/package.json': '{ "version": "3.4.0" }',
    'tailwind.config.js': '',
    'src/a.css': 'b { top: 0 }',
  };
  const json = {
    'app/postcss.config.json': '{ "plugins": { "tailwindcss": { "name": "json" } } }',
  };
  const styles = async (files, project) => {
    const small = workspace(t, {
      files,
      project,
      build: { styles: ['src/a.css'], tsConfig: 'tsconfig.app.json' },
    });
    return small.build().then(() => small.read('styles.css'));
  };
  assert.match(await styles(tailwind), /"tailwind.config.js"/);
  assert.match(
    await styles({ ...tailwind, ...json }, { root: 'app', sourceRoot: 'src' }),
    /"json"/,
  );
});

test('a url() in an imported Sass file starts from that file, also when it is computed', async (t) => {
  const files = {
    'src/a.scss':
      '@use "parts/icons"; @import "~fonts/scss/all"; @import "old"; @import "shared"; @import "long";',
    'src/parts/_icons.scss': utf16(`$name: 'b c.png'; // Don't
      a { top: url($name); --own: url("#{$name}#x"); left: url(data:,a); right: url('//host/#{$name}'); bottom: url(#{'"data:,b"'}); content: "url(d.png)" }`),
    'src/parts/b c.png': 'b',
    'src/parts/d.png': 'd',
    'src/_long.scss': `a { top: url("${'#{1}'.repeat(60)}" + '.png') }`,
    [`src/${'1'.repeat(60)}.png`]: '1',
    'src/_old.scss': 'i { top: 0 }',
    'src/_old.import.scss': 'u { top: 1px }',
    'node_modules/fonts/package.json': '{}',
    'node_modules/fonts/scss/_all.scss':
      '$path: "../files"; b { top: url(#{$path}/e.woff?v=1); left: url("#{"../files"}/e.woff") }',
    'node_modules/fonts/files/e.woff': 'e',
    'theme/_shared.scss': '@import "plain.css"; q { top: url(f.png) }',
    'theme/plain.css': 's { top: 2px }',
    'theme/f.png': 'f',
  };
  const stylePreprocessorOptions = {
    includePaths: ['theme'],
    sass: { silenceDeprecations: ['import'] },
  };
  const small = workspace(t, {
    files,
    build: { styles: ['src/a.scss'], stylePreprocessorOptions },
  });
  await small.build();
  assert.deepEqual(
    small
      .read('styles.css')
      .trim()
      .split(/(?<=})/),
    [
      's{top:2px}',
      'a{top:url(./media/b%20c.png);--own: url(./media/b%20c.png#x);left:url(data:,a);right:url(//host/b\\ c.png);bottom:url(data:,b);content:"url(d.png)"}',
      'b{top:url(./media/e.woff?v=1);left:url(./media/e.woff)}',
      'u{top:1px}',
      'q{top:url(./media/f.png)}',
      `a{top:url(./media/${'1'.repeat(60)}.png)}`,
    ],
  );
});

test('Less looks in the include paths before the packages, and a url() starts from its own file', async (t) => {
  const files = {
    'src/a.less': '@import "base"; @import "kit/parts/icon";',
    'theme/base.less': '@name: "a.png"; a { top: url("@{name}") }',
    'theme/a.png': 'a',
    'node_modules/base/package.json': '{ "main": "index.js" }',
    'node_modules/base/index.js': 'module.exports = 1;',
    'node_modules/kit/package.json': '{ "exports": { "./parts/icon": "./less/icon.less" } }',
    'node_modules/kit/less/icon.less': 'b { top: url(../b.png) }',
    'node_modules/kit/b.png': 'b',
    'src/main.ts': COMPONENT.replace('card.css', 'card.less'),
    'src/card.less': '@import "base";',
  };
  const stylePreprocessorOptions = { includePaths: ['theme'] };
  const small = workspace(t, { files, build: { styles: ['src/a.less'], stylePreprocessorOptions } });
  await small.build();
  assert.equal(small.read('styles.css').trim(), 'a{top:url(./media/a.png)}b{top:url(./media/b.png)}');

  small.write('src/card.less', 'a {\n  top: @lost;\n}');
  await assert.rejects(small.build(), { message: /^.*card\.less:2:\d+: .*@lost is undefined$/ });
});

test('Browserslist chooses the syntax', async (t) => {
  const files = {
    'src/main.ts': 'console.log(window.a?.b);',
    '.browserslistrc': 'chrome 70\nchrome 120\nie 11',
  };
  const small = workspace(t, { files });
  await small.build();
  assert.doesNotMatch(small.read('main.js'), /\?\./);
});

test('an external dependency stays an import, with every path in it', async (t) => {
  const files = {
    'src/main.ts': 'import "chart/bar"; import "@maps/core"; import "./own";',
    'src/own.ts': 'alert(1)',
  };
  const small = workspace(t, { files, build: { externalDependencies: ['chart', '@maps/*'] } });
  await small.build();
  assert.match(small.read('main.js'), /import"chart\/bar";import"@maps\/core";alert/);
  const { text } = await small.serve();
  assert.match(
    await text('/src/main.ts'),
    /import "chart\/bar" *;\s*import "@maps\/core" *;\s*import "\/src\/own.ts"/,
  );
  assert.deepEqual(small.warnings, []);
});

test("the serve target's path, headers and proxy globs apply", async (t) => {
  const api = await shop.listen((request, response) => response.end(`backend ${request.url}`));
  t.after(api.close);
  const proxy = JSON.stringify({
    '/api/**': { target: api.url },
    '/data/*.json': { target: api.url },
  });
  const serve = { servePath: 'here', headers: { 'x-own': 'yes' }, proxyConfig: 'proxy.json' };
  const files = { 'proxy.json': utf16(proxy), 'src/a.txt': 'a', 'src/a.js': 'a' };
  const { get, text } = await workspace(t, {
    files,
    serve,
    build: { assets: ['src/a.txt'], scripts: ['src/a.js'] },
  }).serve();
  const header = async (path) => (await get(`/here/${path}`)).headers.get('x-own');
  assert.deepEqual(await Promise.all(['', 'a.txt', 'scripts.js'].map(header)), [
    'yes',
    'yes',
    'yes',
  ]);
  const isProxied = async (path) => (await text(path)) === `backend ${path}`;
  const paths = [
    '/api?a=1',
    '/api/b?to=/.well-known',
    '/data/a.json?v=1/2',
    '/data/a?file=b.json',
    '/apis',
  ];
  assert.deepEqual(await Promise.all(paths.map(isProxied)), [true, true, true, false, false]);
});

for (const [name, settings] of Object.entries({
  "Vite's hmr": { own: { hmr: false } },
  hmr: { serve: { hmr: false } },
})) {
  test(`with ${name} off, the next page load has the edit`, async (t) => {
    const files = {
      'src/main.ts': COMPONENT,
      'src/card.css': '@import "part.css";',
      'src/part.css': 'a { top: 1px }',
    };
    const small = workspace(t, { files, ...settings });
    const { text } = await small.serve();
    assert.doesNotMatch(await text('/src/main.ts'), /component-update/);
    small.write('src/main.ts', COMPONENT.replace('first', 'second'));
    await shop.until(async () => (await text('/src/main.ts')).includes('"second"'));
    small.write('src/part.css', 'a { top: 2px }');
    await shop.until(async () => (await text('/src/main.ts')).includes('top: 2px'));
  });
}

test('the development server reports a broken tsconfig, and follows a change of its paths', async (t) => {
  const tsconfig = (file) =>
    FILES['tsconfig.app.json'].replace('"target"', `"paths": { "own": ["./src/${file}"] }, $&`);
  const files = {
    'tsconfig.app.json': tsconfig('a'),
    'src/main.ts': 'import "own";',
    'src/a.ts': '',
    'src/b.ts': '',
  };
  const small = workspace(t, { files });
  const { text } = await small.serve();
  assert.match(await text('/src/main.ts'), /src\/a\.ts/);
  small.write('tsconfig.app.json', '{ broken');
  await shop.until(() => small.warnings.some((warning) => warning.includes('tsconfig.app.json')));
  await sleep(100);
  small.write('tsconfig.app.json', tsconfig('b'));
  await shop.until(async () => (await text('/src/main.ts')).includes('src/b.ts'));
});

test('what a file of polyfills imports is pre-bundled from the start, which spares a reload', async (t) => {
  const files = { 'src/polyfills.ts': 'import "zone.js";', 'package.json': '{}' };
  const { server } = await workspace(t, {
    files,
    build: { polyfills: ['src/polyfills.ts'] },
  }).serve();
  const { depsOptimizer } = server.environments.client;
  await depsOptimizer.scanProcessing;
  const { discovered, optimized } = depsOptimizer.metadata;
  assert.deepEqual(Object.keys({ ...discovered, ...optimized }), ['zone.js']);
});

test("a package's computed imports are pre-bundled with it", async (t) => {
  const files = {
    'src/main.ts': 'import { load } from "widgets"; load("app");',
    'node_modules/widgets/index.js':
      'export const load = (name) => import(/* @vite-ignore */ `./${name}.entry.js${""}`);',
    'node_modules/widgets/app.entry.js': 'export default "the entry";',
  };
  const { text } = await workspace(t, { files }).serve();
  const [, library] = /from "(.*widgets.*)"/.exec(await text('/src/main.ts'));
  const [, entry] = /import\("(.*app\.entry.*)"\)/.exec(await text(library));
  assert.match(await text(entry), /the entry/);
});

test('lowered async code finds its helper in a Vite that has none', async (t) => {
  const files = { 'src/main.ts': 'export const twice = async (it: number) => 2 * (await it);' };
  const small = workspace(t, { files, build: { polyfills: ['zone.js'] }, settings: { oxc: false } });
  const { server, text } = await small.serve();
  assert.match(await text('/src/main.ts'), /ngcast:async-runner/);
  assert.equal(await (await server.ssrLoadModule('/src/main.ts')).twice(2), 4);
});

test('the watcher does not follow a link that leads in a circle', async (t) => {
  const small = workspace(t);
  symlinkSync('.', small.path('again'));
  const { watcher } = (await small.serve()).server;
  const folders = () => Object.keys(watcher.getWatched());
  while (!folders().includes(small.path('src'))) await sleep(20);
  await sleep(200);
  const below = folders().filter((folder) => folder.includes('/again'));
  assert.deepEqual(below, []);
});

test('a project that builds nothing is not offered as a choice', async (t) => {
  const small = workspace(t);
  const definition = JSON.parse(readFileSync(small.path('angular.json'), 'utf8'));
  definition.projects.small.projectType = 'application';
  definition.projects.e2e = { projectType: 'application', root: '' };
  small.write('angular.json', JSON.stringify(definition));
  await small.build();
  assert.match(small.read('index.html'), /main/);
});

test('neither a restart nor closing leaves a checker running', async (t) => {
  const small = workspace(t, {
    files: { 'src/main.ts': 'const a: string = 1;' },
    plugin: { typeCheck: true },
  });
  const reports = () => small.warnings.filter((text) => text.includes('TS2322')).length;
  const { server } = await small.serve();
  await shop.until(() => reports() === 1);
  await server.restart();
  await shop.until(() => reports() === 2);
  assert.equal(shop.checkersIn(small.path('')), 1);
  await server.close();
  assert.equal(shop.checkersIn(small.path('')), 0);
});
