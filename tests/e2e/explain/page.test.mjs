// Drives the page of a large real template. NGCAST names the binary, NGCAST_KIT the kit, CHROMIUM the browser.
import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { readFileSync, readdirSync } from 'node:fs';
import { join } from 'node:path';
import { after, test } from 'node:test';
import { chromium } from 'playwright-core';

const folder = join(process.env.NGCAST_KIT, 'templates');
const conditions = (name) => readFileSync(join(folder, name), 'utf8').split('@if (').length;
const name = readdirSync(folder)
  .filter((file) => file.endsWith('.html'))
  .reduce((most, next) => (conditions(next) > conditions(most) ? next : most));
const source = readFileSync(join(folder, name), 'utf8');
const command = ['compile', name, '--directives', name.replace(/html$/, 'directives.json'), '--format', 'html'];
const html = execFileSync(process.env.NGCAST, command, { cwd: folder, encoding: 'utf8', maxBuffer: 2 ** 28 });

const browser = await chromium.launch({ executablePath: process.env.CHROMIUM });
after(() => browser.close());
const surprises = [];

async function open(options) {
  const page = await browser.newPage({ viewport: { width: 1400, height: 800 }, ...options });
  page.setDefaultTimeout(120_000);
  page.on('pageerror', (error) => surprises.push(error.message));
  page.on('request', (request) => surprises.push(request.url()));
  await page.setContent(html);
  return page;
}

const marked = (page, pane) => page.locator(`#${pane} .same`).allTextContents();
const heads = (page) => page.locator('#source span', { hasText: /^@if \(/ });

/** Whether an item has been scrolled into sight, in its pane and in the window. */
const isInSight = (locator) =>
  locator.evaluate((item) => {
    const [{ top, height }, box] = [item.getBoundingClientRect(), item.closest('.rows').getBoundingClientRect()];
    return height > 0 && top >= box.top && top < Math.min(box.bottom, innerHeight);
  });
const isMarkInSight = (page, pane) => isInSight(page.locator(`#${pane} .same`).first());

/** Moves the pointer to an item as a hand would, across whatever lies between. */
async function travelTo(page, locator) {
  const { x, y } = await locator.evaluate((item) => {
    item.scrollIntoView({ block: 'nearest' });
    const [{ left, top, width, height }] = item.getClientRects();
    return { x: left + Math.min(width / 2, 120), y: top + Math.min(height / 2, 8) };
  });
  await page.mouse.move(x, y, { steps: 8 });
}

async function click(page) {
  await page.mouse.down();
  await page.mouse.up();
}

test('shows the whole source, and tells its views apart', async () => {
  const page = await open();
  assert.equal(await page.textContent('#source .rows'), source.replaceAll('\r\n', '\n'));
  const head = heads(page).last();
  await travelTo(page, head);
  const line = await head.evaluate((item) => item.closest('.line').dataset.line);
  const row = page.locator('#views .same').first();
  assert.match(await row.textContent(), /^ProtoView \d+ \(if .+\)$/);
  assert.equal(await row.getAttribute('data-line'), line);
});

test('pointing at each @if brings its view, its records and its function into sight', async () => {
  const page = await open();
  const all = await heads(page).all();
  assert.ok(all.length > 10);
  for (const head of all) {
    await travelTo(page, head);
    const [view] = await marked(page, 'views');
    assert.ok((await marked(page, 'records'))[0].startsWith(view));
    for (const pane of ['views', 'records', 'javascript', 'steps']) {
      assert.ok(await isMarkInSight(page, pane), `${view} in ${pane}`);
    }
    assert.ok(await isInSight(page.locator('#records .same + *')), `what follows ${view}`);
  }
});

test('a click holds the selection while the pointer travels, until Escape or another click', async () => {
  const page = await open();
  await travelTo(page, heads(page).last());
  await click(page);
  const [pinned, scrolled] = [await marked(page, 'records'), await page.locator('#records .rows').evaluate((it) => it.scrollTop)];
  await page.mouse.move(1200, 200, { steps: 40 });
  await page.mouse.move(700, 600, { steps: 20 });
  assert.deepEqual(await marked(page, 'records'), pinned);
  assert.equal(await page.locator('#records .rows').evaluate((it) => it.scrollTop), scrolled);
  assert.match(await page.textContent('[role=status]'), /^Pinned at line \d+/);

  const record = page.locator('#records .record', { hasText: /^#\d+ member \w+$/ }).first();
  await travelTo(page, record);
  await click(page);
  assert.deepEqual(await marked(page, 'source'), [(await record.textContent()).split(' ').at(-1)]);
  assert.ok(await isMarkInSight(page, 'source'));

  await page.keyboard.press('Escape');
  await travelTo(page, page.locator('#javascript span', { hasText: 'ɵɵproperty(' }).last());
  assert.match((await marked(page, 'views'))[0], /^\[/);
});

test('works by keyboard alone', async () => {
  const page = await open();
  const press = async (...keys) => {
    for (const key of keys) await page.keyboard.press(key);
  };
  const focused = () => page.evaluate(() => [document.activeElement.closest('section')?.id, document.activeElement.textContent]);
  await press('Tab', 'Tab', 'Tab', 'End');
  const [pane, row] = await focused();
  assert.equal(pane, 'views');
  assert.ok((await marked(page, 'views')).includes(row));
  assert.ok(await isMarkInSight(page, 'source'));

  await press('Enter', 'ArrowUp', 'ArrowUp', 'Tab');
  assert.equal((await focused())[0], 'injectors');
  assert.ok((await marked(page, 'views')).includes(row));
  await press('ArrowLeft');
  assert.ok((await page.locator('#views .inside').allTextContents()).includes(row));
  await press('Escape');
  assert.match(await page.textContent('[role=status]'), /^Point to look/);
});

test('a narrow window has the source and one other pane, with nothing out of reach', async () => {
  const page = await open({ viewport: { width: 380, height: 700 }, hasTouch: true });
  await heads(page).last().tap({ position: { x: 3, y: 6 } });
  for (const pane of ['records', 'javascript', 'views']) {
    await page.getByRole('button', { name: pane }).tap();
    assert.ok((await isMarkInSight(page, pane)) && (await isMarkInSight(page, 'source')), pane);
  }
  const size = await page.evaluate(() => [document.documentElement.scrollWidth, document.documentElement.scrollHeight]);
  assert.deepEqual(size, [380, 700]);
});

test('the marks show in forced colours', async () => {
  const page = await open({ forcedColors: 'active' });
  await travelTo(page, heads(page).first());
  const style = (selector, property) => page.locator(selector).first().evaluate((it, key) => getComputedStyle(it)[key], property);
  const plain = '#views .rows > :not(.same, .inside)';
  assert.notEqual(await style('#views .same', 'backgroundColor'), await style(plain, 'backgroundColor'));
  assert.notEqual(await style('#records .inside', 'borderLeftColor'), await style(plain, 'borderLeftColor'));
  assert.equal(await style('#source .inside', 'textDecorationLine'), 'underline');
});

test('each of the eight steps can be shown alone, and the legend opens', async () => {
  const page = await open();
  const shown = async (step) => {
    await page.selectOption('select', step);
    return new Set(await page.locator('.wrote:not([hidden]) b').allTextContents());
  };
  assert.equal(await page.locator('option').count(), 9);
  assert.deepEqual(await shown('step-6'), new Set(['6']));
  assert.ok((await shown('')).size > 5);
  await page.click('summary');
  assert.ok(await page.getByText('Where a changed value goes').isVisible());
});

test('loads nothing and throws nothing', () => {
  assert.deepEqual(surprises, []);
});
