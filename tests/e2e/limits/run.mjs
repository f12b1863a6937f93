// Usage: node run.mjs KIT NGCAST [PACKAGE]
// Gives hostile and huge templates to each command, and to the unpacked npm PACKAGE, under a 3 GB cap on memory.
// A hostile one must be refused with short output, and a huge one compiled. Times are printed, never judged.
import { spawnSync } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';
import { pathToFileURL } from 'node:url';
import { HOSTILE, HUGE } from './inputs.mjs';

const [kit, ngcast, unpacked] = process.argv.slice(2).map((given) => path.resolve(given));
const MOST_OUTPUT = 100_000;

const folder = path.join(kit, 'out', 'limits');
fs.rmSync(folder, { recursive: true, force: true });
fs.mkdirSync(folder, { recursive: true });
const write = (name, text) => fs.writeFileSync(path.join(folder, name), text);
write('tsconfig.json', JSON.stringify({ compilerOptions: { target: 'ES2022', module: 'preserve' }, files: ['main.ts'] }));
write('data.json', '{"a": {"b": 1}}');
write('main.ts', `import {Component} from '@angular/core';
@Component({selector: 'app-main', templateUrl: './t.html'}) export class Main { a: any; }`);

function prepare(template) {
  write('t.html', template);
  write('library.mjs', `import * as i0 from '@angular/core';
export class Main { static ɵcmp = i0.ɵɵngDeclareComponent({minVersion: '17.0.0', version: '22.0.0', type: Main,
  selector: 'app-main', ngImport: i0, template: ${JSON.stringify(template)}, isInline: true}); }`);
}

function throughNode(call) {
  const script = `import * as ngcast from '${pathToFileURL(path.join(unpacked, 'dist/index.js'))}'; import fs from 'node:fs';
    try { await ${call}; } catch (error) { console.error(error.message); process.exitCode = error instanceof ngcast.CompileError ? 1 : 2; }`;
  return [process.execPath, '--input-type=module', '--eval', script];
}

const WAYS = {
  compile: [ngcast, 'compile', 't.html', '--format', 'none'],
  render: [ngcast, 'render', 't.html', '--data', 'data.json'],
  link: [ngcast, 'link', 'library.mjs', '--out-dir', 'linked'],
  build: [ngcast, 'build', '--no-types', '--out-dir', 'built'],
  ...(unpacked && {
    'Node link': throughNode(`ngcast.link('library.mjs')`),
    'Node transform': throughNode(`new ngcast.Project('tsconfig.json').transform('main.ts')`),
  }),
};

let [passed, failed] = [0, 0];

/** Returns the CPU seconds. The cap is on data, since Node reserves far more address space than it uses. */
function run(name, way, exit) {
  const script = 'ulimit -d 3000000; LC_NUMERIC=C TIMEFORMAT=$\'\\n%3U %3S\'; time "$@" >/dev/null';
  const options = { cwd: folder, encoding: 'utf8', maxBuffer: 1 << 28, timeout: 300_000 };
  const { status, stderr } = spawnSync('bash', ['-c', script, 'bash', ...WAYS[way]], options);
  if (status === exit && stderr.length < MOST_OUTPUT) passed++;
  else console.log(`FAIL ${++failed} ${name}, ${way}: exit ${status}, ${stderr.length} bytes\n${stderr.slice(0, 400)}`);
  const [user, system] = stderr.trimEnd().split('\n').at(-1).split(' ').map(Number);
  return Number((user + system).toFixed(2));
}

function everyWay(name, template, exit) {
  prepare(template);
  return Object.fromEntries(Object.keys(WAYS).map((way) => [way, run(name, way, exit)]));
}

const seconds = {};
for (const [name, make] of Object.entries(HOSTILE)) seconds[name] = everyWay(name, make(), 1);
for (const [name, make] of Object.entries(HUGE)) {
  seconds[`a tenth of ${name}`] = everyWay(name, make(0.1), 0);
  seconds[name] = everyWay(name, make(1), 0);
}
fs.rmSync(folder, { recursive: true });
console.table(seconds);
console.log(`${passed} passed, ${failed} failed`);
process.exitCode = failed ? 1 : 0;
