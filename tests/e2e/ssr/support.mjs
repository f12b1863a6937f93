/** Runs the tools in a generated project, and looks at what they make. */

import assert from 'node:assert/strict';
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { globSync, mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { dirname, join, sep } from 'node:path';
import { stripVTControlCharacters } from 'node:util';
import { chromium } from 'playwright-core';

export const PATIENCE = 180_000;

const TOOLS = {
  ng: '@angular/cli/bin/ng.js',
  vite: 'vite/bin/vite.js',
  ngcast: 'ngcast/dist/cli.js',
};

function launch(folder, tool, args) {
  const script = tool in TOOLS ? join(import.meta.dirname, 'node_modules', TOOLS[tool]) : tool;
  const env = { ...process.env, NG_CLI_ANALYTICS: 'false', CI: 'true' };
  const child = spawn(process.execPath, [script, ...args], { cwd: folder, env });
  const running = { child, output: '' };
  for (const stream of [child.stdout, child.stderr]) {
    stream.on('data', (data) => (running.output += stripVTControlCharacters(String(data))));
  }
  return running;
}

export async function run(folder, tool, ...args) {
  const running = launch(folder, tool, args);
  const [status] = await once(running.child, 'close');
  return { status, output: running.output };
}

/** Gives what it has printed. */
export async function succeed(folder, tool, ...args) {
  const { status, output } = await run(folder, tool, ...args);
  assert.equal(status, 0, output);
  return output;
}

export async function fail(folder, tool, ...args) {
  const { status, output } = await run(folder, tool, ...args);
  assert.notEqual(status, 0, output);
  return output;
}

export async function until(condition, describe = () => 'it took too long') {
  const deadline = Date.now() + PATIENCE;
  for (let value = await condition(); ; value = await condition()) {
    if (value) return value;
    assert.ok(Date.now() < deadline, describe());
    await new Promise((resolve) => setTimeout(resolve, 100));
  }
}

/** Starts a server that prints its address. It ends with the test. */
export async function start(t, folder, tool, ...args) {
  const running = launch(folder, tool, args);
  const closed = once(running.child, 'close');
  const stop = () => (running.child.kill('SIGKILL'), closed);
  t.after(stop);
  const address = () => {
    assert.equal(running.child.exitCode, null, running.output);
    return /http:\/\/localhost:\d+(?=\D)/.exec(running.output)?.[0];
  };
  return { url: await until(address, () => running.output), stop, output: () => running.output };
}

/** Runs a built server.mjs on a free port. */
export function startBuilt(t, folder, outputPath) {
  return start(
    t,
    folder,
    join(import.meta.dirname, 'listen.mjs'),
    `${outputPath}/server/server.mjs`,
  );
}

export const read = (folder, file) => readFileSync(join(folder, file), 'utf8');
export const list = (folder, glob) =>
  globSync(glob, { cwd: folder })
    .map((name) => name.replaceAll(sep, '/'))
    .toSorted();
export const text = async (url, options) => (await fetch(url, options)).text();

export function write(folder, files) {
  for (const [name, contents] of Object.entries(files)) {
    mkdirSync(dirname(join(folder, name)), { recursive: true });
    writeFileSync(join(folder, name), contents);
  }
}

/** A page in a browser of its own, and the errors that it logs. */
export async function openBrowser(t) {
  const browser = await chromium.launch({
    executablePath: process.env.CHROMIUM,
    timeout: PATIENCE,
  });
  t.after(() => browser.close());
  const page = await browser.newPage();
  page.setDefaultTimeout(PATIENCE);
  const errors = [];
  page.on('pageerror', (error) => errors.push(error.message));
  page.on('console', (message) => message.type() === 'error' && errors.push(message.text()));
  // Hydration must keep the elements that came with the page.
  await page.addInitScript(() => {
    document.addEventListener('readystatechange', () => {
      window.sentButton ??= document.querySelector('button') ?? 'none';
    });
  });
  return { page, errors };
}

/** Waits until the shop's button works, and gives whether it is the one that the server sent. */
export async function addToBasket(page, expected) {
  await page.waitForFunction(() => '__ngContext__' in (document.querySelector('button') ?? {}));
  await page.click('button');
  await page.waitForSelector(`#basket:text-is("${expected}")`);
  return page.evaluate(() => window.sentButton === document.querySelector('button'));
}
