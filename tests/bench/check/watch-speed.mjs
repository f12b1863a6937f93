// Usage: node tests/bench/check/watch-speed.mjs NGCAST TSCONFIG TEMPLATE [ROUNDS]
// Times how soon a mistake saved in TEMPLATE, a path from the tsconfig's folder, is reported under each --watch.
import { spawn } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { workingCopy } from '../../conformance/check/compare.mjs';

const [ngcast, given, template, rounds = '7'] = process.argv.slice(2);
const root = workingCopy(path.dirname(given), path.join(path.dirname(given), 'node_modules'));
const file = path.join(root, template);
const original = fs.readFileSync(file, 'utf8');

/** The median time in milliseconds from a save to the report. `done` is what a tool prints after each check. */
async function time(command, done) {
  fs.writeFileSync(file, original);
  const child = spawn(command[0], [...command.slice(1), '-p', path.basename(given), '--watch'], { cwd: root });
  let output = '';
  let wake = () => {};
  for (const stream of [child.stdout, child.stderr]) stream.on('data', (data) => wake((output += data)));
  const until = async (text) => {
    while (!output.includes(text)) await new Promise((resolve) => (wake = resolve));
  };
  await until(done);
  const times = [];
  for (let round = 0; round < Number(rounds); round++) {
    await sleep(1000);
    output = '';
    const start = performance.now();
    fs.writeFileSync(file, `${original}{{ mistake${round} }}`);
    await until(`'mistake${round}'`);
    times.push(performance.now() - start);
    await until(done);
  }
  child.kill();
  return times.toSorted((a, b) => a - b)[times.length >> 1];
}

const ngc = path.join(root, 'node_modules/@angular/compiler-cli/bundles/src/bin/ngc.js');
const ours = await time([path.resolve(ngcast), 'check'], 'Watching for changes');
const theirs = await time([process.execPath, ngc, '--noEmit', '--rootDir', root], 'Watching for file changes');
console.log(`ngcast ${ours.toFixed(0)} ms, ngc ${theirs.toFixed(0)} ms, ${(theirs / ours).toFixed(1)}x`);
