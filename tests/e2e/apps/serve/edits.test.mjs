// What an open page shows after edits. The tests share one workspace and its server, and take turns.
import assert from 'node:assert/strict';
import { after, afterEach, beforeEach, test } from 'node:test';
import { setTimeout as sleep } from 'node:timers/promises';
import { chromium } from 'playwright-core';
import { PATIENCE, application, serve, tsconfig, until, workspace } from './workspace.mjs';

const TEMPLATE = '<input /><p>{{ words }}</p><app-results /><app-old />';
const SHEET = 'p { top: 1px }';

function library(folder, word) {
  const manifest = {
    name: folder.split('/').at(-1),
    type: 'module',
    module: 'index.js',
    types: 'index.d.ts',
  };
  return {
    [`${folder}/package.json`]: manifest,
    [`${folder}/index.d.ts`]: 'export declare const word: string;',
    [`${folder}/index.js`]: `export const word = '${word}';`,
  };
}

const made = workspace({
  'angular.json': {
    projects: {
      app: application({
        serve: { verbose: true },
        build: {
          styles: ['src/styles.scss'],
          assets: [{ glob: '*', input: 'public' }],
          inlineStyleLanguage: 'scss',
          stylePreprocessorOptions: { includePaths: ['themes'] },
        },
      }),
    },
  },
  'tsconfig.app.json': tsconfig(['src'], { paths: { ui: ['./dist/ui'] } }),
  'src/index.html': '<!doctype html><html><head></head><body><app-root></app-root></body></html>',
  'src/styles.scss': 'input { left: 1px }',
  'src/main.ts': `import { bootstrapApplication } from '@angular/platform-browser';
import { provideZonelessChangeDetection } from '@angular/core';
import { App } from './app';
bootstrapApplication(App, { providers: [provideZonelessChangeDetection()] });`,
  'src/app.ts': `import { Component } from '@angular/core';
import { word as built } from 'ui';
import { word as installed } from 'greeting';
import { Olds } from './olds';
import { own } from './own';
import { Results } from './test-results/results';
@Component({ selector: 'app-root', imports: [Results, Olds], templateUrl: './app.html', styleUrl: './app.scss' })
export class App { words = [own, built, installed].join(' '); }`,
  'src/app.html': TEMPLATE,
  'src/app.scss': SHEET,
  'src/own.ts': 'export const own = "own";',
  'src/test-results/results.ts': `import { Component } from '@angular/core';
@Component({ selector: 'app-results', template: '<b>none</b>', styles: \`
  b { top: 1px }\` })
export class Results {}`,
  'src/olds.ts': `import { NgModule } from '@angular/core';
import { CommonModule } from '@angular/common';
import { Old } from './old';
import { Results } from './test-results/results';
@NgModule({ declarations: [Old], imports: [CommonModule, Results], exports: [Old] })
export class Olds {}`,
  'src/old.ts': `import { Component } from '@angular/core';
import { NOT_FOUND } from './codes';
@Component({ selector: 'app-old', standalone: false, templateUrl: './old.html' })
export class Old { code = NOT_FOUND; }`,
  'src/old.html': '{{ code }}',
  'src/codes.js': 'exports.NOT_FOUND = 404;',
  'src/codes.d.ts': 'export const NOT_FOUND: number;',
  'themes/_theme.scss': '$top: 7px;',
  'public/a.txt': 'a',
  ...library('dist/ui', 'built'),
  ...library('node_modules/greeting', 'installed'),
});
const { write, edit, remove } = made;
const writeAll = (files) => Object.entries(files).forEach((file) => write(...file));
const server = await serve(made);
const browser = await chromium.launch({ executablePath: process.env.CHROMIUM });
const context = await browser.newContext();
context.setDefaultTimeout(PATIENCE);
let page;

after(async () => {
  await Promise.all([browser.close(), server.close()]);
  remove();
});

// An evaluation fails, or gets no answer, while the page reloads.
const look = (read, argument) =>
  Promise.race([
    page.evaluate(read, argument).catch(() => {}),
    sleep(10_000, undefined, { ref: false }),
  ]);
const textOf = (selector) => look((it) => document.querySelector(it).textContent, selector);
const styleOf = (...which) =>
  look(([it, name]) => getComputedStyle(document.querySelector(it))[name], which);
const overlay = () =>
  look(
    () =>
      document.querySelector('vite-error-overlay')?.shadowRoot.querySelector('.window')
        .textContent ?? '',
  );
const shows = (selector, text) => until(async () => (await textOf(selector)) === text);
const hasStyle = (selector, name, value) =>
  until(async () => (await styleOf(selector, name)) === value);
const showsError = (pattern) => until(async () => pattern.test(await overlay()));
const showsNoError = () => until(async () => (await overlay()) === '');
const isSameLoad = () => look(() => globalThis.isSameLoad);

/** Opens a new page, and waits until it listens to the server. */
async function load() {
  // Playwright may never hear back from a page that closes in the middle of a reload.
  page?.close().catch(() => {});
  page = await context.newPage();
  const isConnected = page.waitForEvent('console', (it) => it.text() === '[vite] connected.');
  await page.goto(`${server.url}some/route`);
  await isConnected;
  await look(() => (globalThis.isSameLoad = true));
}

beforeEach(async () => {
  await load();
  await shows('b', 'none');
  server.log.length = 0;
});

afterEach((t) => t.passed || console.log(server.log.join('\n')));

test('the first edit after a load may have an error, and the page keeps what was typed', async () => {
  await page.fill('input', 'typed');
  edit('src/app.html', '</p>', '</q>');
  await showsError(/NG5002/);
  edit('src/styles.scss', '1px', '2px');
  await hasStyle('input', 'left', '2px');
  await showsError(/NG5002/);
  assert.equal(await page.inputValue('input'), 'typed');
  write('src/app.html', TEMPLATE);
  await showsNoError();
  assert.equal(await isSameLoad(), true);
});

test('the second of two quick saves is the one that shows', async () => {
  const saveTwice = async (gap) => {
    write('src/app.html', `${TEMPLATE}<i>first ${gap}</i>`);
    await sleep(gap);
    write('src/app.html', `${TEMPLATE}<i>second ${gap}</i>`);
    await shows('i', `second ${gap}`);
    write('src/own.ts', `export const own = "first${gap}";`);
    await sleep(gap);
    write('src/own.ts', `export const own = "second${gap}";`);
    await shows('p', `second${gap} built installed`);
  };
  await [2, 25, 45].reduce((turn, gap) => turn.then(() => saveTwice(gap)), Promise.resolve());
  write('src/own.ts', 'export const own = "own";');
  await shows('p', 'own built installed');
});

for (const [kind, sheet, selector] of [
  ["a component's", 'src/app.scss', 'p'],
  ['a global', 'src/styles.scss', 'input'],
]) {
  test(`${kind} sheet follows a partial that is made late, mended, deleted and restored`, async () => {
    const before = made.read(sheet);
    write(sheet, `\n@use "sizes";\n${selector} { top: sizes.$top }`);
    await showsError(new RegExp(`${sheet}:2:1: Can't find stylesheet`));
    write('src/_sizes.scss', '\n\n$top: $missing;');
    await showsError(/src\/_sizes\.scss:3:7: Undefined variable/);
    assert.match(server.log.join(), /src\/_sizes\.scss:3:7: Undefined variable/);
    write('src/_sizes.scss', '$top: 3px;');
    await hasStyle(selector, 'top', '3px');
    await showsNoError();
    remove('src/_sizes.scss');
    await showsError(/Can't find stylesheet/);
    write('src/_sizes.scss', '$top: 4px;');
    await hasStyle(selector, 'top', '4px');
    await showsNoError();
    write(sheet, `${before} ${selector} { top: 5px }`);
    await hasStyle(selector, 'top', '5px');
    remove('src/_sizes.scss');
    assert.equal(await isSameLoad(), true);
  });
}

test('a new partial takes the place of one in the include paths', async () => {
  write('src/app.scss', '@use "theme"; p { top: theme.$top }');
  await hasStyle('p', 'top', '7px');
  write('src/_theme.scss', '$top: 8px;');
  await hasStyle('p', 'top', '8px');
});

test('a page that was loaded with a broken partial starts once that is mended', async () => {
  write('src/_theme.scss', '$top: ;');
  await showsError(/_theme\.scss:1/);
  await load();
  await showsError(/_theme\.scss:1/);
  write('src/_theme.scss', '$top: 9px;');
  await hasStyle('p', 'top', '9px');
  await showsNoError();
});

test('an error in an inline sheet names its place in the source', async () => {
  edit('src/test-results/results.ts', '1px', '$nothing');
  await showsError(/results\.ts:3:12: Undefined variable/);
  edit('src/test-results/results.ts', '$nothing', '2px');
  await hasStyle('b', 'top', '2px');
});

test('the overlay stays through an unrelated edit, while its error stands', async () => {
  write('src/app.html', `${TEMPLATE}{{ nothing }}`);
  await showsError(/TS2339/);
  edit('src/test-results/results.ts', 'b { top', 'b { left: 6px; top');
  await hasStyle('b', 'left', '6px');
  assert.match(await overlay(), /TS2339/);
  write('src/app.html', TEMPLATE);
  await showsNoError();
  assert.equal(server.log.filter((line) => line.includes('TS2339')).length, 1);
});

test("an edited template may start to use anything in its NgModule's scope", async () => {
  await shows('app-old', '404');
  assert.doesNotMatch((await server.request('/src/old.ts')).text, /results/);
  await page.fill('input', 'typed');
  write('src/old.html', '<u *ngIf="code">{{ "up" | uppercase }}</u><app-results />');
  await shows('app-old', 'UPnone');
  assert.equal(await page.inputValue('input'), 'typed');
});

test('a plain CSS import is found once its file has been made', async () => {
  write('src/app.scss', '@import "./late.css";');
  await showsError(/late\.css/);
  write('src/late.css', 'p { top: 11px }');
  await hasStyle('p', 'top', '11px');
  await showsNoError();
});

test('an edited asset reloads the page', async () => {
  const loaded = page.waitForEvent('load');
  write('public/a.txt', 'b');
  await loaded;
  await shows('b', 'none');
});

test('a source may move into a folder of its name', async () => {
  remove('src/own.ts');
  write('src/own/index.ts', 'export const own = "moved";');
  await shows('p', 'moved built installed');
});

test('a library that is built anew into dist is picked up', async () => {
  remove('dist');
  await showsError(/'ui'|"ui"|`ui`/);
  writeAll(library('dist/ui', 'rebuilt'));
  await shows('p', 'moved rebuilt installed');
  await showsNoError();
  writeAll(library('dist/ui', 'again'));
  await shows('p', 'moved again installed');
});

test('a package that changes, or is installed after its import, is picked up', async () => {
  writeAll(library('node_modules/greeting', 'updated'));
  await shows('p', 'moved again updated');
  edit('src/app.ts', "'greeting'", "'@later/greeting'");
  await showsError(/@later\/greeting/);
  writeAll(library('node_modules/@later/greeting', 'later'));
  await shows('p', 'moved again later');
  await showsNoError();
});

test('with verbose, the log tells which edit has led to a reload', async () => {
  edit('src/old.ts', 'code = NOT_FOUND', 'code = NOT_FOUND + 1');
  await until(() => server.log.includes('page reload'));
  const told = server.log.filter((line) => line.endsWith('src/old.ts'));
  assert.deepEqual([...new Set(told)], ['changed: src/old.ts', 'compiling again: src/old.ts']);
});
