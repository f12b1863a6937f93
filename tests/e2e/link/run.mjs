// Usage: node run.mjs NGCAST APP
// Links the partial build of the application in APP and the Angular packages above it, and works it in Chromium.
// The bundle has no compiler, so a declaration that is left unlinked throws.
import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';
import { build } from 'esbuild';
import { chromium } from 'playwright-core';

const [ngcast, app] = process.argv.slice(2).map((file) => fs.realpathSync(file));
const angular = fs.realpathSync(path.join(app, '../node_modules/@angular'));
const linked = path.join(app, 'linked');

const link = (input, name) => execFileSync(ngcast, ['link', input, '--out-dir', path.join(linked, name)], { stdio: 'inherit' });
link(path.join(app, 'partial'), 'app');
for (const name of ['cdk', 'common', 'core', 'forms', 'material', 'platform-browser']) {
  link(path.join(angular, name, 'fesm2022'), path.join(name, 'fesm2022'));
}

const { outputFiles: [bundle] } = await build({
  entryPoints: [path.join(linked, 'app/main.js')],
  bundle: true,
  write: false,
  plugins: [{
    name: 'linked',
    setup: (bundler) => bundler.onLoad({ filter: /@angular/ }, (file) => ({
      contents: fs.readFileSync(path.join(linked, path.relative(angular, file.path))),
    })),
  }],
});

const browser = await chromium.launch({ executablePath: process.env.CHROMIUM });
try {
  const page = await browser.newPage();
  const complaints = [];
  page.on('pageerror', (error) => complaints.push(error.message));
  page.on('console', (message) => ['error', 'warning'].includes(message.type()) && complaints.push(message.text()));
  await page.setContent('<!doctype html><app-root></app-root>');
  await page.addStyleTag({ path: path.join(angular, 'material/prebuilt-themes/azure-blue.css') });
  await page.addScriptTag({ content: bundle.text });
  try {
    await work(page);
  } finally {
    assert.deepEqual(complaints, []);
  }
} finally {
  await browser.close();
}
console.log('Material: form field, select, table and dialog work with no console error');

async function work(page) {
  const button = (name) => page.getByRole('button', { name, exact: true });
  const showsRows = (...rows) => page.waitForFunction(
    (expected) => [...document.querySelectorAll('tr[mat-row]')].map((row) => row.textContent).join() === expected,
    rows.join(),
  );
  await showsRows('Mars/2', 'Earth/1');
  assert.equal(await page.locator('app-root').evaluate((host) => getComputedStyle(host).padding), '17px');

  await page.getByLabel('Planet').focus();
  await page.keyboard.press('Tab');
  await page.getByText('A planet needs a name').waitFor();
  assert(await button('Add').isDisabled());
  await page.getByLabel('Planet').fill('Jupiter');
  await page.getByText('A planet needs a name').waitFor({ state: 'detached' });

  await page.getByRole('combobox', { name: 'Moons' }).click();
  await page.getByRole('option', { name: '95' }).click();
  await button('Add').click();
  await showsRows('Mars/2', 'Earth/1', 'Jupiter/95');

  await button('Name').click();
  await showsRows('Earth/1', 'Jupiter/95', 'Mars/2');

  await page.getByRole('cell', { name: 'Jupiter' }).click();
  await page.getByRole('dialog', { name: 'Remove Jupiter?' }).waitFor();
  await button('Remove').click();
  await page.getByRole('dialog').waitFor({ state: 'detached' });
  await showsRows('Earth/1', 'Mars/2');
}
