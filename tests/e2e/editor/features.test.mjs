// Each feature, on the sample application. `§` marks the cursor.
import assert from 'node:assert/strict';
import path from 'node:path';
import { after, afterEach, test } from 'node:test';
import { Client, check } from './client.mjs';
import { CART, workspace, write } from './workspace.mjs';

const [CARD, SOURCE, EXTRAS] = ['card', 'cart', 'extras'].map((name) => `src/app/${name}.ts`);
const editor = await Client.start(workspace());
afterEach(() => editor.closeAll());
after(() => editor.stop());

async function places(method, file, where) {
  const found = await editor.ask(method, file, where);
  return found.map(({ uri, range }) => {
    return `${path.basename(editor.file(uri))} ${editor.written(editor.file(uri), range)}`;
  });
}

async function hover(file, where) {
  return (await editor.ask('hover', file, where)).contents.value;
}

function complete(text) {
  editor.set(CART, text.replace('§', ''));
  return editor.ask('completion', CART, text.indexOf('§'));
}

async function rename(file, where, newName) {
  editor.apply(await editor.ask('rename', file, where, { newName }));
}

test('diagnostics are those of check, in templates and host bindings', async () => {
  const root = workspace({
    [CART]: '<p [title]="favourite."></p> {{ amount.nope }} <no-such /> {{ products }}',
    [CARD]: editor.text(CARD).replace('{{ caption', '{{ captoin').replace("'size =", "'sise ="),
  });
  const own = await Client.start(root);
  const found = [];
  for (const file of [CARD, CART, SOURCE]) {
    own.set(file);
    found.push(...(await own.diagnostics(file)));
  }
  await own.stop();
  assert.deepEqual(found, check(root));
  for (const word of ['captoin', 'sise', 'nope', 'no-such'])
    assert.match(found.join(), RegExp(word));
});

test('an edit to a class reaches its open template', async () => {
  editor.set(CART);
  assert.deepEqual(await editor.diagnostics(CART), []);
  editor.set(SOURCE, editor.text(SOURCE).replace('favourite?', 'best?'));
  assert.match((await editor.diagnostics(CART, (it) => it.length))[0], /TS2339.*favourite/);
});

test('a lenient project navigates as a strict one, and gets no new error', async () => {
  const own = await Client.start(
    workspace({
      'tsconfig.app.json': {
        extends: './tsconfig.json',
        include: ['src'],
        angularCompilerOptions: { strictTemplates: false },
      },
    }),
  );
  own.set(CART, own.text(CART).replace('[product]="item"', '[product]="item.price"'));
  assert.deepEqual(await own.diagnostics(CART), []);
  const [{ uri }] = await own.ask('definition', CART, 'item.pri§ce');
  await own.stop();
  assert.equal(own.file(uri), 'src/app/product.ts');
});

test('definitions', async () => {
  for (const [file, where, ...expected] of [
    [CART, 'prod§ucts()', 'cart.ts products'],
    [CART, 'maker?.ci§ty', 'product.ts city'],
    [CART, '"ite§m"', 'cart.html item'],
    [CART, 'hover(que§ry)', 'cart.html query'],
    [CART, '<app-c§ard', 'card.ts Card'],
    [CART, '</app-c§ard', 'card.ts Card'],
    [CART, 'to§ne=', 'card.ts colour'],
    [CART, '(cho§sen)', 'card.ts chosen'],
    [CART, 'mo§ney', 'extras.ts transform'],
    [CART, 'query.va§lue', 'lib.dom.d.ts value'],
    [CARD, 'product().ti§tle', 'product.ts title'],
    [CARD, "'si§ze ===", 'card.ts size'],
    [EXTRAS, '{{ sh§ow', 'extras.ts show'],
    [SOURCE, './car§t.html', 'cart.html '],
  ]) {
    assert.deepEqual(await places('definition', file, where), expected, where);
  }
  assert.deepEqual(await places('typeDefinition', CART, 'lik§ed)'), ['product.ts Product']);
});

test('a definition follows the declaration map of a library', async () => {
  const source = `import { Component } from '@angular/core';
    import { BehaviorSubject } from 'rxjs';
    @Component({ template: '{{ count.value }}' })
    export class Counter { count = new BehaviorSubject(0); }`;
  const file = 'src/app/counter.ts';
  const own = await Client.start(workspace({ [file]: source }));
  own.set(file, source);
  const answers = [
    await own.ask('definition', file, 'count.val§ue'),
    await own.ask('typeDefinition', file, 'cou§nt.value'),
  ];
  await own.stop();
  for (const [{ uri }] of answers) assert.match(uri, /rxjs\/src\/internal\/BehaviorSubject\.ts$/);
});

test('an input without a member leads to its class', async () => {
  const source = `import { Component } from '@angular/core';
    @Component({ selector: 'app-icon', template: '', inputs: ['name'] })
    export class Icon {}
    @Component({ imports: [Icon], template: '<app-icon [name]="1" />' })
    export class Page {}`;
  const file = 'src/app/page.ts';
  const own = await Client.start(workspace({ [file]: source }));
  own.set(file, source);
  const [{ range }] = await own.ask('definition', file, '[na§me]=');
  const { contents } = await own.ask('hover', file, '[na§me]=');
  await own.stop();
  assert.deepEqual(range.start, { line: 2, character: 17 });
  assert.match(contents.value, /\(input\) name: any/);
});

test('hovers, in which a comment stays text', async () => {
  assert.match(await hover(CART, '$ev§ent'), /\$event: Product/);
  assert.match(await hover(CART, 'lik§ed.price'), /liked: Product\n/);
  assert.match(await hover(CART, '[prod§uct]'), /Card\.product: InputSignal<Product>[^]*to show/);
  assert.match(await hover(CART, '<app-c§ard'), /\(component\) Card[^]*Shows one product/);
  assert.match(await hover(CART, '(cli§ck)'), /click: (Mouse|Pointer)Event/);
  assert.match(await hover(CART, '(cli§ck)'), /through HTMLButtonElement\.addEventListener/);
  assert.match(await hover(CART, 'item.ti§tle'), /\\\[Not a link\\\]\\\(command\\:run\\\) \\<b\\>/);
  editor.set(CARD, editor.text(CARD).replace('host: {', `host: { '(keyup)': 'count.set(1)',`));
  assert.match(await hover(CARD, '(key§up)'), /\(event\) keyup: KeyboardEvent/);
  editor.set(CART, '@for (row of products(); track row; let i = $index) {}');
  assert.match(await hover(CART, '$in§dex'), /\$index: number/);
});

test('half-typed text completes', async () => {
  for (const [text, wanted, unwanted] of [
    ['<p>{{ favourite?.§</p>', 'price', 'amount'],
    ['{{ § }}', 'search', '$event'],
    ['<p (click)="add(§"></p>', '$event', 'price'],
    ['<p [title]="favourite!.§', 'title', 'amount'],
    ['@for (row of products(); track row) { {{ ro§ }} }', '$index', 'item'],
    ['@for (row of §; track row) {}', 'products', 'row'],
    ['@if (favourite; as liked) { <p [id]="liked.§"></p> }', 'maker', 'liked'],
    ['@if (favourite?.§', 'maker', 'amount'],
    ['{{ amount | da§ }}', 'date', 'amount'],
    ['{{ amount | § }}', 'money', 'amount'],
    ['<app-§', 'app-old', 'app-hidden'],
    ['<div><§</div>', 'app-card', 'amount'],
    ['<input [va§', 'value', 'product'],
    ['<app-card § />', '[(count)]', '[colour]'],
    ['<app-card (§) />', 'chosen', 'product'],
    ['<p *ng§></p>', '*ngIf', 'amount'],
    ['<p *ngIf="amount" §></p>', '[title]', '*ngFor'],
    ['<app-card size="§" />', 'large', 'amount'],
    ['<app-card [product]="{ pr§ }" />', 'price', 'products'],
    ['@fo§', 'for', 'else'],
    ['@defer (on id§', 'idle', 'amount'],
    ['@defer (when §) {}', 'amount', 'idle'],
    ['<app-card #card="§" />', 'appCard', 'amount'],
    ['@if (amount) {} @§', 'else if', 'case'],
    ['@switch (amount) { @§ }', 'case', 'if'],
  ]) {
    const labels = (await complete(text)).map((item) => item.label);
    assert.ok(labels.includes(wanted) && !labels.includes(unwanted), `${text}: ${labels}`);
  }
  const labels = async (...place) =>
    (await editor.ask('completion', ...place)).map((it) => it.label);
  assert.ok((await labels(CARD, 'product().§title')).includes('price'));
  assert.ok((await labels(CARD, "'si§ze ===")).includes('caption'));
  assert.ok((await labels(EXTRAS, 'show(r§ow) }}')).includes('rows'));
  const card = editor.text(CARD);
  for (const [entry, wanted] of [
    [`'[title]': 'product().§'`, 'price'],
    [`'[title]': 'caption ? §'`, 'size'],
    [`'(click)': 'count.set($event.§'`, 'clientX'],
    [`'(cl§)': ''`, 'click'],
    [`'[ti§]': 'caption'`, 'title'],
  ]) {
    const text = card.replace('host: {', () => `host: { ${entry},`);
    editor.set(CARD, text.replace('§', ''));
    assert.ok((await labels(CARD, text.indexOf('§'))).includes(wanted), entry);
  }
  assert.deepEqual(await complete('<p>Plain te§xt</p> <!-- {{ -->'), []);
});

test('a chosen completion has its type and its comment', async () => {
  for (const [text, label, expected] of [
    ['{{ § }}', 'add', /Cart\.add\(product: Product[^]*Puts a product/],
    ['<app-card [§] />', 'product', /InputSignal<Product>[^]*The product to show/],
    ['<app§', 'app-card', /Card[^]*Shows one product/],
    ['{{ 1 | § }}', 'date', /DatePipe/],
  ]) {
    const item = (await complete(text)).find((it) => it.label === label);
    const { detail, documentation } = await editor.request('completionItem/resolve', item);
    assert.match(`${detail}\n${documentation}`, expected);
  }
});

test('references reach specs, inline templates and unopened files', async () => {
  const expected = [
    'card.ts caption',
    'card.ts caption',
    'cart.html caption',
    'cart.spec.ts caption',
  ];
  assert.deepEqual(await places('references', CART, 'capt§ion='), expected);
  assert.deepEqual(await places('references', CARD, "capt§ion = ''"), expected);
  assert.equal((await places('references', CART, '#que§ry')).length, 3);
  // TypeScript is shown only one of the templates that use a pipe.
  editor.set(EXTRAS, editor.text(EXTRAS).replace('{{ since }}', '{{ since | money }}'));
  editor.set(EXTRAS, editor.text(EXTRAS).replace('declarations:', 'imports: [MoneyPipe], $&'));
  assert.deepEqual(await places('references', CART, 'mo§ney'), [
    'cart.html money',
    'extras.ts transform',
    'extras.ts money',
  ]);
  const uses = await places('references', CARD, 'class Ca§rd');
  assert.equal(uses.filter((it) => it.endsWith('app-card')).length, 3);
});

test('renames', async () => {
  await rename('src/app/product.ts', 'pri§ce: number', 'cost');
  assert.match(editor.text('src/app/product.ts'), /\{ cost: price \}: Product/);
  assert.match(editor.text(CART), /liked\.cost[^]*'Gift', cost: amount/);
  await rename(CART, 'item.ti§tle', 'name');
  assert.match(editor.text('src/app/product.ts'), /return \{ name: title,/);
  await rename(CART, 'capt§ion=', 'label');
  assert.match(editor.text(CART), /label="Liked" i18n-label/);
  assert.match(editor.text('src/app/cart.spec.ts'), / label="Test"/);
  await rename(CARD, 'col§our', 'shade');
  assert.match(editor.text(CART), / tone="red"/);
  await rename(CART, '(cou§nt)', 'quantity');
  await rename(CART, '#que§ry', 'box');
  assert.match(editor.text(SOURCE), /viewChild\('box'\)/);
  await rename(CART, 'mon§ey', 'cash');
  assert.match(editor.text(EXTRAS), /name: 'cash'/);
  editor.set(CART);
  assert.deepEqual(await editor.diagnostics(CART), []);
});

test('a rename that would break something is refused', async () => {
  for (const [file, where, newName, reason] of [
    [CART, 'query.val§ue', 'text', /belongs to a library/],
    [CART, '"amo§unt"', 'item', /would hide the member/],
    [CART, '"amo§unt"', 'add', /has a member `add`/],
    [CART, '"ite§m"', 'a-b', /not a name/],
    [CART, 'to§ne=', 'hue', /another name for the member `colour`/],
  ]) {
    await assert.rejects(editor.ask('rename', file, where, { newName }), reason);
  }
  assert.equal(await editor.ask('prepareRename', SOURCE, 'ti§mes = 1'), null);
});

test('a rename is refused if it leaves behind what only fits by its shape', async () => {
  const PRODUCT = 'src/app/product.ts';
  const renameCity = () => editor.ask('rename', CART, 'maker?.ci§ty', { newName: 'town' });
  const untyped = "const maker = { city: 'Ulm' };";
  for (const [file, added, place] of [
    [PRODUCT, `${untyped} export const tea: Product['maker'] = maker;`, /product\.ts:11: /],
    [SOURCE, `${untyped} new Cart().add({ title: '', price: 1, maker });`, /cart\.ts:22: /],
    ['src/app/cart.spec.ts', `${untyped} new Host().product.maker = maker;`, /spec\.ts:10: /],
    [CART, `@let own = { city: '' }; {{ add({ title: '', price: 1, maker: own }) }}`, /html:16: /],
  ]) {
    editor.set(file, editor.text(file) + added);
    await assert.rejects(renameCity(), place);
    // Trying it out leaves no trace.
    editor.set(CART);
    assert.deepEqual(await editor.diagnostics(CART), []);
    editor.closeAll();
  }
  // An error that was there before is no reason to refuse, even if it has the name in it.
  editor.set(CART, `${editor.text(CART)} {{ favourite?.maker?.city.nope }}`);
  editor.apply(await renameCity());
  assert.match(editor.text(PRODUCT), /town: string/);
});

test('an import takes another name if its own is taken, and finds unused libraries', async () => {
  const root = workspace({
    'package.json': { dependencies: { kit: '1', absent: '1' } },
    'node_modules/kit/package.json': {
      peerDependencies: { '@angular/core': '*' },
      exports: { './badge': { types: './badge.d.ts' } },
    },
    'node_modules/kit/badge.d.ts': `import * as i0 from '@angular/core';
      declare class Inner {
        static ɵdir: i0.ɵɵDirectiveDeclaration<Inner, 'kit-badge', never, {}, {}, never, never, true>;
      }
      export { Inner as Badge };`,
    'src/app/other.ts': `import { Component } from '@angular/core';
      @Component({ selector: 'app-other', template: '' }) export class Card {}`,
  });
  const own = await Client.start(root);
  for (const [label, statement] of [
    ['kit-badge', "import { Badge } from 'kit/badge';"],
    ['app-other', "import { Card as Card2 } from './other';"],
  ]) {
    own.set(CART, '<x />');
    const items = await own.ask('completion', CART, 1);
    await own.accept(
      CART,
      items.find((it) => it.label === label),
    );
    assert.ok(own.text(SOURCE).includes(statement), own.text(SOURCE));
    own.set(CART);
    assert.deepEqual(await own.diagnostics(CART), []);
    own.closeAll();
  }
  await own.stop();
});

test('quick fixes mend what they are offered for', async () => {
  for (const [text, title] of [
    ['<app-old />', "Import OldModule from './extras'"],
    ['<app-list />', "Import List from './extras'"],
    ['{{ amount | percent }}', "Import PercentPipe from '@angular/common'"],
    ['<p [appTip]="\'a\'"></p>', "Import Tip from './extras'"],
    ['<p *ngIf="amount"></p>', "Import NgIf from '@angular/common'"],
    ['{{ amuont }}', 'Change to `amount`'],
    ['<app-crat></app-crat>', 'Change to `app-cart`'],
    ['<input [vlaue]="amount">', 'Change to `[value]`'],
    ['{{ products }}', 'Change to `products()`'],
  ]) {
    editor.set(CART, text);
    const fixes = await editor.ask('codeAction', CART, 0, { range: editor.wholeRange(CART) });
    const fix = fixes.find((it) => it.title === title);
    assert.ok(fix, `${text}: ${fixes.map((it) => it.title)}`);
    editor.apply(fix.edit);
    editor.set(CART);
    assert.deepEqual(await editor.diagnostics(CART), [], text);
    editor.closeAll();
  }
});

test('a component of an NgModule gets its import there', async () => {
  editor.set(EXTRAS, editor.text(EXTRAS).replace('{{ since }}', '{{ since | js }}'));
  const items = await editor.ask('completion', EXTRAS, '| js§');
  await editor.accept(
    EXTRAS,
    items.find((it) => it.label === 'json'),
  );
  assert.match(editor.text(EXTRAS), /@NgModule\(\{ imports: \[JsonPipe\], declarations/);
  assert.deepEqual(await editor.diagnostics(EXTRAS), []);
});

test('signatures and inlay hints', async () => {
  const active = async (where) => {
    const help = await editor.ask('signatureHelp', CART, where);
    const { label, parameters } = help.signatures[help.activeSignature];
    return label.slice(...parameters[help.activeParameter].label);
  };
  assert.equal(await active('add(§$event'), 'product: Product');
  assert.match(await active('$event, §2'), /^times\?: number/);
  assert.match(await active("money: §'"), /^currency\?: string/);
  const hints = await editor.ask('inlayHint', CART, 0, { range: editor.wholeRange(CART) });
  assert.deepEqual(
    hints.slice(0, 2).map((it) => it.label),
    [': Product', 'times:'],
  );
});

test('symbols, folds, linked tags, highlights and colours', async () => {
  const symbols = await editor.ask('documentSymbol', CART);
  assert.equal(symbols[1].name, '@for (item of products(); track item.title)');
  assert.deepEqual(
    symbols[1].children.map((it) => it.name),
    ['item', 'app-card'],
  );
  assert.deepEqual((await editor.ask('foldingRange', CART))[0], { startLine: 1, endLine: 2 });
  const { ranges } = await editor.ask('linkedEditingRange', CARD, '<h§2');
  assert.deepEqual(
    ranges.map((range) => editor.written(CARD, range)),
    ['h2', 'h2'],
  );
  assert.equal((await editor.ask('documentHighlight', CART, '"amo§unt"')).length, 2);
  const { data } = await editor.ask('semanticTokens/full', CART);
  // `query` is a variable, and `@for` a keyword.
  assert.deepEqual(data.slice(0, 10), [0, 8, 5, 0, 0, 1, 0, 4, 7, 0]);
});

test('going between a component and its template', async () => {
  for (const [from, to] of [
    [CART, SOURCE],
    [SOURCE, CART],
  ]) {
    const shown = editor.next('window/showDocument');
    const command = { command: 'ngcast.switch', arguments: [editor.place(from, 0)] };
    await editor.request('workspace/executeCommand', command);
    assert.equal(editor.file((await shown).uri), to);
  }
});

test('an Nx library has its own options, and its members are renamed in the applications', async () => {
  const root = workspace();
  const component = (name, more) => `import { Component, Input } from '@angular/core'; ${more}
    @Component({ selector: 'x-${name}', templateUrl: './${name}.html', imports: [${more && 'Lib'}] })
    export class ${more ? 'App' : 'Lib'} { @Input() level = 1; }`;
  const extended = { extends: '../../tsconfig.base.json' };
  write(root, {
    'nx/nx.json': {},
    'nx/tsconfig.base.json': {
      extends: '../tsconfig.json',
      compilerOptions: { paths: { '@x/lib': ['./libs/lib/lib.ts'] } },
    },
    'nx/libs/lib/tsconfig.lib.json': {
      ...extended,
      include: ['*.ts'],
      angularCompilerOptions: { strictTemplates: false },
    },
    'nx/libs/lib/lib.ts': component('lib', ''),
    'nx/libs/lib/lib.html': '<x-lib level="text" />',
    'nx/apps/app/project.json': {
      targets: { build: { options: { tsConfig: 'apps/app/ts.json' } } },
    },
    'nx/apps/app/ts.json': { ...extended, files: ['main.ts'] },
    'nx/apps/app/main.ts': "import './app'; import './plain';",
    'nx/apps/app/plain.ts': `import { Component } from '@angular/core';
      @Component({ template: '<x-lib />' }) export class Plain {}`,
    'nx/apps/app/app.ts': component('app', "import { Lib } from '@x/lib';"),
    'nx/apps/app/app.html': '<x-lib level="text" />',
  });
  const own = await Client.start(path.join(root, 'nx'));
  own.set('libs/lib/lib.html');
  assert.deepEqual(await own.diagnostics('libs/lib/lib.html'), []);
  own.set('apps/app/plain.ts');
  const range = own.wholeRange('apps/app/plain.ts');
  const [fix] = await own.ask('codeAction', 'apps/app/plain.ts', 0, { range });
  assert.equal(fix.title, "Import Lib from '@x/lib'");
  own.apply(await own.ask('rename', 'libs/lib/lib.ts', 'lev§el', { newName: 'depth' }));
  assert.equal(own.text('apps/app/app.html'), '<x-lib depth="text" />');
  assert.match((await own.diagnostics('apps/app/app.html')).join(), /TS2322/);
  await own.stop();
});
