// Holds the table of capabilities against Angular's own compiler and runtime.
// usage: node run.mjs KIT NGCAST WORK_FOLDER [all | RELEASE...]
//
// Each row of the table has a probe of its name in probes.txt. On the last release before each
// threshold and on the first after it, ngcast must do with every probe what ngc does; and ngc
// must treat the row's own probe differently on the two, or the threshold is in the wrong place.
import { execFile } from 'node:child_process';
import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { promisify } from 'node:util';
import { install } from './install.mjs';
import { probes } from './probes.mjs';
import { RELEASES, thresholds } from './table.mjs';

const [kit, ngcast, work] = process.argv.slice(2, 5).map((given) => path.resolve(given));
const asked = process.argv.slice(5);
/** How many releases share one process, and so one warm TypeScript. */
const BATCH = 12;

/** On these rows both sides agree with ngc, but no probe shows that the threshold is in its place. */
const UNSHOWN = new Set(['reuses_token_imports', 'reuses_namespace_members']);

const sides = new Set(thresholds.flatMap(({ before, after }) => [before, after]));
let releases = RELEASES.filter((release) => sides.has(release) || release === RELEASES.at(-1));
if (asked.length) releases = asked[0] === 'all' ? RELEASES : asked;
await install(releases, kit, work);

const waiting = [...releases];
const script = path.join(import.meta.dirname, 'release.mjs');
await Promise.all(
  Array.from({ length: Math.min(os.availableParallelism(), 4) }, async () => {
    while (waiting.length) {
      await promisify(execFile)(process.execPath, [script, kit, ngcast, work, ...waiting.splice(0, BATCH)]);
    }
  }),
);
const read = (release) => JSON.parse(fs.readFileSync(path.join(work, release, 'result.json'), 'utf8'));
const results = new Map(releases.map((release) => [release, read(release)]));

const failures = [];
let checks = 0;
for (const { name } of probes) {
  const ran = releases.filter((release) => name in results.get(release));
  const failed = ran.filter((release) => results.get(release)[name].problem);
  checks += ran.length;
  if (failed.length) failures.push(`${name} on ${failed.join(' ')}\n${results.get(failed[0])[name].problem}`);
}
for (const { name, before, after } of thresholds) {
  if (!results.has(before) || !results.has(after)) continue;
  const [old, current] = [before, after].map((release) => results.get(release)[name]?.official);
  checks++;
  if (old === undefined) failures.push(`${name} has no probe`);
  else if (old === current && !UNSHOWN.has(name)) failures.push(`${name}: ngc does the same on ${before} and ${after}`);
}
for (const failure of failures) console.log(`FAIL ${failure}\n`);
console.log(`${releases.length} releases, ${thresholds.length} thresholds, ${checks} checks, ${failures.length} failed`);
process.exitCode = failures.length ? 1 : 0;
