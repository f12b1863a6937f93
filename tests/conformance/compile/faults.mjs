// Usage: node faults.mjs KIT NGCAST [COUNT]
// Damages valid templates in small, seeded ways. `ngcast compile` must refuse each one that Angular's parseTemplate
// refuses. Also counts how often the two point at the same column, and what only ngcast refuses.
import { spawnSync } from 'node:child_process';
import fs from 'node:fs';
import { createRequire } from 'node:module';
import os from 'node:os';
import path from 'node:path';
import { randomSource } from '../../support/random.mjs';

const [kit, ngcast, count = '4000'] = process.argv.slice(2);
const ng = createRequire(path.resolve(kit, 'package.json'))('@angular/compiler');

const VALID = [
  '@if (a; as b) {x} @else if (c; as d) {y} @else {z}',
  '@for (a of b; track a.id; let i = $index, j = $odd) {x} @empty {y}',
  '@for ((a of b); track $index) {x}',
  '@switch (a) { @case (1) @case (2) {x} @default {y} }',
  '@switch (a) { @case (1) {x} @default never(a); }',
  '@defer (on idle(1s), timer(20ms); when a; prefetch on hover(r)) {x} @placeholder (minimum 1s) {y}',
  '@defer (on viewport({trigger: r, rootMargin: "1px"}); hydrate never) {x} @loading (after 1s; minimum 2s) {y} @error {z}',
  '@defer (hydrate on interaction; hydrate when a; on immediate) {x}',
  '@boundary {x} @error (let e, r = $reset; when e.a) {y} @error {z}',
  '@let a = b + 1; {{a}}',
  '<p *ngFor="let a of b; index as i" #r [(x)]="y.z" (click)="f($event)">{{a | p:1}}</p>',
  '<ng-template let-a="b" #t ref-u bind-c="d" on-e="f()"></ng-template>',
  '<p [attr.x]="a" [@t]="b" (@t.done)="c()" @u [style.w.px]="e"></p>',
  '<p i18n title="a{{b}}" i18n-title>x <b>y</b> {n, plural, =1 {one} other {{{n}}}}</p>',
  '<ng-container [a]="b"><ng-content select="x">y</ng-content></ng-container>',
];
const PIECES = ['', '', '', ' ', ';', ',', '(', ')', '=', '-', '.', 'a', '1', '$', '?.', '|', 'let ', ' on ', 'track ', '@else {}'];

const { below: random } = randomSource(1);

function damaged() {
  const source = VALID[random(VALID.length)];
  const at = random(source.length);
  return source.slice(0, at) + PIECES[random(PIECES.length)] + source.slice(at + random(5));
}

/** The columns of Angular's errors; null if it crashes. */
function angular(source) {
  try {
    return (ng.parseTemplate(source, 't.html').errors ?? []).map(({ span }) => span.start.offset + 1);
  } catch {
    return null;
  }
}

const sources = [...new Set(Array.from({ length: Number(count) }, damaged))];
const folder = fs.mkdtempSync(path.join(os.tmpdir(), 'ngcast-faults-'));
sources.forEach((source, index) => fs.writeFileSync(path.join(folder, `${index}.html`), source));
const files = sources.map((_, index) => `${index}.html`);
const options = { cwd: folder, encoding: 'utf8', maxBuffer: 1 << 28 };
const { stderr } = spawnSync(path.resolve(ngcast), ['compile', '--format', 'none', ...files], options);
fs.rmSync(folder, { recursive: true });

const ours = sources.map(() => []);
for (const [, message, index, column] of stderr.matchAll(/^error\[\w+\]: (.*)\n *--> (\d+)\.html:1:(\d+)/gm)) {
  ours[index].push({ message, column: Number(column) });
}

const results = sources.map((source, index) => ({ source, want: angular(source), got: ours[index] }));
const refused = results.filter(({ want }) => want?.length !== 0);
const missed = refused.filter(({ got }) => got.length === 0);
const samePlace = refused.filter(({ want, got }) => got.some(({ column }) => want?.includes(column)));
const stricter = results.filter(({ want, got }) => want?.length === 0 && got.length > 0);

for (const { source, got } of stricter) console.log(`only ngcast refuses ${source}\n  ${got[0].message}`);
for (const { source, want } of missed) console.log(`FAIL ${source}\n  Angular reports columns ${want}`);
console.log(`Angular refuses ${refused.length} of ${sources.length}; ngcast has the same column for ${samePlace.length}`);
console.log(`${refused.length - missed.length} passed, ${missed.length} failed`);
process.exitCode = missed.length || !refused.length ? 1 : 0;
