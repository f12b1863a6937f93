// Times each entry point of the npm package on a tiny, a usual and a ten times larger input, beside the command line
// and the Rust peer's binding. Figures are the best wall time of several rounds, in milliseconds.
// Usage: node bench.mjs PACKAGE KIT
import { execFileSync } from 'node:child_process';
import { mkdirSync, mkdtempSync, readFileSync, rmSync, symlinkSync, writeFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import { pathToFileURL } from 'node:url';

const [unpacked, kit] = process.argv.slice(2).map((path) => resolve(path));
const moduleUrl = (name) => pathToFileURL(join(unpacked, 'dist', name)).href;
const { Project, check, compile, link } = await import(moduleUrl('index.js'));
const peer = createRequire(join(kit, 'package.json'))('@oxc-angular/binding-linux-x64-gnu');
const native = join(unpacked, 'native', `${process.platform}-${process.arch}`, 'ngcast');
const env = { ...process.env, NGCAST_TYPESCRIPT: join(unpacked, 'node_modules/typescript') };
const scratch = mkdtempSync(join(tmpdir(), 'ngcast-'));

const SIZES = { tiny: 1, usual: 30, tenfold: 300 };
const BUDGET_MILLISECONDS = 300;

const section = (n) => `<section class="card" [class.open]="open" (click)="toggle(${n})">
  <h2 [title]="name">{{ name }} · ${n}</h2>
  @for (item of items; track item) { <li [attr.data-at]="$index">{{ item }}</li> } @empty { <p>None</p> }
  @if (open) { <input [value]="name" (input)="toggle(${n})" /> }
</section>`;
const sheet = (n) => `:host { display: block } .card h2, .open > li:hover { margin: ${n}px; color: teal }`;

const declared = (n) => `export class Card${n} {
  static ɵfac = i0.ɵɵngDeclareFactory({ minVersion: "12.0.0", version: "22.3.4", ngImport: i0, type: Card${n},
    deps: [], target: i0.ɵɵFactoryTarget.Component });
  static ɵcmp = i0.ɵɵngDeclareComponent({ minVersion: "17.0.0", version: "22.3.4", type: Card${n}, isStandalone: true,
    selector: "card-${n}", inputs: { name: "name" }, ngImport: i0,
    template: ${JSON.stringify(section(n))}, isInline: true, styles: [${JSON.stringify(sheet(n))}] });
}`;

const component = (n) => `import { Component, Input } from '@angular/core';
@Component({ selector: 'card-${n}', templateUrl: './card-${n}.html', styles: ${JSON.stringify(sheet(n))} })
export class Card${n} {
  @Input() name = '';
  open = false;
  items: string[] = [];
  toggle(by: number): void { this.open = by > 0; }
}`;

/** Writes a template, a library and a project, each of `count` parts. */
function generate(count) {
  const folder = join(scratch, String(count));
  const write = (name, text) => (writeFileSync(join(folder, name), text), join(folder, name));
  const numbers = Array.from({ length: count }, (_, n) => n);
  mkdirSync(folder);
  symlinkSync(join(kit, 'node_modules'), join(folder, 'node_modules'));
  const compilerOptions = { strict: true, skipLibCheck: true, target: 'es2022', module: 'preserve', types: [] };
  const template = numbers.map(section).join('\n');
  const library = `import * as i0 from "@angular/core";\n${numbers.map(declared).join('\n')}`;
  const views = numbers.map((n) => write(`card-${n}.html`, section(n)));
  return {
    template,
    templatePath: write('all.html', template),
    library,
    libraryPath: write('library.mjs', library),
    views,
    modules: numbers.map((n) => write(`card-${n}.ts`, component(n))),
    tsconfig: write('tsconfig.json', JSON.stringify({ compilerOptions, include: ['*.ts'] })),
    out: ['--out-dir', join(scratch, `out-${count}`)],
  };
}

const run = (program, ...args) => execFileSync(program, args, { env, maxBuffer: Infinity, stdio: 'pipe' });
const node = (...args) => run(process.execPath, ...args);
const importing = (url) => () => node('--input-type=module', '-e', `import ${JSON.stringify(url)}`);

function transformAll({ tsconfig, modules }, sourceMap) {
  const project = new Project(tsconfig, { sourceMap });
  return Promise.all(modules.map((module) => project.transform(module)));
}

function peerTransform({ modules, views }, sourcemap) {
  return Promise.all(
    modules.map((module, n) => {
      const resources = { templates: { [`./card-${n}.html`]: readFileSync(views[n], 'utf8') }, styles: {} };
      return peer.transformAngularFile(readFileSync(module, 'utf8'), module, { sourcemap }, resources);
    }),
  );
}

function editor({ tsconfig, views: [view], modules: [module] }) {
  const project = new Project(tsconfig);
  let edits = 0;
  return () => {
    writeFileSync(view, section(++edits));
    project.update([view]);
    return project.transform(module);
  };
}

/** From a row's name to a function of the input, which gives the work to time. */
const ROWS = {
  'process: node alone': () => () => node('-e', ''),
  "process: import 'ngcast'": () => importing(moduleUrl('index.js')),
  "process: import 'vite'": () => importing(pathToFileURL(join(unpacked, 'node_modules/vite/dist/node/index.js'))),
  "process: import 'ngcast/vite'": () => importing(moduleUrl('vite/index.js')),
  'compile()': (input) => () => compile(input.template),
  '  command line': (input) => () => run(native, 'compile', input.templatePath, '--format', 'json'),
  "  the package's bin": (input) => () =>
    node(join(unpacked, 'dist/cli.js'), 'compile', input.templatePath, '--format', 'json'),
  'link(path)': (input) => () => link(input.libraryPath),
  '  with contents': (input) => () => link('a.mjs', { angularVersion: '22.3.4', contents: input.library }),
  '  with a source map': (input) => () => link(input.libraryPath, { sourceMap: true }),
  '  100 at once': (input) => () => Promise.all(Array.from({ length: 100 }, () => link(input.libraryPath))),
  '  ngcast link': (input) => () => run(native, 'link', input.libraryPath, ...input.out),
  '  peer, async': (input) => () => peer.linkAngularPackage(input.library, 'a.mjs'),
  '  peer, sync': (input) => () => peer.linkAngularPackageSync(input.library, 'a.mjs'),
  'new Project()': (input) => () => new Project(input.tsconfig),
  '  and transform() of all': (input) => () => transformAll(input, false),
  '  with source maps': (input) => () => transformAll(input, true),
  '  ngcast build': (input) => () => run(native, 'build', '-p', input.tsconfig, '--no-types', ...input.out),
  '  peer': (input) => () => peerTransform(input, false),
  '  peer, with source maps': (input) => () => peerTransform(input, true),
  'update() and transform()': editor,
  'check()': (input) => () => check(input.tsconfig),
  '  ngcast check': (input) => () => run(native, 'check', '-p', input.tsconfig),
};

async function best(work) {
  const times = [];
  const end = performance.now() + BUDGET_MILLISECONDS;
  while (times.length < 3 || performance.now() < end) {
    const start = performance.now();
    await work();
    times.push(performance.now() - start);
  }
  return times.reduce((least, time) => Math.min(least, time));
}

const print = (name, cells) => console.log(name.padEnd(32) + cells.map((cell) => cell.padStart(10)).join(''));
try {
  const inputs = Object.values(SIZES).map(generate);
  print('', Object.keys(SIZES));
  for (const [name, prepare] of Object.entries(ROWS)) {
    const cells = [];
    for (const input of prepare.length > 0 ? inputs : inputs.slice(0, 1)) {
      cells.push((await best(prepare(input))).toFixed(3));
    }
    print(name, cells);
  }
} finally {
  rmSync(scratch, { recursive: true });
}
