import assert from 'node:assert/strict';
import fs from 'node:fs';
import { test } from 'node:test';
import { until } from '../builders/support.mjs';
import { openPage, shop } from './support.mjs';

/** Starts `--watch`, and gives a function that makes a change and returns what that printed. */
async function watching({ watch }, ...args) {
  const run = watch(...args);
  const after = async (change, expected = /Built/) => {
    const start = run.output.length;
    change();
    const printed = () => run.output.slice(start);
    await until(() => expected.test(printed()) && printed().endsWith('for changes\n'));
    return printed();
  };
  await after(() => {});
  return after;
}

async function assertAsFresh(t, { contents, path }) {
  const { 'package.json': manifest, ...watched } = contents('dist/ui');
  assert.match(JSON.parse(manifest).version, /^0\.0\.0-watch\+\d+$/);
  const fresh = shop(t);
  fs.rmSync(fresh.path('ui'), { recursive: true });
  fs.cpSync(path('ui'), fresh.path('ui'), { recursive: true });
  assert.equal((await fresh.pack()).status, 0);
  const { 'package.json': freshManifest, ...built } = fresh.contents('dist/ui');
  assert.deepEqual(watched, built);
  assert.deepEqual({ ...JSON.parse(manifest), version: '1.0.0' }, JSON.parse(freshManifest));
}

test('an edit rebuilds what it reaches, and the result is that of a fresh build', async (t) => {
  const workspace = shop(t);
  const { edit, write, read, path, contents } = workspace;
  const after = await watching(workspace);
  const code = () => read('dist/ui/fesm2022/shop-ui.mjs');
  const written = () => fs.statSync(path('dist/ui/fesm2022/shop-ui-button.mjs')).ctimeMs;
  const firstWritten = written();

  await after(() => edit('ui/src/card.html', 'Price', 'Cost'), /1 of 3 entry points/);
  assert.match(code(), /Cost:/);
  await after(() => edit('ui/theme/_colors.scss', 'rgb(1, 2, 3)', 'red'), /1 of 3 entry points/);
  assert.match(code(), /color:red/);

  // The primary entry point infers a type from this one.
  await after(() => {
    edit('ui/money/currency.ts', '(): Currency', '(): Currency & { rate?: 1 }');
  }, /2 of 3 entry points/);
  assert.match(read('dist/ui/types/shop-ui.d.ts'), /rate\?: 1/);

  const good = contents('dist/ui');
  await after(() => edit('ui/src/index.ts', /$/, "export * from './later';"), /cannot find/i);
  assert.deepEqual(contents('dist/ui'), good);
  await after(() => write('ui/src/later.ts', 'export const later = 1;'));
  assert.equal(written(), firstWritten);

  await after(() => write('ui/theme/_new.scss', ''));
  await after(() => {
    write('ui/tag/index.ts', 'export const tag = 1;');
    write('ui/tag/ng-package.json', { lib: { entryFile: 'index.ts' } });
  }, /of 4 entry points/);
  await after(() => fs.rmSync(path('ui/button'), { recursive: true }), /of 3 entry points/);
  await assertAsFresh(t, workspace);
});

for (const declarationMap of [true, false]) {
  test(`edits to statements give a fresh build's result, with declarationMap ${declarationMap}`, async (t) => {
    const workspace = shop(t);
    const { edit, read, contents } = workspace;
    const editMoney = (from, to) => edit('ui/money/money.ts', from, to);
    edit('ui/tsconfig.json', 'true', declarationMap);
    const after = await watching(workspace);

    await after(() => editMoney('return', 'console.log(1); return'));
    assert.match(read('dist/ui/fesm2022/shop-ui-money.mjs'), /console\.log\(1\)/);
    // This moves the class below, in a map too.
    await after(() => editMoney('return', '\nreturn'));
    await assertAsFresh(t, workspace);

    // The code and the types are made while the check runs, and must wait for its verdict.
    const good = contents('dist/ui');
    await after(() => editMoney('  transform', '  digits: number = "2";\n$&'), /TS2322/);
    await after(() => edit('ui/src/card.html', 'Price', 'Cost'), /TS2322/);
    await after(() => editMoney('"2"', '"2" +'), /error/);
    assert.deepEqual(contents('dist/ui'), good);
    await after(() => editMoney('"2" +', '2'), /2 of 3 entry points/);
    await assertAsFresh(t, workspace);
  });
}

test('an application that is being served picks up a rebuild, also under --poll', async (t) => {
  const workspace = shop(t);
  await watching(workspace, '--poll', '100');
  const server = workspace.start('serve', 'shop', '--port', process.env.PORT ?? '6300');
  const address = () => /http:\/\/localhost:\d+/.exec(server.output)?.[0];
  await until(address);
  const page = await openPage(t);
  await page.goto(address());
  await page.getByText('Price: 5').waitFor();
  workspace.edit('ui/src/card.html', 'Price', 'Cost');
  await page.getByText('Cost: 5').waitFor();
});
