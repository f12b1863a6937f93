import assert from 'node:assert/strict';
import { test } from 'node:test';
import { CompileError, Project, check, compile, link } from 'ngcast';
import * as shop from './support.mjs';

test('TestBed specs pass under Vitest', async () => {
  const { status, output } = await shop.run('vitest', 'run', 'src');
  assert.equal(status, 0, output);
  assert.match(output, /Tests +3 passed/);
});

test("the bin checks types with the package's own TypeScript", async (t) => {
  assert.equal((await shop.run('ngcast', 'check', '-p', 'tsconfig.app.json')).status, 0);
  t.after(shop.edit('src/app/home.html', '{{ stock }}', '{{ stok }}'));
  const { status, output } = await shop.run('ngcast', 'check', '-p', 'tsconfig.app.json');
  assert.equal(status, 1);
  assert.match(output, /TS2551/);
  assert.deepEqual(
    (await check('tsconfig.app.json')).map(({ code, line }) => [code, line]),
    [['TS2551', 9]],
  );
});

test('compile gives the ProtoView', () => {
  const directives = [{ name: 'Tip', selector: '[tip]', kind: 'decorator', inputs: { text: 'tip' } }];
  const { protoView } = compile('<p [tip]="a">', { directives });
  assert.deepEqual(protoView.elementBinders[0].decoratorDirectives, ['Tip']);
});

test('faults in the input are CompileErrors, and wrong calls are other errors', async () => {
  const faults = (code) => (error) => error instanceof CompileError && error.diagnostics[0].code === code;
  assert.throws(() => compile('</p>'), faults('NG5002'));
  assert.throws(() => compile('<b>'.repeat(1e5)), faults('NC0001'));
  assert.throws(() => compile('', { dialect: 'elm' }), /no dialect `elm`/);
  assert.throws(() => new Project('missing.json'), /missing\.json/);
  await assert.rejects(link('missing.mjs'), /missing\.mjs/);
  await assert.rejects(link('a.mjs', { contents: '', angularVersion: '19.0.0' }), /19\.0\.0 is not supported/);
});

test('link reads a path or a buffer', async () => {
  const { code, map } = await link('node_modules/@angular/material/fesm2022/divider.mjs', { sourceMap: true });
  assert.match(code, /ɵɵdefineComponent/);
  assert.doesNotMatch(code, /ɵɵngDeclare/);
  assert.match(JSON.parse(map).sources.join(), /divider\.ts/);
  assert.equal((await link('a.mjs', { contents: Buffer.from('\uFEFFlet é;', 'utf16le') })).code, 'let é;');
  assert.equal((await link('a.mjs', { contents: Buffer.from('let é;') })).code, 'let é;');
});

test('a project transforms a module with the CSS that it is given, and follows edits', async (t) => {
  const project = new Project('tsconfig.app.json');
  assert.match(project.styles('src/app/home.ts')[0].text, /^@use 'palette'/);
  assert.match((await project.transform('src/app/home.ts', ['b{top:0}'])).code, /b\[_ngcontent-%COMP%\]\{top:0\}/);
  t.after(shop.edit('src/app/home.html', 'Hello,', 'Welcome,'));
  assert.deepEqual(
    project.update(['src/app/home.html']).components.map(({ className }) => className),
    ['Home'],
  );
  assert.match((await project.transform('src/app/home.ts')).code, /Welcome, /);
});
