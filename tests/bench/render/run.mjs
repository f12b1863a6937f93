// Usage: node bench.mjs KIT WORK_DIR TABLE_BINARY
// Times a 1,000-row table in Angular's server renderer, in production mode, and in the runtime: the best round of each.
// Each side creates the views, detects changes, serializes and destroys them; neither compiles or reads JSON.
import { execFileSync } from 'node:child_process';
import fs from 'node:fs';
import { createRequire } from 'node:module';
import path from 'node:path';
import { pathToFileURL } from 'node:url';

const ROWS = 1000;
const ROUNDS = 100;
const TARGET = 10;

const [kit, work, binary] = process.argv.slice(2);
const { resolve } = createRequire(path.resolve(kit, 'package.json'));
const load = (name) => import(pathToFileURL(resolve(name)));

globalThis.ngDevMode = false;
await load('@angular/compiler');
const { Component } = await load('@angular/core');
const { bootstrapApplication } = await load('@angular/platform-browser');
const { renderApplication } = await load('@angular/platform-server');

const templateFile = path.join(import.meta.dirname, 'table.html');
const row = (_, id) => ({ id, name: `Person <${id}>`, price: id / 4, count: id % 7 });
const data = { selected: 7, rows: Array.from({ length: ROWS }, row) };

const root = Component({ selector: 'app-root', template: fs.readFileSync(templateFile, 'utf8') })(class {
  selected = data.selected;
  rows = data.rows;
});
const start = (context) => bootstrapApplication(root, { providers: [] }, context);
const render = () => renderApplication(start, { document: '<app-root></app-root>' });

const times = [];
for (let round = 0; round < ROUNDS; round++) {
  const before = performance.now();
  await render();
  times.push(performance.now() - before);
}
const angular = Math.min(...times);

const dataFile = path.join(work, 'table.json');
fs.mkdirSync(work, { recursive: true });
fs.writeFileSync(dataFile, JSON.stringify(data));
const ours = JSON.parse(execFileSync(binary, [templateFile, dataFile]));

const expected = (await render()).match(/<table>.*<\/table>/s)[0].replaceAll(/<!---->| class=""/g, '');
if (ours.html !== expected) throw new Error('the two renderers disagree');

const ratio = angular / ours.render;
console.log(`render ${ROWS} rows: Angular ${angular.toFixed(2)} ms, ngcast ${ours.render.toFixed(2)} ms, ${ratio.toFixed(1)}x (target ${TARGET}x)`);
console.log(`detection with no change: ${ours.idle.toFixed(2)} ms, ${ours.allocations} allocations`);
process.exitCode = ratio >= TARGET && ours.allocations === 0 ? 0 : 1;
