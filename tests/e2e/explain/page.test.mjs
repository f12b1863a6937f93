// Drives the page of a large real template. NGCAST names the binary, NGCAST_KIT the kit, CHROMIUM the browser.
import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { readFileSync, readdirSync } from 'node:fs';
import { join } from 'node:path';
import { after, test } from 'node:test';
import { chromium } from 'playwright-core';

const folder = join(process.env.NGCAST_KIT, 'templates');
const bindings = (name) => readFileSync(join(folder, name), 'utf8').split(']="').length;
const [name] = readdirSync(folder)
  .filter((file) => file.endsWith('.html'))
  .map((file) => [file, bindings(file)])
  .reduce((most, next) => (next[1] > most[1] ? next : most));
const source = readFileSync(join(folder, name), 'utf8');
const command = ['compile', name, '--directives', name.replace(/html$/, 'directives.json'), '--format', 'html'];
const html = execFileSync(process.env.NGCAST, command, { cwd: folder, encoding: 'utf8', maxBuffer: 2 ** 28 });

const browser = await chromium.launch({ executablePath: process.env.CHROMIUM });
after(() => browser.close());
const page = await browser.newPage({ viewport: { width: 1400, height: 800 } });
const surprises = [];
page.on('pageerror', (error) => surprises.push(error.message));
page.on('request', (request) => surprises.push(request.url()));
await page.setContent(html);

const marked = (pane) => page.locator(`#${pane} .same`).allTextContents();

/** Whether the first marked item of a pane has been scrolled into sight. */
const isInSight = (pane) =>
  page.locator(`#${pane} .same`).first().evaluate((item) => {
    const [{ top }, box] = [item.getBoundingClientRect(), item.closest('.rows').getBoundingClientRect()];
    return top >= box.top && top < box.bottom;
  });

test('shows the whole source', async () => {
  assert.equal(await page.textContent('#source pre'), source.replaceAll('\r\n', '\n'));
});

test('pointing at an injector marks its element in the source, the binders and the steps', async () => {
  const injector = page.locator('#injectors .binder').last();
  await injector.hover();
  const tag = await injector.locator('b').textContent();
  assert.match((await marked('source')).join(''), /^<.*>$/s);
  assert.ok((await marked('views')).some((row) => row.startsWith('ElementBinder') && row.endsWith(tag)));
  assert.ok((await marked('steps')).some((row) => row.startsWith(tag)));
  assert.deepEqual(await Promise.all(['source', 'views', 'steps'].map(isInSight)), [true, true, true]);
});

test('pointing at a name in the source marks its record, and the reverse', async () => {
  const record = page.locator('#records .record', { hasText: /^#\d+ member \w+$/ }).first();
  const [text, from] = [await record.textContent(), await record.getAttribute('data-from')];
  await page.hover(`#source [data-from="${from}"]`);
  assert.ok((await marked('records')).includes(text));
  await page.locator('#injectors .binder').first().hover();
  await record.hover();
  assert.equal((await marked('source')).join(''), text.split(' ').at(-1));
});

test('each of the eight steps can be shown alone', async () => {
  const buttons = await page.locator('nav button').all();
  assert.equal(buttons.length, 9);
  const shown = async (button) => {
    await button.click();
    return new Set(await page.locator('.wrote:not([hidden]) b').allTextContents());
  };
  assert.deepEqual(await shown(buttons[3]), new Set(['3']));
  assert.ok((await shown(buttons[0])).size > 5);
});

test('loads nothing and throws nothing', () => {
  assert.deepEqual(surprises, []);
});
