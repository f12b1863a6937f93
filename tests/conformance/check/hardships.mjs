// Usage: node tests/conformance/check/hardships.mjs NGCAST NODE_MODULES
// What goes wrong around `ngcast check`: each ends in a clear result or message, and leaves no TypeScript running.
import assert from 'node:assert/strict';
import { spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import fs from 'node:fs';
import path from 'node:path';
import readline from 'node:readline';
import { test } from 'node:test';
import { setTimeout as sleep } from 'node:timers/promises';
import { ours, workingCopy } from './compare.mjs';

const [ngcast, nodeModules] = process.argv.slice(2).map((given) => path.resolve(given));
const source = path.join(import.meta.dirname, 'project');
const timeout = 120_000;

const linesOf = (stream) => readline.createInterface({ input: stream })[Symbol.asyncIterator]();
const ps = (...args) => spawnSync('ps', args, { encoding: 'utf8' }).stdout;

/** Starts `check` on a new copy of the project. */
function start(context, ...args) {
  const root = workingCopy(source, nodeModules);
  const child = spawn(ngcast, ['check', '--format', 'json', ...args], { cwd: root });
  context.after(() => child.kill());
  const [output, notes] = [child.stdout, child.stderr].map(linesOf);
  return {
    child,
    exit: once(child, 'exit'),
    at: (name) => path.join(root, 'common', name),
    codes: async () => JSON.parse((await output.next()).value).map((found) => found.code),
    async error() {
      let line;
      do line = (await notes.next()).value;
      while (line?.startsWith('Checked'));
      return line;
    },
    /** Waits for TypeScript to be started, and returns its process id. */
    async checker() {
      for (;;) {
        const id = Number(spawnSync('pgrep', ['-P', String(child.pid)], { encoding: 'utf8' }).stdout);
        if (id) return id;
        await sleep(5);
      }
    },
  };
}

/** A process that has ended may still be listed, until its parent collects it. */
async function assertEnds(id) {
  const isRunning = () => /^\s*[^Z\s]/.test(ps('-o', 'stat=', '-p', String(id)));
  for (let tries = 0; isRunning() && tries < 50; tries++) await sleep(100);
  assert.ok(!isRunning(), 'TypeScript outlives ngcast');
}

for (const signal of ['SIGINT', 'SIGTERM', 'SIGKILL']) {
  for (const moment of ['a check', 'a wait for changes']) {
    test(`${signal} during ${moment}`, { timeout }, async (context) => {
      const run = start(context, '--watch');
      const checker = await run.checker();
      if (moment !== 'a check') await run.codes();
      run.child.kill(signal);
      assert.deepEqual(await run.exit, signal === 'SIGKILL' ? [null, signal] : [130, null]);
      if (signal !== 'SIGKILL') assert.equal(await run.error(), 'error: interrupted');
      await assertEnds(checker);
    });
  }
}

test('a closed pipe ends a watch quietly', { timeout }, async (context) => {
  const run = start(context, '--watch');
  await run.codes();
  const checker = await run.checker();
  run.child.stdout.destroy();
  fs.appendFileSync(run.at('rules.html'), '{{ more }}');
  assert.deepEqual([await run.exit, await run.error()], [[1, null], undefined]);
  await assertEnds(checker);
});

test('a TypeScript that dies is reported, and a watch goes on with another', { timeout }, async (context) => {
  const run = start(context, '--watch');
  const before = await run.codes();
  const checker = await run.checker();
  process.kill(checker, 'SIGSTOP');
  fs.appendFileSync(run.at('rules.html'), '{{ more }}');
  await sleep(2000);
  process.kill(checker, 'SIGKILL');
  assert.match(await run.error(), /^error: TypeScript crashed \(signal: 9/);
  fs.appendFileSync(run.at('rules.html'), '{{ most }}');
  assert.equal((await run.codes()).length, before.length + 2);
});

test('files that are deleted under a watch are named, until they are back', { timeout }, async (context) => {
  const run = start(context, '--watch');
  const before = await run.codes();
  for (const [name, code] of [['rules.html', 'NG2008'], ['model.ts', 'TS2307']]) {
    fs.renameSync(run.at(name), run.at('aside'));
    assert.ok((await run.codes()).includes(code), name);
    fs.renameSync(run.at('aside'), run.at(name));
    assert.deepEqual(await run.codes(), before, name);
  }
});

test('a loop of links is a missing file, or no file at all', { timeout }, () => {
  const root = workingCopy(source, nodeModules);
  const [tsconfig, template] = ['tsconfig.json', 'common/rules.html'].map((name) => path.join(root, name));
  fs.writeFileSync(tsconfig, fs.readFileSync(tsconfig, 'utf8').replace('*/*.ts', '**/*.ts'));
  const before = ours(ngcast, tsconfig);
  fs.symlinkSync('..', path.join(root, 'common/up'));
  fs.symlinkSync('self.ts', path.join(root, 'common/self.ts'));
  assert.deepEqual(ours(ngcast, tsconfig), before);
  fs.rmSync(template);
  fs.symlinkSync('rules.html', template);
  assert.ok(ours(ngcast, tsconfig).keys().some((place) => /^common\/rules\.ts.* NG2008$/.test(place)));
});

test('files as people save them give the same diagnostics', { timeout }, () => {
  const expected = ours(ngcast, path.join(workingCopy(source, nodeModules), 'tsconfig.json'));
  const utf16 = (text) => Buffer.from(`\ufeff${text}`, 'utf16le');
  const forms = {
    'a mark and CRLF': (text) => `\ufeff${text.replaceAll('\n', '\r\n')}`,
    'UTF-16': utf16,
    'big-endian UTF-16 with CRLF': (text) => utf16(text.replaceAll('\n', '\r\n')).swap16(),
  };
  for (const [name, save] of Object.entries(forms)) {
    const root = path.join(workingCopy(source, nodeModules), `é 100% #${name}`);
    for (const file of fs.globSync('**/*.*', { cwd: source }).filter((it) => /\.[a-z]+$/.test(it))) {
      fs.mkdirSync(path.dirname(path.join(root, file)), { recursive: true });
      fs.writeFileSync(path.join(root, file), save(fs.readFileSync(path.join(source, file), 'utf8')));
    }
    assert.deepEqual(ours(ngcast, path.join(root, 'tsconfig.json')), expected, name);
  }
});

test('an Angular whose tokens cannot be reordered gives a warning', { timeout }, () => {
  const root = workingCopy(source, nodeModules);
  const [core, tsconfig] = ['core.d.ts', 'tsconfig.json'].map((name) => path.join(root, name));
  const hasWarning = () => ours(ngcast, tsconfig).keys().some((place) => place.endsWith('warning NC0303'));
  assert.ok(!hasWarning());
  fs.writeFileSync(core, `export * from './node_modules/@angular/core/types/core';
    export declare function inject<T>(token: new () => T): T;`);
  fs.writeFileSync(tsconfig, fs.readFileSync(tsconfig, 'utf8').replace('"types"', '"paths": {"@angular/core": ["./core.d.ts"]}, "types"'));
  assert.ok(hasWarning());
});
