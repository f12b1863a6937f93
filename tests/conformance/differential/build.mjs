// Builds generated components with ngcast and with ngc, from string literals, template literals and files.
// usage: node build.mjs KIT NGCAST COUNT FIRST_SEED
import { spawnSync } from 'node:child_process';
import { mkdirSync, mkdtempSync, readFileSync, rmSync, symlinkSync, writeFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import { generate, moduleOf, partsOf } from './component.mjs';
import { firstDifference, loadKit } from './oracle.mjs';

const [kit, ngcast, count, firstSeed] = process.argv.slice(2);
const { compareFile, link } = await loadKit(kit);
const { NgtscProgram, createCompilerHost, readConfiguration } = createRequire(resolve(kit, 'package.json'))('@angular/compiler-cli');

const BATCH = 1000;
const CORE = "import { Component, Directive, EventEmitter, Input, NO_ERRORS_SCHEMA, Output, Pipe } from '@angular/core';\n";
const pipe = (name) => `${CORE}@Pipe({ name: '${name}' }) export class ${name} { transform(...values: any[]): any {} }`;
const SHARED = {
  'tsconfig.json': JSON.stringify({
    compilerOptions: { target: 'ES2022', module: 'preserve', types: [], experimentalDecorators: true, skipLibCheck: true, strict: false, rootDir: '.', outDir: 'out' },
    angularCompilerOptions: { strictTemplates: false },
    include: ['*.ts'],
  }),
  'dir.ts': `${CORE}@Directive({ selector: '[dir], div, span, a, b, button, input, my-comp', exportAs: 'dir' })
export class Dir { @Input() id: any; @Input() value: any; @Output() valueChange = new EventEmitter<any>(); }`,
  'cmp.ts': `${CORE}@Component({ selector: 'my-comp', template: '' }) export class Cmp { @Input() title: any; }`,
  'p.ts': pipe('p'),
  'q.ts': pipe('q'),
};
const IMPORTS = "import { Dir } from './dir';\nimport { Cmp } from './cmp';\nimport { p } from './p';\nimport { q } from './q';\n";

/** The files of one component. Every other one is saved as on Windows, with a BOM and CRLF. */
function filesOf(seed, { fields, template }) {
  const saved = (text) => (seed % 2 ? `\uFEFF${text.replace(/\r?\n/g, '\r\n')}` : text);
  const spellings = [
    `templateUrl: './c${seed}.html'`,
    `template: ${JSON.stringify(template)}`,
    `template: \`${template.replace(/[\\`]|\$(?=\{)/g, '\\$&')}\``,
  ];
  const options = `imports: [p, q${seed % 5 ? ', Dir, Cmp' : ''}], preserveWhitespaces: ${fields.includes('preserveWhitespaces')}`;
  const decorator = `@Component({ selector: 'app-main', schemas: [NO_ERRORS_SCHEMA], ${options}, ${spellings[seed % 3]} })`;
  return {
    [`c${seed}.html`]: saved(template),
    [`c${seed}.ts`]: saved(`${CORE}${IMPORTS}${decorator}\nexport class Main { [member: string]: any }\n`),
  };
}

/** One crash would end ngc's whole run. Its type checker crashes on some `when` conditions of `@error`. */
async function isSafeForNgc(phrase) {
  return !/@error \(let [^)]*when/.test(phrase.toString()) && (await link(moduleOf(phrase))).output !== undefined;
}

/** ngc's output by seed, for the components in which Angular finds no error. The others are deleted. */
function buildWithNgc(folder, seeds) {
  const { rootNames, options } = readConfiguration(join(folder, 'tsconfig.json'));
  const program = new NgtscProgram(rootNames, options, createCompilerHost({ options }));
  const errors = program.compiler.getDiagnostics().filter(({ category, code }) => category === 1 && code < 0);
  const rejected = new Set(errors.map(({ file }) => Number(file.fileName.match(/\/c(\d+)\.(ts|html)/)[1])));
  const [typescript, { transformers }] = [program.getTsProgram(), program.compiler.prepareEmit()];
  const outputs = new Map();
  for (const seed of seeds) {
    const file = join(folder, `c${seed}.ts`);
    const keep = (_, code) => outputs.set(seed, code);
    try {
      if (!rejected.has(seed)) typescript.emit(typescript.getSourceFile(file), keep, undefined, false, transformers);
    } catch (error) {
      console.log(`ngc breaks on seed ${seed}: ${error.message}`);
    }
    if (!outputs.has(seed)) rmSync(file);
  }
  return outputs;
}

/** What is wrong with each component of a batch; `undefined` where nothing is. */
async function compareBatch(folder, first, end) {
  const templates = new Map();
  const write = (files) => Object.entries(files).forEach(([name, text]) => writeFileSync(join(folder, name), text));
  write(SHARED);
  for (let seed = first; seed < end; seed++) {
    const phrase = generate(seed);
    if (!(await isSafeForNgc(phrase))) continue;
    templates.set(seed, partsOf(phrase).template);
    write(filesOf(seed, partsOf(phrase)));
  }
  const expected = buildWithNgc(folder, templates.keys());
  const run = spawnSync(ngcast, ['build', '--no-types'], { cwd: folder, encoding: 'utf8', maxBuffer: 2 ** 28 });
  if (run.status !== 0) return [`ngcast refused the project:\n${run.stderr.match(/^error[^]{0,1500}/m)?.[0] ?? run.stderr}`];
  return [...expected].map(([seed, code]) => {
    const actual = readFileSync(join(folder, 'out', `c${seed}.js`), 'utf8');
    const failed = compareFile(code, actual, { outside: false }).find((check) => check.problem);
    return failed && `seed ${seed} ${failed.name}: ${JSON.stringify(templates.get(seed))}\n${firstDifference(failed)}\n`;
  });
}

const root = mkdtempSync(join(tmpdir(), 'ngcast-differential-'));
const results = [];
try {
  symlinkSync(resolve(kit, 'node_modules'), join(root, 'node_modules'));
  const end = Number(firstSeed) + Number(count);
  for (let first = Number(firstSeed); first < end; first += BATCH) {
    mkdirSync(join(root, String(first)));
    results.push(...(await compareBatch(join(root, String(first)), first, Math.min(first + BATCH, end))));
  }
} finally {
  rmSync(root, { recursive: true });
}
const failures = results.filter(Boolean).toSorted((a, b) => a.length - b.length);
for (const failure of failures.slice(0, 10)) console.log(failure);
console.log(`${results.length - failures.length} passed, ${failures.length} failed`);
process.exitCode = failures.length ? 1 : 0;
