// Other ways to set up and to run the same application.
import assert from 'node:assert/strict';
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { existsSync, globSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { SourceMap } from 'node:module';
import { resolve } from 'node:path';
import { after, test } from 'node:test';
import { setTimeout as sleep } from 'node:timers/promises';
import ngcast from 'ngcast/vite';
import { build, createServer, preview, resolveConfig } from 'vite';
import * as shop from './support.mjs';

const browser = await shop.launchBrowser();
after(() => browser.close());

const LOOPBACK = { host: '127.0.0.1', port: 0 };
const NO_SERVER = { server: undefined, ssr: undefined, outputMode: undefined };

/** A configuration for the browser's side alone. */
function config(options, rest) {
  const plugins = [
    ngcast({
      typeCheck: false,
      build: { ...NO_SERVER, outputPath: 'dist/variant', ...options },
    }),
  ];
  return {
    configFile: false,
    logLevel: 'silent',
    plugins,
    server: LOOPBACK,
    preview: LOOPBACK,
    ...rest,
  };
}

function create(t, path, text) {
  writeFileSync(path, text);
  t.after(() => rmSync(path, { force: true }));
}

const built = (pattern) =>
  globSync(`dist/variant/browser/${pattern}`).map((path) => readFileSync(path, 'utf8'));

test('a workspace that cannot be built is refused with the reason', async (t) => {
  const resolved = (options) =>
    resolveConfig({ configFile: false, plugins: [ngcast(options)] }, 'build');
  await assert.rejects(resolved({ project: 'bank' }), /choose one of the projects.*: shop/);
  await assert.rejects(
    resolved({ configuration: 'qa' }),
    /no configuration "qa"; it has production, development/,
  );
  await assert.rejects(resolved({ build: { styles: ['lost.css'] } }), /cannot find lost\.css/);
  t.after(shop.edit('angular.json', '"version": 1,', '"version": 1'));
  await assert.rejects(resolved({}), /angular\.json:3: CommaExpected/);
});

test('files as people save them, a base path, a JSON replacement, a worker and source maps', async (t) => {
  t.after(shop.edit('angular.json', '{', '\uFEFF// Saved on Windows\r\n{'));
  t.after(shop.edit('src/app/home.scss', '@use', '\uFEFF@use'));
  t.after(shop.edit('src/index.html', '<!doctype', '\uFEFF<!doctype'));
  create(t, 'src/a.json', '"a"');
  create(t, 'src/b.json', '"b"');
  create(t, 'src/echo.worker.ts', 'const text: string = "from the worker"; postMessage(text);');
  const extra = `import letter from './a.json';
    const worker = new Worker(new URL('./echo.worker', import.meta.url), { type: 'module' });
    worker.onmessage = ({ data }) => (document.title = letter + ' ' + data);`;
  t.after(shop.edit('src/main.ts', '\n\n', `\n${extra}\n`));
  const options = {
    baseHref: '/shop/',
    sourceMap: true,
    fileReplacements: [{ replace: 'src/a.json', with: 'src/b.json' }],
  };

  await build(config(options));
  const servers = [
    await preview(config(options)),
    await (await createServer(config(options))).listen(),
  ];
  t.after(() => Promise.all(servers.map((server) => server.close())));
  const visit = async ({ httpServer }) => {
    const { page, errors } = await shop.openPage(
      browser,
      `http://127.0.0.1:${httpServer.address().port}/shop/`,
    );
    await shop.useShop(page);
    await shop.waitForText(page, 'title', 'b from the worker');
    assert.deepEqual([await shop.staticFiles(page), errors], [shop.STATIC_FILES, []]);
    await page.close();
  };
  await visit(servers[0]);
  await visit(servers[1]);

  const lines = built('main-*.js')[0].split('\n');
  const line = lines.findIndex((text) => text.includes('plenty'));
  const origin = new SourceMap(JSON.parse(built('main-*.js.map')[0])).findEntry(
    line,
    lines[line].indexOf('plenty'),
  );
  assert.deepEqual(
    [origin.originalSource.split('/').at(-1), origin.originalLine + 1],
    ['stock.ts', 6],
  );
});

test('the development server follows a file that is named before it exists', async (t) => {
  const server = await (await createServer(config())).listen();
  t.after(() => server.close());
  const { page } = await shop.openPage(browser, server.resolvedUrls.local[0]);
  t.after(() => page.close());
  t.after(shop.edit('src/app/home.ts', './home.html', './away.html'));
  await page.waitForSelector('vite-error-overlay', { state: 'attached' });
  create(t, 'src/app/away.html', '<h2>Back soon</h2>');
  await shop.waitForText(page, 'h2', 'Back soon');
  assert.equal(await page.locator('vite-error-overlay').count(), 0);
});

test('a template that a global sheet scans, as with Tailwind, is still replaced in place', async (t) => {
  const template = resolve('src/app/home.html');
  const scan = {
    postcssPlugin: 'scan',
    Once(root, { result }) {
      if (!result.opts.from.includes('global.scss')) return;
      result.messages.push({ type: 'dependency', plugin: 'scan', file: template });
      if (readFileSync(template, 'utf8').includes('in the bag'))
        root.append('h2 { padding-top: 13px }');
    },
  };
  const server = await (
    await createServer(config({}, { css: { postcss: { plugins: [scan] } } }))
  ).listen();
  t.after(() => server.close());
  const { page } = await shop.openPage(browser, server.resolvedUrls.local[0]);
  t.after(() => page.close());
  await page.click('#add');
  t.after(shop.edit(template, 'in the basket', 'in the bag'));
  await shop.waitForStyle(page, 'h2', 'paddingTop', '13px');
  await shop.waitForText(page, 'h2', '1 in the bag');
});

test('Vitest has globals, and the specs, set-up files and providers of the test target', async (t) => {
  const options = {
    include: ['src/given*.spec.ts'],
    setupFiles: ['set-up.js'],
    providersFile: 'providers.js',
  };
  t.after(
    shop.edit('angular.json', '"serve":', `"test": ${JSON.stringify({ options })}, "serve":`),
  );
  create(t, 'set-up.js', 'globalThis.first = "a";');
  create(t, 'providers.js', 'export default [{ provide: "second", useValue: "b" }];');
  const spec = `/// <reference types="vitest/globals" />
    import { TestBed } from '@angular/core/testing';
    declare const first: string;
    describe('the target', () => it('applies', () => expect(first + TestBed.inject<string>('second' as never)).toBe('ab')));`;
  create(t, 'src/given.spec.ts', spec);
  const { status, output } = await shop.run('vitest', 'run');
  assert.match(output, /Tests +1 passed \(1\)/);
  assert.equal(status, 0);
});

test('a build with neither polyfills nor a locale has no script for them', async (t) => {
  t.after(shop.edit('angular.json', '"sourceLocale"', '"unused"'));
  const { environments } = await resolveConfig(config({ polyfills: [] }), 'build');
  assert.deepEqual(Object.keys(environments.client.build.rolldownOptions.input), [
    'main',
    'styles',
  ]);
});

test('a build in watch mode follows a template and a Sass partial', async (t) => {
  rmSync('dist/variant', { recursive: true, force: true });
  const watcher = await build(config({ optimization: false }, { build: { watch: {} } }));
  t.after(() => watcher.close());
  const holds = (text) => built('main-*.js').some((code) => code.includes(text));
  await shop.until(() => existsSync('dist/variant/browser/index.html'));
  await sleep(500);
  t.after(shop.edit('src/app/home.html', 'Hello,', 'Welcome back,'));
  await shop.until(() => holds('Welcome back,'));
  await sleep(500);
  t.after(shop.edit('src/styles/_palette.scss', '0, 128, 0', '1, 2, 3'));
  await shop.until(() => holds('rgb(1, 2, 3)'));
});

test('Vitest in watch mode runs a spec again when its template changes', async (t) => {
  const vitest = spawn('node_modules/.bin/vitest', ['watch', 'src'], {
    env: { ...process.env, NO_COLOR: '1' },
  });
  t.after(() => vitest.kill() && once(vitest, 'exit'));
  let output = '';
  vitest.stdout.on('data', (text) => (output += text));
  await shop.until(() => output.includes('Waiting for file changes'));
  t.after(shop.edit('src/app/home.html', 'in the basket', 'in the bag'));
  await shop.until(() => /Tests +1 failed/.test(output));
});
