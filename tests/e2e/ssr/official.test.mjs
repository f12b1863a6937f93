/** One project with Material, a service worker and two locales, through both tools. */

import assert from 'node:assert/strict';
import { test } from 'node:test';
import { shop } from './generate.mjs';
import { addToBasket, list, openBrowser, read, startBuilt, succeed, until } from './support.mjs';

const folder = await shop('both');
await succeed(folder, 'ng', 'build', '--output-path', 'official');
await succeed(folder, 'ng', 'extract-i18n', '--out-file', 'official.xlf');
await succeed(folder, 'ng', 'generate', 'ngcast:ng-add');
assert.doesNotMatch(read(folder, 'angular.json'), /@angular\/build:(application|extract-i18n)/);
const printed = await succeed(folder, 'ng', 'build', '--output-path', 'ours');

async function same(look) {
  const official = await look('official');
  assert.deepEqual(await look('ours'), official);
  return official;
}

test('the same pages are prerendered', async () => {
  assert.match(printed, /Prerendered 8 static routes/);
  const pages = await same((tool) =>
    list(folder, `${tool}/browser/**/*.html`).map((path) => path.slice(tool.length)),
  );
  assert.ok(pages.includes('/browser/fr/item/crème brûlée/index.html'));
  await same((tool) => JSON.parse(read(folder, `${tool}/prerendered-routes.json`)));
  for (const page of pages) {
    const parts = /<html[^>]*>|<base[^>]*>|<app-root[^]*<\/app-root>|<link rel="modulepreload"/g;
    await same((tool) =>
      read(folder, tool + page)
        .replaceAll('=""', '')
        .match(parts),
    );
  }
  assert.match(read(folder, 'ours/browser/fr/about/index.html'), /Appelez le 555 0100.*"stock">3</);
});

test('a lazy route preloads its chunk, and a page has its critical CSS', () => {
  const html = read(folder, 'ours/browser/fr/about/index.html');
  const [, chunk] = /<link rel="modulepreload" href="([^"]+)">/.exec(html);
  assert.match(read(folder, `ours/browser/fr/${chunk}`), /Appelez le/);
  assert.match(html, /<style>[^<]*--mat-sys-primary[^]*media="print"/);
});

test('the servers give the same answers', async (t) => {
  const paths = [
    '/',
    '/fr/about',
    '/fr/item/1',
    '/fr/item/2',
    '/en/item/2',
    '/fr/account',
    '/fr/old',
    '/fr/no',
  ];
  const answers = await same(async (tool) => {
    const { url } = await startBuilt(t, folder, tool);
    const ask = async (path) => {
      const options = { redirect: 'manual', headers: { 'Accept-Language': 'fr-CA' } };
      const response = await fetch(url + path, options);
      const names = ['location', 'content-language', 'x-page'];
      const body = /<app-root[^]*<\/app-root>/.exec(await response.text())?.[0];
      return {
        status: response.status,
        headers: names.map((name) => response.headers.get(name)),
        body,
      };
    };
    const results = [];
    for (const path of paths) results.push(await ask(path));
    return results;
  });
  assert.deepEqual(
    answers.map(({ status }) => status),
    [302, 200, 200, 200, 200, 200, 302, 404],
  );
  assert.match(answers[2].body, /data-live="false">Article 1</);
  assert.match(answers[3].body, /data-live="true">Article 2</);
});

/** The text and the computed style of each element, once no transition is under way. */
async function looks(page) {
  await page.waitForFunction(() => !document.querySelector('link[media=print]'));
  await page.waitForFunction(() => document.getAnimations().length === 0);
  return page.$$eval('html, body, app-root *', (elements) =>
    elements.map((element) => {
      const style = getComputedStyle(element);
      const values = [...style].map((name) => [name, style.getPropertyValue(name)]);
      const own = values.filter(([name]) => !name.startsWith('--'));
      return [element.tagName, element.innerText, Object.fromEntries(own)];
    }),
  );
}

test('both hydrate, work offline and look the same', async (t) => {
  const seen = await same(async (tool) => {
    const server = await startBuilt(t, folder, tool);
    const { page, errors } = await openBrowser(t);
    const views = [];
    for (const [locale, one] of [
      ['en', 'One item'],
      ['fr', 'Un article'],
    ]) {
      await page.goto(`${server.url}/${locale}/`);
      await page.waitForFunction(() => '__ngContext__' in document.querySelector('button'));
      views.push(await looks(page));
      assert.equal(await addToBasket(page, one), true);
      await page.mouse.move(0, 0);
    }
    const { assetGroups } = JSON.parse(read(folder, `${tool}/browser/fr/ngsw.json`));
    const isCached = async (urls) => {
      const responses = await Promise.all(urls.map((url) => caches.match(url)));
      const state = await (await fetch('/fr/ngsw/state')).text();
      return responses.every(Boolean) && /Latest manifest hash: [\da-f]{40}/.test(state);
    };
    await page.waitForFunction(() => navigator.serviceWorker.controller);
    await until(() => page.evaluate(isCached, assetGroups[0].urls));
    assert.deepEqual(errors, []);

    await server.stop();
    await page.reload();
    await addToBasket(page, 'Un article');
    await page.goto(`${server.url}/fr/item/7`);
    await page.waitForSelector('h2:text-is("Article 7")');
    return views;
  });
  const [[, english], [, french]] = seen.map(([, body]) => body);
  assert.match(english, /Open since March 4, 2020, 1,234.5 km away\s+Hello Ada!/);
  assert.match(french, /À 1\s234,5 km, depuis le 4 mars 2020\s+`Bonjour` Ada \\ "!"/);
});

test('both extract the same messages', async () => {
  await succeed(folder, 'ng', 'extract-i18n', '--out-file', 'ours.xlf');
  // Angular's messages end where its next mapping happens to begin.
  const messages = await same((tool) =>
    read(folder, `${tool}.xlf`).replace(/(linenumber">\d+),\d+/g, '$1'),
  );
  assert.match(messages, /<x id="name" equiv-text="this.visitor.name"\/>/);
  assert.equal(messages.match(/<trans-unit/g).length, 9);
});
