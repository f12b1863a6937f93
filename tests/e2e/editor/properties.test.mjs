// Seeded properties. SEED names other inputs, and TEMPLATES how many of the corpus are typed.
import assert from 'node:assert/strict';
import fs from 'node:fs';
import path from 'node:path';
import { test } from 'node:test';
import { randomSource } from '../../support/random.mjs';
import { Client, check } from './client.mjs';
import { renameAtRandom } from './renames.mjs';
import { CART, workspace } from './workspace.mjs';

const SEED = Number(process.env.SEED ?? 1);
const REQUESTS = `completion hover definition typeDefinition documentHighlight signatureHelp
  prepareRename codeAction inlayHint documentSymbol foldingRange linkedEditingRange
  semanticTokens/full`.split(/\s+/);

test('typing a template letter by letter ends in the diagnostics of a fresh check', async () => {
  const random = randomSource(SEED);
  const folder = path.join(process.env.NGCAST_KIT, 'templates');
  const texts = fs
    .globSync(`${folder}/*.html`)
    .toSorted()
    .map((it) => fs.readFileSync(it, 'utf8'));
  const corpus = texts.filter((text) => text.length < 1200 && text.includes('{{'));
  const editor = await Client.start(workspace());
  const count = Number(process.env.TEMPLATES ?? 4);
  for (const text of [
    editor.text(CART),
    ...random.repeat(count, count, () => random.pick(corpus)),
  ]) {
    editor.set(CART, '');
    for (const letter of text) {
      const end = editor.text(CART).length;
      editor.insert(CART, end, letter);
      if (!random.chance(0.15)) continue;
      const [at, range] = [
        random.chance(0.7) ? end + 1 : random.between(0, end),
        editor.wholeRange(CART),
      ];
      await editor.ask(random.pick(REQUESTS), CART, at, { range }).catch((error) => {
        // Only a refused rename is in order.
        assert.equal(error.code, -32803, `${error.message} at ${at} of ${editor.text(CART)}`);
      });
    }
    const typed = await editor.diagnostics(CART);
    editor.saveAll();
    assert.deepEqual(
      typed,
      check(editor.root).filter((line) => line.startsWith(CART)),
    );
  }
  await editor.stop();
  assert.deepEqual(editor.messages, []);
});

test('what is offered compiles', async () => {
  const random = randomSource(SEED);
  const editor = await Client.start(workspace());
  // Each row has the place, and the faults that come from the values that a user has yet to give.
  for (const [text, excused] of [
    ['@let n = 1; @for (row of products(); track row) { <p (click)="n; $any(§)"></p> }', /'\$any'/],
    ['@if (favourite; as liked) { {{ $any(liked.§) }} }'],
    ['{{ $any(favourite.§) }}'],
    ['<input #box> {{ $any(box.§) }}'],
    ['{{ $any(1) | § }}', /TS2554/],
    ['<§></ngcast>', /NG8008/],
    ['<app-card [product]="$any(1)" [§]="$any(1)" />'],
    ['<input [§]="$any(1)">', /NG8008/],
    ['<form (§)="$any(1)"></form>'],
    ['<app-card [product]="$any(1)" size="§" />'],
  ]) {
    const [before, after] = text.split('§');
    const written = (item) => before + after.replace('ngcast', item?.label ?? '');
    editor.set(CART, written());
    // In brackets an editor shows only what starts with them.
    const bracket = /(?<= )[[(]$/.exec(before)?.[0] ?? '';
    const offered = await editor.ask('completion', CART, before.length);
    const items = offered.filter(
      ({ textEdit: { newText } }) => /^\[?\(?/.exec(newText)[0] === bracket,
    );
    assert.ok(items.length > 1, text);
    // The DOM's hundreds of names and the libraries' directives are sampled.
    const own = items.filter((it) => /^[01]0[0-7]/.test(it.sortText));
    const some = (list, most) =>
      list.length > most ? random.repeat(most, most, () => random.pick(list)) : list;
    for (const item of new Set([...some(own, 24), ...some(items, 6)])) {
      const isVoid = /^(area|base|br|col|embed|hr|img|input|link|meta|param|source|track|wbr)$/;
      editor.set(CART, isVoid.test(item.label) ? written().replace('</>', '') : written(item));
      await editor.accept(CART, item);
      editor.set(CART);
      const errors = (await editor.diagnostics(CART)).filter((line) => !excused?.test(line));
      assert.deepEqual(errors, [], editor.text(CART));
      editor.closeAll();
    }
  }
  await editor.stop();
});

test('a project still compiles after each rename', async () => {
  await renameAtRandom(workspace(), 8, SEED, ['tsconfig.app.json', 'tsconfig.spec.json']);
});
