// What `ng build` prints, and `ng build --watch`.
import assert from 'node:assert/strict';
import { existsSync, globSync, rmSync } from 'node:fs';
import { test } from 'node:test';
import { until, workspace } from './support.mjs';

function application(t, options, builder = 'ngcast:application') {
  const build = { builder, options: { tsConfig: 'tsconfig.json', outputPath: 'out', ...options } };
  const shop = { projectType: 'application', root: '', architect: { build } };
  return workspace(t, {
    'angular.json': { version: 1, projects: { shop } },
    'tsconfig.json': { compilerOptions: { module: 'preserve', types: [] }, files: ['src/main.ts'] },
    'src/index.html': '<html><head></head><body>first</body></html>',
    'src/main.ts': 'import("./lazy").then(console.log);',
    'src/lazy.ts': 'export const text: string = "first";',
    'src/a.scss': 'a { top: 1px }',
    'public/a.txt': 'first',
  });
}

test('a build prints its sizes and budgets, and a failed one its errors with no stack', async (t) => {
  const shop = application(t, { budgets: [{ type: 'initial', maximumWarning: '10b' }] });
  const built = await shop.ng('build');
  assert.equal(built.status, 0, built.output);
  assert.match(built.output, /the initial load has .* over its budget of 0\.01 kB/);
  assert.match(built.output, /^main\.js +\| main +\| +[\d.]+ kB[^]*^chunk-.*\| lazy +\|/m);
  assert.match(built.output, /Output location: .*out\s+Application bundle generation complete/);
  assert.doesNotMatch(built.output, /vite/i);

  shop.write('src/lazy.ts', 'export const text: string = 1;');
  const failed = await shop.ng('build');
  assert.equal(failed.status, 1);
  assert.match(failed.output, /TS2322[^]*src\/lazy\.ts:1[^]*Application bundle generation failed/);
  assert.doesNotMatch(failed.output, /^\s+at /m);
});

test('an import that leads nowhere keeps the last build, unless its failure is caught', async (t) => {
  const shop = application(t, { optimization: false });
  shop.write('src/main.ts', 'import "charts";');
  const build = (code) => (shop.write('node_modules/charts/index.js', code), shop.ng('build'));
  const built = await build(`import('a').then((it) => it).catch(() => {});
    import('./b.js').then(console.log, () => {});
    (async () => { try { await import('c'); } catch {} })();
    try { require('d'); } catch {}`);
  assert.equal(built.status, 0, built.output);
  const code = shop.read('out/browser/main.js');
  assert.match(code, /import\("a"\)[^]*import\("\.\/b\.js"\)[^]*import\("c"\)/);

  const failed = await build(`import 'a';
    import('b').then(console.log);
    try { import('c'); } catch { require('d'); }
    try { setTimeout(async () => await import('e')); } catch {}`);
  assert.equal(failed.status, 1);
  const named = [...failed.output.matchAll(/index\.js imports "(\w)", which cannot be found/g)];
  assert.equal(named.map(([, name]) => name).join(''), 'abcde');
  assert.equal(shop.read('out/browser/main.js'), code);
});

test('code that a server shares may import a sheet', async (t) => {
  const server = { server: 'src/server.ts', ssr: { entry: 'src/server.ts' }, prerender: false };
  const shop = application(t, server);
  shop.write('node_modules/slider/index.js', 'import "./slider.css";');
  shop.write('node_modules/slider/slider.css', 'a { top: 1px }');
  shop.write('src/main.ts', 'import "slider";');
  shop.write('src/server.ts', 'import "slider"; export default () => {};');
  const built = await shop.ng('build');
  assert.equal(built.status, 0, built.output);
  const [, sheet] = /href="([^"]+\.css)"/.exec(shop.read('out/browser/index.csr.html'));
  assert.match(shop.read(`out/browser/${sheet}`), /top:1px/);
});

test('a computed import in a worker with types is bundled', async (t) => {
  const shop = application(t, { optimization: false });
  shop.write('src/main.ts', 'new Worker(new URL("./words.worker", import.meta.url));');
  shop.write('src/words.worker.ts', 'const own: string = name; import(`./words/${own}.json`).then(postMessage);');
  shop.write('src/words/de.json', '["Hallo"]');
  const built = await shop.ng('build');
  assert.equal(built.status, 0, built.output);
  const scripts = globSync('out/browser/*.js', { cwd: shop.path('') });
  assert.match(scripts.map(shop.read).join(), /Hallo/);
});

test('unset conditions are the usual ones, and an empty list is none', async (t) => {
  const exports = { module: { production: './usual.js' }, default: './plain.js' };
  const chosen = async (options) => {
    const shop = application(t, options);
    shop.write('node_modules/kit/package.json', { exports, types: 'index.d.ts' });
    shop.write('src/main.ts', '// @ts-ignore\nimport "kit";');
    for (const name of ['usual', 'plain']) shop.write(`node_modules/kit/${name}.js`, `${name}()`);
    await shop.ng('build');
    return shop.read('out/browser/main.js').trim();
  };
  const both = await Promise.all([chosen({}), chosen({ conditions: [] })]);
  assert.deepEqual(both, ['usual();', 'plain();']);
});

test("browser-esbuild has the older builder's options and folders", async (t) => {
  const options = { main: 'src/lazy.ts', polyfills: 'src/main.ts', vendorChunk: true };
  const shop = application(t, options, 'ngcast:browser-esbuild');
  const { status, output } = await shop.ng('build');
  assert.equal(status, 0, output);
  assert.match(shop.read('out/index.html'), /polyfills\.js.*main\.js/);
});

test('a watching build follows each kind of input, and outlives an error and its folder', async (t) => {
  const assets = [{ glob: '**/*', input: 'public' }];
  const shop = application(t, { assets, styles: ['src/a.scss'], browser: 'src/lazy.ts' });
  const run = shop.start('build', '--watch');
  const holds = (name, text) =>
    existsSync(shop.path(`out/browser/${name}`)) && shop.read(`out/browser/${name}`).includes(text);
  const rounds = () => run.output.split('Watching for file changes').length;
  const edit = async (name, text, isDone) => {
    const before = rounds();
    shop.write(name, text);
    await until(() => rounds() > before && isDone());
  };
  await until(() => rounds() > 1);
  await edit('src/lazy.ts', 'export const text = "second";', () => holds('main.js', 'second'));
  await edit('src/a.scss', 'a { top: 2px }', () => holds('styles.css', '2px'));
  await edit('src/index.html', '<body>second</body>', () => holds('index.html', 'second'));
  await edit('public/b.txt', 'new', () => holds('b.txt', 'new'));
  await edit('src/lazy.ts', 'export const text: string = 1;', () => run.output.includes('TS2322'));
  assert.ok(holds('main.js', 'second'));
  rmSync(shop.path('out'), { recursive: true });
  await edit('src/lazy.ts', 'export const text = "third";', () => holds('main.js', 'third'));
  assert.ok(holds('a.txt', 'first'));
  assert.doesNotMatch(run.output, /^\s+at /m);
});
