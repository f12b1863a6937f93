// Usage, in a workspace that has ngcast and ng-packagr installed:
//   node watch-speed.mjs NG_PACKAGE TSCONFIG COMPONENT [ROUNDS]
// Times how soon each --watch has written the package after a save. COMPONENT is a source with a method that
// returns nothing, and with a template and a style sheet beside it. The three files are put back at the end.
import { spawn } from 'node:child_process';
import fs from 'node:fs';
import { setTimeout as sleep } from 'node:timers/promises';

const [ngPackage, tsconfig, source, rounds = '15'] = process.argv.slice(2);
const beside = (...ends) => ends.map((end) => source.replace(/ts$/, end)).find(fs.existsSync);
const METHOD = /^\s+(?:public )?\w+\(\)(?:: void)? \{$/m;
const EDITS = {
  'a template': [beside('html'), (text, round) => `${text}<i>${round}</i>`],
  'a style': [beside('scss', 'less', 'css'), (text, round) => `${text}i { order: ${round}; }`],
  'a statement': [source, (text, round) => text.replace(METHOD, `$&\nconsole.log(${round});`)],
  'a new member': [source, (text, round) => text.replace(METHOD, `\nadded${round} = 1;\n$&`)],
};

/** For each edit, the median milliseconds from the save to `done`, which a tool prints after each build. */
async function time(command, done) {
  const child = spawn(process.execPath, [...command, '-p', ngPackage, '-c', tsconfig, '--watch']);
  let output = '';
  let wake = () => {};
  for (const stream of [child.stdout, child.stderr]) stream.on('data', (data) => wake((output += data)));
  const built = async () => {
    while (!output.includes(done)) await new Promise((resolve) => (wake = resolve));
    if (/error/i.test(output)) throw new Error(output);
  };
  const save = async (file, text) => {
    await sleep(500);
    output = '';
    const start = performance.now();
    fs.writeFileSync(file, text);
    await built();
    return performance.now() - start;
  };
  const medians = new Map();
  try {
    await built();
    for (const [name, [file, edit]] of Object.entries(EDITS).filter(([, [file]]) => file)) {
      const original = fs.readFileSync(file, 'utf8');
      const times = [];
      try {
        for (let round = 0; round < Number(rounds); round++) times.push(await save(file, edit(original, round)));
      } finally {
        await save(file, original);
      }
      medians.set(name, times.toSorted((a, b) => a - b)[times.length >> 1]);
    }
  } finally {
    child.kill();
  }
  return medians;
}

const ours = await time(['node_modules/.bin/ngcast', 'package'], 'Watching for changes');
const theirs = await time(['node_modules/.bin/ng-packagr'], 'Watching for file changes');
for (const [name, ms] of ours) {
  const other = theirs.get(name);
  console.log(`${name}: ngcast ${ms.toFixed(0)} ms, ng-packagr ${other.toFixed(0)} ms, ${(other / ms).toFixed(1)}x`);
}
