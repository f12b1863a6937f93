/** The development server renders on the server, runs server.ts and speaks one locale. */

import assert from 'node:assert/strict';
import { test } from 'node:test';
import { edit, editProject, shop, untouched } from './generate.mjs';
import { addToBasket, openBrowser, start, succeed, text, until } from './support.mjs';

test('Vite renders a translated application, and follows each edit', async (t) => {
  const folder = await shop('served');
  editProject(folder, ({ architect }) => {
    const polyfills = ['zone.js', '@angular/localize/init'];
    Object.assign(architect.build.options, {
      localize: ['fr'],
      polyfills,
      i18nMissingTranslation: 'warning',
    });
  });
  const { url, output } = await start(t, folder, 'vite', '--port', '0');
  const shows = (path, pattern) => until(async () => pattern.test(await text(url + path)), output);
  assert.match(await text(url), /<html[^>]* lang="fr"[^]*depuis le <b>4 mars 2020/, output());
  assert.match(await text(`${url}/about`), /Appelez le 555 0100.*"stock">3</);
  assert.match(await text(`${url}/item/2`), />Article 2</);
  assert.match(await text(`${url}/account`), /<app-root><\/app-root>/);

  const { page, errors } = await openBrowser(t);
  await page.goto(url);
  assert.equal(await addToBasket(page, 'Un article'), true);
  assert.deepEqual(errors, []);
  assert.doesNotMatch(output(), /error/i);
  await page.close();

  edit(folder, 'src/app/app.html', (html) => `${html}<i i18n>Fresh</i>`);
  await shows('/about', />Fresh</);
  assert.match(output(), /\[fr\] No translation found for "\d+" \("Fresh"\)/);
  edit(folder, 'src/app/item.ts', (code) => code.replace("params['id']", "params['id'] + '!'"));
  await shows('/item/2', />Article 2!</);
  edit(folder, 'src/locale/fr.xlf', (xml) => xml.replace('Ajouter', 'Prendre'));
  await shows('/', /Prendre/);
  edit(folder, 'src/server.ts', (code) => code.replace('count: 3', 'count: 4'));
  await shows('/about', /"stock">4</);
});

test('ng serve renders a new project as it is', async (t) => {
  const folder = await untouched('new-served');
  await succeed(folder, 'ng', 'generate', 'ngcast:ng-add');
  const { url, output } = await start(t, folder, 'ng', 'serve', '--port', '0');
  assert.match(await text(url), /ng-server-context[^]*Hello, shop/, output());
});
