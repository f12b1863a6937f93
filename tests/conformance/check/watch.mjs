// Usage: node tests/conformance/check/watch.mjs NGCAST NODE_MODULES
// Edits a project under `ngcast check --watch`, and expects after each edit what a fresh check gives.
import assert from 'node:assert/strict';
import { execFileSync, spawn } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';
import readline from 'node:readline';
import { setTimeout as sleep } from 'node:timers/promises';
import { byPlace, ours, workingCopy } from './compare.mjs';

const [ngcast, nodeModules] = process.argv.slice(2);
const root = workingCopy(path.join(import.meta.dirname, 'project'), nodeModules);
const at = (name) => path.join(root, name);
const replace = (name, before, after) => fs.writeFileSync(at(name), fs.readFileSync(at(name), 'utf8').replace(before, after));

const watcher = spawn(path.resolve(ngcast), ['check', '--watch', '--format', 'json'], { cwd: root, stdio: ['ignore', 'pipe', 'ignore'] });
process.on('exit', () => watcher.kill());
const results = readline.createInterface({ input: watcher.stdout })[Symbol.asyncIterator]();
const checkerId = () => Number(execFileSync('pgrep', ['-P', String(watcher.pid)], { encoding: 'utf8' }));

const component = `import { Component } from '@angular/core';\n@Component({ template: '{{ nope }}' })\nexport class Added {}\n`;
const STEPS = {
  'the first check': () => {},
  'a mistake in a template': () => replace('common/rules.html', '"text"', '"txet"'),
  'a template moves and its code stays': () => replace('common/blocks.html', /^/, '\n\n  '),
  'a library pipe is first used': () => replace('common/rules.html', /$/, '{{ true | percent }}'),
  'it is used no more': () => replace('common/rules.html', '{{ true | percent }}', '{{ true | twice: text }}'),
  'two components share a template': () => fs.writeFileSync(at('common/twin.ts'), component.replace("template: '{{ nope }}'", "templateUrl: 'rules.html'")),
  'that template changes': () => replace('common/rules.html', /$/, '{{ both }}'),
  'an inline template changes': () => replace('common/classes.ts', '{{ model.nope }}', '\n{{ model.valid.nope }}'),
  'a type changes under the templates': () => replace('common/model.ts', 'count = 0', "count = ''"),
  'a method is added and used': () => {
    replace('common/model.ts', 'export class Model {', 'export class Model { reset() { this.count = 1; }');
    replace('common/rules.html', /$/, '{{ model.reset().length }}');
  },
  'only its statements change': () => replace('common/model.ts', 'this.count = 1;', 'this.conut = 1;'),
  'it returns a value': () => replace('common/model.ts', 'this.conut = 1;', 'return this.count;'),
  'an input changes its type': () => replace('common/parts.ts', "@Input('label') caption = ''", "@Input('label') caption = [0]"),
  'a type that only a directive imports changes': () => replace('common/model.ts', '  id: number;', '  id: symbol;'),
  'a global is missing': () => replace('common/names.ts', /$/, '\nexport const seen: string = ambient;'),
  'another file declares it': () => replace('common/rules.ts', /$/, 'declare global { const ambient: number }'),
  'it does so no more': () => replace('common/rules.ts', /declare global.*/, ''),
  "a library's global is missing": () => replace('common/names.ts', 'ambient', '$localize'),
  'another file imports that library': () => replace('common/rules.ts', /$/, "import '@angular/localize/init';"),
  'a source breaks': () => replace('common/model.ts', 'export class Model {', 'export class Model {{'),
  'it is mended': () => replace('common/model.ts', 'Model {{', 'Model {'),
  'a component is added': () => fs.writeFileSync(at('common/added.ts'), component),
  'it is deleted': () => fs.rmSync(at('common/added.ts')),
  'an option changes': () => replace('tsconfig.json', '"strict": true', '"strict": false'),
  'TypeScript is killed': async () => {
    process.kill(checkerId(), 'SIGKILL');
    await sleep(200);
    replace('common/rules.html', '"txet"', '"text"');
  },
};

let last = new Map();
for (const [name, step] of Object.entries(STEPS)) {
  await step();
  const expected = ours(ngcast, at('tsconfig.json'));
  assert.notDeepEqual(expected, last, `${name}: nothing has changed`);
  const { value } = await Promise.race([results.next(), sleep(60_000, { value: '[]' }, { ref: false })]);
  assert.deepEqual(byPlace(JSON.parse(value)), expected, name);
  last = expected;
}

watcher.kill();
console.log(`${Object.keys(STEPS).length} steps under --watch equal a fresh check`);
