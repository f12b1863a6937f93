// Workspaces for `ng`, below the folder in which Angular and the package are installed.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { dirname, join, resolve } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';

const env = { ...process.env, NG_CLI_ANALYTICS: 'false', NO_COLOR: '1' };

export function workspace(t, files) {
  const root = mkdtempSync(resolve('workspace '));
  const children = [];
  t.after(async () => {
    await Promise.all(children.map(({ child, ended }) => (child.kill(), ended)));
    rmSync(root, { recursive: true });
  });
  const path = (name) => join(root, name);
  const write = (name, value) => {
    mkdirSync(dirname(path(name)), { recursive: true });
    writeFileSync(path(name), typeof value === 'string' ? value : JSON.stringify(value, null, 2));
  };
  for (const [name, value] of Object.entries(files)) write(name, value);

  /** Starts `ng`. Its `output` grows as it runs. */
  const start = (...args) => {
    const child = spawn(resolve('node_modules/.bin/ng'), args, { cwd: root, env });
    const run = { child, output: '', ended: once(child, 'close') };
    for (const stream of [child.stdout, child.stderr])
      stream.on('data', (text) => (run.output += text));
    children.push(run);
    return run;
  };
  const ng = async (...args) => {
    const run = start(...args);
    const [status] = await run.ended;
    return { status, output: run.output };
  };
  return { path, write, start, ng, read: (name) => readFileSync(path(name), 'utf8') };
}

export async function until(isDone) {
  for (let tries = 0; !isDone(); tries++) {
    if (tries === 1200) throw new Error(`never true: ${isDone}`);
    await sleep(100);
  }
}
