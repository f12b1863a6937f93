// A copy of the workspace `shop` for each test, below the installed Angular and ngcast.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import fs from 'node:fs';
import { join, resolve } from 'node:path';
import { chromium } from 'playwright-core';
import { workspace } from '../builders/support.mjs';

export function shop(t) {
  const runs = [];
  // It comes before the hook that deletes the folder.
  t.after(() => Promise.all(runs.map(({ child, ended }) => (child.kill(), ended))));
  const folder = workspace(t, {});
  fs.cpSync(join(import.meta.dirname, 'shop'), folder.path(''), { recursive: true });

  /** Starts a program. Its `output` grows as it runs. */
  const launch = (program, args) => {
    const child = spawn(program, args, { cwd: folder.path('') });
    const run = { child, output: '', ended: once(child, 'close') };
    child.stdout.on('data', (text) => (run.output += text));
    child.stderr.on('data', (text) => (run.output += text));
    runs.push(run);
    return run;
  };
  const exec = async (program, ...args) => {
    const run = launch(program, args);
    return { status: (await run.ended)[0], output: run.output };
  };
  const ngcast = resolve('node_modules/.bin/ngcast');
  const command = ['package', '-p', 'ui/ng-package.json', '-c', 'ui/tsconfig.json'];
  return {
    ...folder,
    exec,
    ngcast: (...args) => exec(ngcast, ...args),
    pack: () => exec(ngcast, ...command),
    watch: (...args) => launch(ngcast, [...command, '--watch', ...args]),
    edit: (name, from, to) => folder.write(name, folder.read(name).replace(from, to)),
    /** The text of each file in a folder. */
    contents(name) {
      const names = fs.readdirSync(folder.path(name), { recursive: true }).toSorted();
      const files = names.filter((file) => fs.statSync(folder.path(`${name}/${file}`)).isFile());
      return Object.fromEntries(files.map((file) => [file, folder.read(`${name}/${file}`)]));
    },
  };
}

export async function openPage(t) {
  const browser = await chromium.launch({ executablePath: process.env.CHROMIUM });
  t.after(() => browser.close());
  const page = await browser.newPage();
  page.setDefaultTimeout(120_000);
  return page;
}
