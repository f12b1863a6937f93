// Usage: node run.mjs KIT NGCAST
// Times every command, as a whole process, on a tiny input, a usual one, and larger ones. Prints wall milliseconds.
import { execFileSync, spawn } from 'node:child_process';
import { on } from 'node:events';
import fs from 'node:fs';
import path from 'node:path';
import { createInterface } from 'node:readline';
import { setTimeout as sleep } from 'node:timers/promises';
import { generate } from '../build/generate.mjs';
import { data, library, messages, sheet, template } from './inputs.mjs';

const [kit, ngcast] = process.argv.slice(2).map((given) => path.resolve(given));
const folder = path.join(kit, 'out', 'sweep');
const ROUNDS = 5;
const options = { cwd: folder, env: { ...process.env, NGCAST_TYPESCRIPT: path.join(kit, 'node_modules/typescript7') } };
const rounded = (milliseconds) => Number(milliseconds.toPrecision(3));

function time(command) {
  const times = Array.from({ length: ROUNDS }, () => {
    fs.rmSync(path.join(folder, 'out'), { recursive: true, force: true });
    const start = performance.now();
    execFileSync(ngcast, command.split(' '), { ...options, stdio: ['ignore', 'ignore', 'pipe'] });
    return performance.now() - start;
  });
  return rounded(Math.min(...times));
}

/** From saving `file` to the line that ends the next run. */
async function timeEdit(command, file, addition) {
  const watch = spawn(ngcast, command.split(' '), { ...options, stdio: ['ignore', 'ignore', 'pipe'] });
  const lines = on(createInterface(watch.stderr), 'line', { close: ['close'], signal: AbortSignal.timeout(60_000) });
  const endOfRun = async () => {
    for (let line; !/^(built|Checked) /.test(line?.value); line = await lines.next()) if (line?.done) throw new Error(`${command} ended`);
  };
  try {
    await endOfRun();
    const times = [];
    while (times.length < ROUNDS) {
      await sleep(200);
      const start = performance.now();
      fs.appendFileSync(path.join(folder, file), addition(times.length));
      await endOfRun();
      times.push(performance.now() - start);
    }
    return rounded(Math.min(...times));
  } finally {
    watch.kill();
  }
}

const LINK = '--out-dir out --threads 1';

function oneFile(sections) {
  const files = {
    't.html': template(sections),
    'data.json': data,
    'plain.mjs': library(template(sections)),
    'styled.mjs': library('', sheet(sections)),
    'translated.mjs': library(messages(sections)),
  };
  for (const [name, text] of Object.entries(files)) fs.writeFileSync(path.join(folder, name), text);
  const formats = ['none', 'tree', 'json', 'html'].map((format) => `compile t.html --format ${format}`);
  return {
    ...Object.fromEntries(formats.map((command) => [command, time(command)])),
    'compile t.html --trace': time('compile t.html --trace'),
    render: time('render t.html --data data.json'),
    link: time(`link plain.mjs ${LINK}`),
    'link --source-maps': time(`link plain.mjs ${LINK} --source-maps`),
    'link, styles': time(`link styled.mjs ${LINK}`),
    'link, messages': time(`link translated.mjs ${LINK}`),
  };
}

async function manyFiles(components) {
  generate(folder, components);
  fs.mkdirSync(path.join(folder, 'libraries'));
  for (let index = 0; index < components; index++) {
    fs.writeFileSync(path.join(folder, 'libraries', `${index}.mjs`), library(template(20), sheet(5)));
  }
  const build = 'build --out-dir out --no-types';
  const [html, typescript] = [(round) => `<p>${round}</p>`, (round) => `\nconst edit${round} = 1;`];
  return {
    'link, 1 thread': time('link libraries --out-dir out --threads 1'),
    'link, 2 threads': time('link libraries --out-dir out --threads 2'),
    'build --no-types, 1 thread': time(`${build} --threads 1`),
    'build --no-types, 2 threads': time(`${build} --threads 2`),
    build: time('build --out-dir out'),
    'check --no-types': time('check --no-types'),
    'check --format json': time('check --format json'),
    'build --no-types --watch, a template': await timeEdit(`${build} --watch`, 'part0/part.html', html),
    'build --no-types --watch, a class': await timeEdit(`${build} --watch`, 'part0/part.ts', typescript),
    'check --watch, a template': await timeEdit('check --watch', 'part0/part.html', html),
    'check --watch, a class': await timeEdit('check --watch', 'store.ts', typescript),
  };
}

async function printTable(sizes, measure) {
  const rows = {};
  for (const [column, size] of Object.entries(sizes)) {
    fs.mkdirSync(folder, { recursive: true });
    for (const [job, milliseconds] of Object.entries(await measure(size))) (rows[job] ??= {})[column] = milliseconds;
    fs.rmSync(folder, { recursive: true });
  }
  console.table(rows);
}

fs.rmSync(folder, { recursive: true, force: true });
await printTable({ '0.5 kB': 1, '10 kB': 20, '100 kB': 200, '1 MB': 2000 }, oneFile);
await printTable({ '1 component': 1, '100 components': 100, '1,000 components': 1000 }, manyFiles);
