// What goes wrong around the server: its input, its TypeScript, its editor and the disk.
import assert from 'node:assert/strict';
import { spawn } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';
import { test } from 'node:test';
import { setTimeout as sleep } from 'node:timers/promises';
import { Client } from './client.mjs';
import { CART, installPackages, temporaryFolder, workspace, write } from './workspace.mjs';

/** The processes that any thread of the server has started. */
function childrenOf({ server: { pid } }) {
  const lists = fs.readdirSync(`/proc/${pid}/task`).map((it) => `/proc/${pid}/task/${it}/children`);
  return lists.flatMap((file) => fs.readFileSync(file, 'utf8').match(/\d+/g) ?? []).map(Number);
}

/** A process that nothing has waited for is still listed, as a zombie. */
function isRunning(pid) {
  try {
    return !/\) Z /.test(fs.readFileSync(`/proc/${pid}/stat`, 'utf8'));
  } catch {
    return false;
  }
}

async function started(root, options) {
  const editor = await Client.start(root, options);
  editor.set(CART, '{{ nope }} <no-such />');
  return editor;
}

const codes = (lines) => lines.map((line) => line.split(' ')[1]);
const linuxOnly = { skip: process.platform !== 'linux' };

test('malformed messages are reported, and the server goes on', async () => {
  const editor = await started(workspace());
  editor.server.stdin.write('Content-Length: 3\r\n\r\n{"aContent-Length: x\r\n\r\nrubbish');
  editor.notify('textDocument/didChange', { textDocument: 5 });
  await assert.rejects(editor.request('textDocument/hover', {}), { code: -32602 });
  await assert.rejects(editor.request('no/such'), { code: -32601 });
  const far = { ...editor.place(CART, 0), position: { line: 4294967295, character: 99 } };
  assert.deepEqual(await editor.request('textDocument/definition', far), []);
  assert.deepEqual(codes(await editor.diagnostics(CART)), ['TS2339', 'NG8001']);
  assert.match(editor.messages.join('\n'), /not JSON[^]*no Content-Length[^]*ignored textDocument/);
  assert.equal(await editor.stop(), 0);
});

test('a file outside any project gets a message and empty answers', async () => {
  const editor = await Client.start(temporaryFolder());
  editor.set('alone.html', '{{ a }}');
  assert.deepEqual(await editor.diagnostics('alone.html'), []);
  assert.equal(await editor.ask('hover', 'alone.html', 3), null);
  assert.match(editor.messages.join(), /alone\.html is in no Angular project/);
  await editor.stop();
});

test('without TypeScript, all that needs no types still works', async () => {
  const editor = await started(workspace(), { env: { NGCAST_TYPESCRIPT: '' } });
  assert.deepEqual(codes(await editor.diagnostics(CART)), ['NG8001']);
  assert.match(editor.messages.join(), /needs TypeScript 7\.1/);
  assert.ok((await editor.ask('completion', CART, '<no§')).some((it) => it.label === 'app-card'));
  await editor.stop();
});

test(
  'a TypeScript that dies is started again, and none outlives the server',
  linuxOnly,
  async () => {
    const editor = await started(workspace());
    await editor.diagnostics(CART);
    const [first] = childrenOf(editor);
    process.kill(first, 'SIGKILL');
    while (isRunning(first)) await sleep(10);
    editor.set(CART, '{{ never }}');
    assert.deepEqual(codes(await editor.diagnostics(CART)), ['TS2339']);

    const [second] = childrenOf(editor);
    editor.server.stdin.end();
    assert.equal(await editor.exited, 1);
    assert.equal(isRunning(second), false);
  },
);

test('the server ends with its editor, even if its input stays open', linuxOnly, async () => {
  const stand = spawn('sleep', ['600']);
  const editor = await Client.start(temporaryFolder(), { processId: stand.pid });
  stand.kill();
  assert.equal(await editor.exited, 1);
});

test('a checkout, a new tsconfig and an install are followed, and nothing is written', async () => {
  const root = workspace();
  fs.rmSync(path.join(root, 'node_modules'), { recursive: true });
  const editor = await started(root);
  const becomes = (...expected) =>
    editor.diagnostics(CART, (it) => `${codes(it)}` === `${expected}`);
  await becomes();
  assert.match(editor.messages.join(), /cannot find @angular\/core/);
  installPackages(root);
  await becomes('TS2339', 'NG8001');

  const source = editor.text('src/app/cart.ts');
  write(root, {
    'src/app/new/such.ts': `import { Component } from '@angular/core';
      @Component({ selector: 'no-such', template: '' }) export class Such {}`,
    'src/app/cart.ts': `import { Such } from './new/such';${source.replace('[Card', '[Such, Card')}`,
  });
  await becomes('TS2339');
  write(root, { 'src/app/cart.ts': source.replace('amount = 0;', 'amount = 0; nope = 1;') });
  await becomes('NG8001');

  editor.set(CART, '<app-card [product]="1" />');
  await becomes('TS2322');
  const lenient = { include: ['src'], angularCompilerOptions: { strictTemplates: false } };
  write(root, { 'tsconfig.app.json': { extends: './tsconfig.json', ...lenient } });
  await becomes();
  await editor.stop();
  assert.deepEqual(fs.globSync('{,src/**/}*ngcast*', { cwd: root }), []);
});
