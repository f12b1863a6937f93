import assert from 'node:assert/strict';
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { after, test } from 'node:test';
import { createServer } from 'vite';
import * as shop from './support.mjs';

const api = await shop.listen((request, response) => response.end(`backend ${request.url}`));
process.env.SHOP_API = api.url;
const server = await createServer({
  logLevel: 'silent',
  forceOptimizeDeps: true,
  server: { host: '127.0.0.1', port: 0 },
});
const [url] = (await server.listen()).resolvedUrls.local;
const browser = await shop.launchBrowser();
const { page, errors } = await shop.openPage(browser, url);
const undo = [];
const overlay = page.locator('vite-error-overlay');

function edit(...args) {
  undo.push(shop.edit(...args));
}

async function assertStateKept() {
  assert.equal(await page.textContent('h2'), '1 in the basket');
  assert.equal(await page.evaluate(() => window.isSameLoad), true);
}

after(async () => {
  await Promise.all([browser.close(), server.close(), api.close()]);
  undo.toReversed().forEach((restore) => restore());
});

test('serves the application as angular.json describes it', async () => {
  await page.evaluate(() => (window.isSameLoad = true));
  await shop.useShop(page);
  assert.equal(await page.textContent('footer'), 'spring development');
  assert.deepEqual(await shop.staticFiles(page), shop.STATIC_FILES);
  assert.equal(await (await fetch(`${url}api/stock`)).text(), 'backend /v1/stock');
  assert.deepEqual(errors, []);
});

test('does not serve a file outside the workspace', async () => {
  const folder = mkdtempSync(join(tmpdir(), 'ngcast-'));
  writeFileSync(join(folder, 'private.js'), 'export async function outside() {}');
  const response = await fetch(`${url}@fs${folder}/private.js`);
  rmSync(folder, { recursive: true });
  assert.equal(response.status, 404);
});

test('replaces an edited template and keeps the state', async () => {
  edit('src/app/home.html', 'Hello,', 'Welcome,');
  await shop.waitForText(page, '#greeting', 'Welcome, Ada');
  await assertStateKept();
});

test('replaces an edited style, Sass partial and global style, and keeps the state', async () => {
  edit('src/app/home.scss', '20px', '30px');
  await shop.waitForStyle(page, 'h2', 'fontSize', '30px');
  edit('src/styles/_palette.scss', '0, 128, 0', '0, 0, 128');
  await shop.waitForStyle(page, 'h2', 'color', 'rgb(0, 0, 128)');
  await shop.waitForStyle(page, 'h1', 'color', 'rgb(0, 0, 128)');
  await assertStateKept();
});

for (const [kind, file, right, wrong, message] of [
  ['syntax', 'home.html', '</time>', '</tim>', /NG5002/],
  ['type', 'home.html', '{{ stock }}', '{{ stok }}', /TS2551.*stok/],
  ['Sass', 'home.scss', 'palette.$accent', 'palette.$missing', /Undefined variable/],
]) {
  test(`shows a ${kind} error in the overlay until it is fixed, and keeps the state`, async () => {
    edit(`src/app/${file}`, right, wrong);
    assert.match(await overlay.locator('.message-body').textContent(), message);
    edit(`src/app/${file}`, wrong, right);
    await overlay.waitFor({ state: 'detached' });
    await shop.waitForText(page, '#stock', 'plenty');
    await assertStateKept();
  });
}

test('replaces an inline template and style without a reload', async () => {
  edit('src/app/app.ts', '$gap * 2', '$gap * 3');
  await shop.waitForStyle(page, 'footer', 'marginTop', '9px');
  edit('src/app/app.ts', 'Welcome to the shop', 'Closed');
  await shop.waitForText(page, 'h1', 'Closed');
  assert.equal(await page.evaluate(() => window.isSameLoad), true);
});

test('a reload keeps the edits', async () => {
  await page.reload();
  await shop.waitForText(page, '#greeting', 'Welcome,');
  await shop.waitForStyle(page, 'h2', 'color', 'rgb(0, 0, 128)');
});

test('recompiles the users of a directive whose selector changes', async () => {
  edit('src/app/widgets.ts', '[highlight]', '[marked]');
  await page.waitForSelector('#greeting:not(.highlighted)');
  edit('src/app/widgets.ts', '[marked]', 'time');
  await page.waitForSelector('time.highlighted');
});

test('a page that was loaded with an error starts once that is fixed', async () => {
  edit('src/app/home.html', '</time>', '</tim>');
  await overlay.waitFor({ state: 'attached' });
  await page.reload();
  await overlay.waitFor({ state: 'attached' });
  edit('src/app/home.html', '</tim>', '</time>');
  await page.waitForSelector('body.started');
  assert.equal(await overlay.count(), 0);
});

test('serves a lazy route at its own address', async () => {
  await page.goto(`${url}orders`);
  await shop.waitForText(page, 'h2', 'No orders yet');
});
