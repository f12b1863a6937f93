// Usage: node run.mjs [shared|chain|specs...] [--only=ngcast], where Angular and ngcast are installed.
// The CPU time of `ng serve` from a cold start to the first page, and of `ng test` to its first test.
// It reads /proc, so it needs Linux. The browser's own time is not counted.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { existsSync, mkdirSync, readFileSync, readdirSync, rmSync, writeFileSync } from 'node:fs';
import { dirname, resolve } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { parseArgs } from 'node:util';
import { chromium } from 'playwright-core';

const { positionals, values } = parseArgs({
  allowPositionals: true,
  options: { only: { type: 'string' } },
});
const port = process.env.PORT ?? '4200';
const range = (count) => Array.from({ length: count }, (_, index) => index);

function component(name, template) {
  return {
    [`src/${name}.html`]: template,
    [`src/${name}.ts`]: `import { Component, Input } from '@angular/core';
@Component({ selector: 'x-${name}', standalone: false, templateUrl: './${name}.html' })
export class ${name} { @Input() value = 1; }`,
  };
}

function ngModule(name, { declarations, imports = [], exports = [], bootstrap = [] }) {
  const own = [...declarations, ...imports].filter((it) => it !== 'BrowserModule');
  return {
    [`src/${name}.ts`]: `import { NgModule } from '@angular/core';
import { BrowserModule } from '@angular/platform-browser';
${own.map((it) => `import { ${it} } from './${it}';`).join('\n')}
@NgModule({ declarations: [${declarations}], imports: [${imports}], exports: [${exports}], bootstrap: [${bootstrap}] })
export class ${name} {}`,
  };
}

/** 400 components on a shared module of 200 exports. */
function shared() {
  const [parts, pages] = [range(200).map((n) => `part${n}`), range(400).map((n) => `page${n}`)];
  return Object.assign(
    ...parts.map((name) => component(name, '<b>{{ value }}</b>')),
    ...pages.map((name, n) => component(name, `<x-part${n % 200} [value]="value + 1" />`)),
    component('root', '<x-page0 />'),
    ngModule('parts', { declarations: parts, exports: parts }),
    ngModule('app', {
      declarations: ['root', ...pages],
      imports: ['BrowserModule', 'parts'],
      bootstrap: ['root'],
    }),
  );
}

/** 800 modules, each of which exports the one before it. */
function chain() {
  const link = (n) => {
    const [declarations, imports] = [[`part${n}`], n > 0 ? [`link${n - 1}`] : []];
    const module = ngModule(`link${n}`, {
      declarations,
      imports,
      exports: [...declarations, ...imports],
    });
    return { ...component(`part${n}`, n > 0 ? '<x-part0 />' : '<b>{{ value }}</b>'), ...module };
  };
  return Object.assign(
    ...range(800).map(link),
    component('root', '<x-part799 />'),
    ngModule('app', {
      declarations: ['root'],
      imports: ['BrowserModule', 'link799'],
      bootstrap: ['root'],
    }),
  );
}

/** 300 components, each with a spec. Every test leaves a file to say that it has run. */
function specs() {
  const pair = (n) => ({
    [`src/card${n}.ts`]: `import { Component, input } from '@angular/core';
import { UpperCasePipe } from '@angular/common';
@Component({ imports: [UpperCasePipe], template: '@if (title()) { <b>{{ title() | uppercase }}</b> }' })
export class Card${n} { title = input('card'); }`,
    [`src/card${n}.spec.ts`]: `import { TestBed } from '@angular/core/testing';
import { Card${n} } from './card${n}';
it('shows', () => {
  (globalThis as any).process.getBuiltinModule('fs').writeFileSync('started', '');
  const fixture = TestBed.createComponent(Card${n});
  fixture.detectChanges();
  expect(fixture.nativeElement.textContent).toBe('CARD');
});`,
  });
  return Object.assign({}, ...range(300).map(pair));
}

function workspace(tool, files) {
  const tsconfig = (include, types) => ({
    compilerOptions: {
      strict: true,
      skipLibCheck: true,
      experimentalDecorators: true,
      isolatedModules: true,
      target: 'es2022',
      module: 'preserve',
      types,
    },
    angularCompilerOptions: { strictTemplates: true },
    include,
  });
  const architect = {
    build: {
      builder: `${tool}:application`,
      options: { browser: 'src/main.ts', tsConfig: 'tsconfig.app.json' },
      configurations: { development: { optimization: false, sourceMap: true } },
    },
    serve: { builder: `${tool}:dev-server`, options: { buildTarget: 'app:build:development' } },
    test: { builder: `${tool}:unit-test` },
  };
  const all = {
    'package.json': {},
    'angular.json': {
      version: 1,
      projects: { app: { projectType: 'application', root: '', sourceRoot: 'src', architect } },
    },
    'tsconfig.app.json': tsconfig(['src/main.ts'], []),
    'tsconfig.spec.json': tsconfig(['src/*.spec.ts'], ['vitest/globals']),
    'src/index.html': '<!doctype html><html><head></head><body><x-root></x-root></body></html>',
    'src/main.ts': `import { platformBrowser } from '@angular/platform-browser';
import { app } from './app';
platformBrowser().bootstrapModule(app);`,
    ...files,
  };
  const root = resolve('measured');
  rmSync(root, { recursive: true, force: true });
  for (const [name, text] of Object.entries(all)) {
    mkdirSync(dirname(`${root}/${name}`), { recursive: true });
    writeFileSync(`${root}/${name}`, typeof text === 'string' ? text : JSON.stringify(text));
  }
  return root;
}

/** The seconds and the megabytes of a process group, children that have ended included. */
function usage(group) {
  const total = { seconds: 0, megabytes: 0 };
  for (const pid of readdirSync('/proc').filter(Number)) {
    try {
      const fields = readFileSync(`/proc/${pid}/stat`, 'utf8')
        .split(') ')
        .at(-1)
        .split(' ')
        .map(Number);
      if (fields[2] !== group) continue;
      total.seconds += (fields[11] + fields[12] + fields[13] + fields[14]) / 100;
      total.megabytes += fields[21] / 256;
    } catch {
      // It has ended meanwhile.
    }
  }
  return total;
}

async function until(isDone) {
  if (!isDone()) await sleep(50).then(() => until(isDone));
}

/** Waits until the group is idle, since ngcast checks types after it has sent the page. */
async function atRest(group, before = usage(group)) {
  await sleep(3000);
  const now = usage(group);
  return now.seconds - before.seconds < 0.1 ? now : atRest(group, now);
}

async function measure(shape, tool) {
  const cwd = workspace(tool, { shared, chain, specs }[shape]());
  const args = shape === 'specs' ? ['test', '--no-watch'] : ['serve', '--port', port];
  const env = { ...process.env, NO_COLOR: '1', NG_CLI_ANALYTICS: 'false' };
  const ng = spawn(resolve('node_modules/.bin/ng'), args, { cwd, env, detached: true });
  const ended = once(ng, 'close');
  let output = '';
  for (const stream of [ng.stdout, ng.stderr]) stream.on('data', (text) => (output += text));
  const hasStarted = () => output.includes('Local:') || existsSync(`${cwd}/started`);
  await until(() => hasStarted() || ng.exitCode !== null);
  if (!hasStarted()) throw new Error(output);
  const show = ({ seconds, megabytes }) => `${seconds.toFixed(1)} s, ${megabytes.toFixed(0)} MB`;
  try {
    if (shape === 'specs')
      return console.log(`${shape}, ${tool}: first test ${show(usage(ng.pid))}`);
    const browser = await chromium.launch({ executablePath: process.env.CHROMIUM });
    const page = await browser.newPage();
    page.setDefaultTimeout(300_000);
    await page.goto(`http://localhost:${port}/`).then(() => page.waitForSelector('b'));
    const drawn = usage(ng.pid);
    await browser.close();
    console.log(
      `${shape}, ${tool}: first page ${show(drawn)}; at rest ${show(await atRest(ng.pid))}`,
    );
  } finally {
    process.kill(-ng.pid, 'SIGKILL');
    await ended;
  }
}

const shapes = positionals.length > 0 ? positionals : ['shared', 'chain', 'specs'];
const tools = values.only ? [values.only] : ['ngcast', '@angular/build'];
const runs = shapes.flatMap((shape) => tools.map((tool) => () => measure(shape, tool)));
await runs.reduce((turn, next) => turn.then(next), Promise.resolve());
