import assert from 'node:assert/strict';
import { cpSync, existsSync, globSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { resolve } from 'node:path';
import { after, test } from 'node:test';
import { pathToFileURL } from 'node:url';
import sirv from 'sirv';
import * as shop from './support.mjs';

const BROWSER = 'dist/shop/browser';
const browser = await shop.launchBrowser();
after(() => browser.close());

async function visit(t, handler, path = '/') {
  const server = await shop.listen(handler);
  t.after(server.close);
  return shop.openPage(browser, server.url + path);
}

const clientOnly = (folder) => sirv(folder, { single: 'index.csr.html' });

test('a type error fails the build before it writes', async (t) => {
  rmSync('dist', { recursive: true, force: true });
  t.after(shop.edit('src/app/home.html', '{{ stock }}', '{{ stok }}'));
  const { status, output } = await shop.run('vite', 'build');
  assert.equal(status, 1);
  assert.match(output, /TS2551[^]*home\.html:9/);
  assert.equal(existsSync('dist'), false);
});

test('builds without a warning', async () => {
  const { status, output } = await shop.run('vite', 'build');
  assert.equal(status, 0, output);
  assert.doesNotMatch(output, /warn|\(!\)/i);
});

test('splits lazy code, and drops unused and development-only code', () => {
  const holding = (text) =>
    globSync('*.js', { cwd: BROWSER }).filter((name) => readFileSync(`${BROWSER}/${name}`, 'utf8').includes(text));
  assert.match(holding('Five stars').join(), /^reviews-[\w-]+\.js$/);
  assert.match(holding('No orders yet').join(), /^orders-[\w-]+\.js$/);
  for (const text of ['Nobody shows this', 'ngDevMode', 'ngDeclare', 'home.ts', 'ng/component', 'matFabButton']) {
    assert.deepEqual(holding(text), [], text);
  }
  assert.equal(existsSync(`${BROWSER}/prices.draft`), false);
});

test('the built application runs', async (t) => {
  const { page, errors } = await visit(t, clientOnly(BROWSER));
  await shop.useShop(page);
  assert.equal(await page.textContent('footer'), 'spring production');
  assert.deepEqual(await shop.staticFiles(page), shop.STATIC_FILES);
  await page.click('nav a');
  await shop.waitForText(page, 'h2', 'No orders yet');
  assert.deepEqual(errors, []);
});

test('a page that the built server renders is hydrated', async (t) => {
  const { reqHandler } = await import(pathToFileURL(resolve('dist/shop/server/server.mjs')).href);
  const files = sirv(BROWSER);
  const serve = (request, response) =>
    files(request, response, () => reqHandler(request, response, () => response.end()));
  const { page, errors } = await visit(t, serve);
  assert.equal(await page.evaluate(() => window.firstHeading?.textContent), 'An empty basket');
  await shop.useShop(page);
  assert.equal(await page.evaluate(() => window.firstHeading === document.querySelector('h2')), true);
  await page.goto(`${page.url()}orders`);
  await shop.waitForText(page, 'h2', 'No orders yet');
  assert.deepEqual(errors, []);
});

test("@angular/localize's tools extract and translate the messages", async (t) => {
  const extracted = await shop.run(
    'localize-extract',
    '-s',
    `${BROWSER}/*.js`,
    '-f',
    'json',
    '-o',
    'dist/messages.json',
  );
  assert.equal(extracted.status, 0, extracted.output);
  const { translations } = JSON.parse(readFileSync('dist/messages.json', 'utf8'));
  assert.equal(translations.title, 'Welcome to the shop');
  const basket = translations.basket.replace('An empty basket', 'An empty trolley');
  const messages = { ...translations, title: 'Howdy', basket };
  writeFileSync('dist/en-US.json', JSON.stringify({ locale: 'en-US', translations: messages }));
  cpSync(BROWSER, 'dist/en-US', { recursive: true });
  // It was prerendered in the source locale.
  rmSync('dist/en-US/index.html');
  const translated = await shop.run(
    'localize-translate',
    '-r',
    BROWSER,
    '-s',
    '*.js',
    '-t',
    'dist/en-US.json',
    '-o',
    'dist/{{LOCALE}}',
  );
  assert.equal(translated.status, 0, translated.output);
  const { page, errors } = await visit(t, clientOnly('dist/en-US'));
  await shop.waitForText(page, 'h1', 'Howdy');
  await shop.waitForText(page, 'h2', 'An empty trolley');
  await shop.waitForText(page, 'time', '3/4/20');
  assert.deepEqual(errors, []);
});
