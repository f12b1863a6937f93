// The packed extension in code-server, under Chromium. EXTENSION names the .vsix file, and
// PACKAGE the folder of the npm package. With PICTURE, it also writes the manual's picture.
import assert from 'node:assert/strict';
import { execFileSync, spawn } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';
import { createInterface } from 'node:readline';
import { test } from 'node:test';
import { chromium } from 'playwright-core';
import { CART, temporaryFolder, workspace, write } from './workspace.mjs';

const SETTINGS = {
  'workbench.startupEditor': 'none',
  'workbench.secondarySideBar.defaultVisibility': 'hidden',
  'editor.minimap.enabled': false,
  'editor.wordBasedSuggestions': 'off',
  'files.autoSave': 'off',
  'chat.disableAIFeatures': true,
  'extensions.autoCheckUpdates': false,
  'git.enabled': false,
  'typescript.disableAutomaticTypeAcquisition': true,
};

async function startCodeServer(context) {
  // conda-forge's launcher splits its arguments at spaces.
  const home = temporaryFolder('code-server-');
  write(home, { 'data/User/settings.json': SETTINGS });
  const program = path.join(process.env.EDITORS, 'code-server');
  const common = ['--user-data-dir', `${home}/data`, '--config', `${home}/config.yaml`];
  // An empty gallery keeps it from looking for a marketplace.
  const PATH = process.env.EDITORS + path.delimiter + process.env.PATH;
  const env = { ...process.env, PATH, XDG_DATA_HOME: home, EXTENSIONS_GALLERY: '{}' };
  execFileSync(program, [...common, '--install-extension', process.env.EXTENSION], { env });
  const flags = ['--auth=none', '--disable-telemetry', '--disable-update-check'];
  flags.push('--disable-workspace-trust', `--bind-addr=127.0.0.1:${process.env.EDITOR_PORT ?? 0}`);
  const server = spawn(program, [...common, ...flags], { env, detached: true, stdio: 'pipe' });
  // Its own group holds the extension host and the language servers too.
  context.after(() => process.kill(-server.pid, 'SIGKILL'));
  server.stderr.resume();
  for await (const line of createInterface(server.stdout)) {
    const address = /listening on (http:\S+)/.exec(line)?.[1];
    if (address) return (server.stdout.resume(), address);
  }
  throw new Error('code-server has ended');
}

test("VS Code starts the project's ngcast, and shows its errors and completions", async (context) => {
  const root = workspace();
  fs.symlinkSync(process.env.PACKAGE, path.join(root, 'node_modules/ngcast'));
  const cart = fs.readFileSync(path.join(root, CART), 'utf8');
  write(root, { [CART]: `{{ amuont }}\n${cart}` });
  const address = new URL(await startCodeServer(context));
  const browser = await chromium.launch({ executablePath: process.env.CHROMIUM });
  context.after(() => browser.close());
  const page = await browser.newPage({ viewport: { width: 1180, height: 560 } });
  page.setDefaultTimeout(300_000);
  const opened = `vscode-remote://${address.host}${encodeURI(path.join(root, CART))}`;
  address.searchParams.set('folder', root);
  address.searchParams.set('payload', JSON.stringify([['openFile', opened]]));
  await page.goto(address.href);
  await page.locator('.squiggly-error').first().waitFor({ state: 'attached' });

  await page.locator('.view-line', { hasText: 'amuont' }).click();
  await page.keyboard.press('Control+End');
  await page.keyboard.type('<app-o');
  await page.locator('.suggest-widget .monaco-list-row.focused', { hasText: 'app-old' }).waitFor();
  if (process.env.PICTURE) await page.screenshot({ path: process.env.PICTURE });
  await page.keyboard.press('Enter');
  await page.locator('.view-line', { hasText: 'app-old' }).waitFor();

  await page.keyboard.press('F1');
  await page.locator('.quick-input-box input').fill('>ngcast: Go to Component');
  await page.locator('.quick-input-list .monaco-list-row', { hasText: 'or Template' }).click();
  // The completion has edited the component, which is now in sight.
  const imports = page.locator('.view-line', { hasText: /MoneyPipe,\sOldModule/ });
  assert.match(await imports.textContent(), /imports:\s\[Card,\sMoneyPipe,\sOldModule\]/);
});
