// What the tests share. They run in a copy of the application, in which the packed tarball is installed.
import { execFile, execFileSync } from 'node:child_process';
import { once } from 'node:events';
import { readFileSync, writeFileSync } from 'node:fs';
import { createServer } from 'node:http';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { chromium } from 'playwright-core';

export function launchBrowser() {
  return chromium.launch({ executablePath: process.env.CHROMIUM });
}

/** A page on which the application has started, and the errors that it has logged. */
export async function openPage(browser, url) {
  const page = await browser.newPage();
  const errors = [];
  page.setDefaultTimeout(60_000);
  page.on('pageerror', (error) => errors.push(error.message));
  page.on('console', (message) => message.type() === 'error' && errors.push(message.text()));
  // The server's page holds this element before any script runs; hydration must keep it.
  await page.addInitScript(() => {
    document.addEventListener('readystatechange', () => (window.firstHeading ??= document.querySelector('h2')), {
      once: true,
    });
  });
  await page.goto(url);
  await page.waitForSelector('body.started').catch((cause) => {
    throw new Error(`the application did not start: ${errors.join('\n')}`, { cause });
  });
  return { page, errors };
}

export function waitForText(page, selector, text) {
  const has = ([where, what]) => document.querySelector(where)?.textContent.trim() === what;
  return page.waitForFunction(has, [selector, text]);
}

export function waitForStyle(page, selector, property, value) {
  const has = ([where, name, what]) => getComputedStyle(document.querySelector(where))[name] === what;
  return page.waitForFunction(has, [selector, property, value]);
}

export async function until(isDone, tries = 600) {
  if (await isDone()) return;
  if (tries === 0) throw new Error(`never true: ${isDone}`);
  await sleep(100);
  await until(isDone, tries - 1);
}

/** How many TypeScript processes check a project in the folder. */
export function checkersIn(folder) {
  const commands = execFileSync('ps', ['-Aww', '-o', 'args'], { encoding: 'utf8' }).split('\n');
  return commands.filter((command) => command.includes(`--api --async --cwd ${folder}`)).length;
}

/** Edits a file. Gives the function that puts it back. */
export function edit(path, from, to) {
  const original = readFileSync(path, 'utf8');
  if (!original.includes(from)) throw new Error(`${path} does not hold ${from}`);
  writeFileSync(path, original.replace(from, to));
  return () => writeFileSync(path, original);
}

/** Runs one of the application's bins to its end. */
export function run(bin, ...args) {
  return new Promise((resolve) => {
    execFile(
      join('node_modules/.bin', bin),
      args,
      { env: { ...process.env, NO_COLOR: '1' } },
      (error, stdout, stderr) => resolve({ status: error?.code ?? 0, output: stdout + stderr }),
    );
  });
}

/** A server on loopback, and its address. */
export async function listen(handler) {
  const server = createServer(handler).listen(0, '127.0.0.1');
  await once(server, 'listening');
  return { url: `http://127.0.0.1:${server.address().port}`, close: () => server.close().closeAllConnections() };
}

/** Uses what the first page offers, as it is in every kind of build. */
export async function useShop(page) {
  await page.click('#add');
  await waitForText(page, 'h2', '1 in the basket');
  await page.fill('input', 'Ada');
  await waitForText(page, '#greeting.highlighted', 'Hello, Ada');
  await page.click('#stock');
  await waitForText(page, '#stock', 'plenty');
  await waitForText(page, 'time', '04/03/2020');
  await waitForStyle(page, 'h1', 'color', 'rgb(0, 128, 0)');
  await waitForStyle(page, 'footer', 'marginTop', '6px');
  await waitForStyle(page, '.mat-mdc-floating-label', 'fontStyle', 'italic');
  await waitForStyle(page, '#add', 'backgroundColor', 'rgb(0, 92, 187)');
  await page.click('#reviews');
  await waitForText(page, 'shop-reviews', 'Five stars');
  await waitForStyle(page, 'shop-reviews', 'display', 'block');
  await waitForStyle(page, 'time', 'fontWeight', '700');
}

/** The texts of the files that come from outside the modules. */
export function staticFiles(page) {
  return page.evaluate(async () => {
    const [, image] = /"(.*)"/.exec(getComputedStyle(document.querySelector('h2')).backgroundImage);
    const texts = [image, 'opening hours.txt', 'print.css'].map(async (url) => (await fetch(url)).text());
    return [window.banner, window.currency, ...(await Promise.all(texts))].map((text) =>
      text.replace(/\s/g, '').slice(0, 10),
    );
  });
}

export const STATIC_FILES = ['Sale', 'GBP', '<svgxmlns=', 'Opendaily.', 'nav{displa'];
