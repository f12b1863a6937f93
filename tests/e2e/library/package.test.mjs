// What `ngcast package` and `ngcast:library` write, as Angular's own tools take it.
import assert from 'node:assert/strict';
import fs from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { pathToFileURL } from 'node:url';
import { openPage, shop } from './support.mjs';

function succeeded({ status, output }) {
  assert.equal(status, 0, output);
  return output;
}

test("an application that Angular's tools build installs the package, checks its types and runs", async (t) => {
  const { ng, exec, edit, path, read } = shop(t);
  succeeded(await ng('build', 'ui'));
  succeeded(await exec('npm', 'pack', './dist/ui'));
  const flags = ['--offline', '--legacy-peer-deps', '--no-audit', '--no-package-lock'];
  // Its one dependency is above the workspace already.
  succeeded(await exec('npm', 'pack', '../node_modules/tslib', '--ignore-scripts'));
  succeeded(await exec('npm', 'install', ...flags, ...fs.globSync('*.tgz', { cwd: path('') })));
  assert.match(read('node_modules/@shop/ui/theme/_colors.scss'), /\$accent/);
  const { sources } = JSON.parse(read('dist/ui/types/shop-ui-money.d.ts.map'));
  assert.deepEqual(sources, ['../../../ui/money/currency.ts', '../../../ui/money/money.ts']);

  succeeded(await ng('build', 'shop'));
  const page = await openPage(t);
  await page.route('**', (route) => {
    const name = new URL(route.request().url()).pathname.replace(/\/$/, '/index.html');
    return route.fulfill({ path: path(`dist/shop/browser${name}`) });
  });
  await page.goto('http://shop.test/');
  await page.click('button');
  await page.getByText('Buy(1)').waitFor();
  assert.equal(await page.textContent('ui-card.wide h2'), 'Price: 5 €');
  const style = (selector) => page.$eval(selector, (it) => ({ ...getComputedStyle(it) }));
  const [heading, button] = [await style('h2'), await style('button')];
  assert.deepEqual([heading.color, button.height], ['rgb(1, 2, 3)', '40px']);
  assert.match(heading.backgroundImage, /^url\("data:image\/svg\+xml/);

  edit('src/main.ts', '[price]="5"', '');
  edit('src/main.ts', 'size="large"', 'size="huge"');
  const { output } = await ng('build', 'shop');
  assert.match(output, /Required input 'price'/);
  assert.match(output, /'"huge"' is not assignable to type 'Size'/);
});

test("a generated library equals that of Angular's own builder, and is checked", async (t) => {
  const { ng, ngcast, exec, edit, write, path } = shop(t);
  succeeded(await ng('generate', 'library', '@acme/kit', '--skip-install', '--skip-package-json'));
  succeeded(await ng('generate', 'entry-point', 'testing', '--project', '@acme/kit'));
  edit('projects/acme/kit/testing/src/testing.ts', 'styles: ``', 'styles: `p { b { top: 0px } }`');
  succeeded(await ng('build', '@acme/kit', '--output-path', 'dist/official'));
  edit('angular.json', '@angular/build:library', 'ngcast:library');
  succeeded(await ng('build', '@acme/kit', '--output-path', 'dist/ours'));
  const comparer = join(import.meta.dirname, 'comparer/compare-packages.mjs');
  const report = succeeded(await exec('node', comparer, path('dist/official'), path('dist/ours')));
  assert.match(report, /declaration: 6\/6 equal/);

  write('projects/acme/kit/tsconfig.lib.json', { extends: '../../../tsconfig.json' });
  edit('projects/acme/kit/testing/src/testing.ts', 'works!', '{{ missing }}');
  const { output } = await ngcast('check', '-p', 'projects/acme/kit/tsconfig.lib.json');
  assert.match(output, /Property 'missing' does not exist/);
});

test('a linked licence is copied, and options that ng-packagr passes over do no harm', async (t) => {
  const { pack, edit, write, read, path } = shop(t);
  write('LICENSE', 'Terms');
  fs.rmSync(path('ui/LICENSE'), { force: true });
  fs.symlinkSync(path('LICENSE'), path('ui/LICENSE'));
  edit('ui/tsconfig.json', '"declarationMap"', '"sourceRoot": "/src", $&');
  edit('ui/tsconfig.json', '"compilationMode"', '"generateDeepReexports": true, $&');
  succeeded(await pack());
  assert.equal(read('dist/ui/LICENSE'), 'Terms');
});

test('Less, PostCSS, a shared file, a default export and a faulty .d.ts file', async (t) => {
  const { pack, edit, write, read, path } = shop(t);
  edit('ui/src/card.ts', 'card.scss', 'card.less');
  write('ui/theme/sizes.less', '@gap: (10px / 2); .dotted() { background: url(dot.svg) }');
  write('ui/src/card.less', '@import "../theme/sizes"; h2 { gap: @gap; .dotted(); b { side: 0 } }');
  write('ui/.postcssrc.json', { plugins: { side: { to: 'left' } } });
  write(
    'node_modules/side/index.js',
    `module.exports = ({ to }) => ({ postcssPlugin: 'side', Declaration: { side: (it) => { it.prop = to; } } });
    module.exports.postcss = true;`,
  );
  write('ui/shared/count.ts', 'let count = 0; export const next = () => ++count;');
  write('ui/shared/faulty.d.ts', 'export type Size = Missing;');
  edit('ui/tsconfig.json', '"declarationMap"', '"skipLibCheck": false, $&');
  for (const name of ['one', 'two']) {
    write(`ui/${name}/ng-package.json`, { lib: { entryFile: 'index.ts' } });
    write(
      `ui/${name}/index.ts`,
      "import type {} from '../shared/faulty'; export * from '../shared/count'; export default 1;",
    );
  }
  succeeded(await pack());

  const css = /h2\{gap:5px;background:url\(.{1,2}data:image\/svg\+xml.*\}h2 b\{left:0\}/;
  assert.match(read('dist/ui/fesm2022/shop-ui.mjs'), css);
  const load = (name) => import(pathToFileURL(path(`dist/ui/fesm2022/shop-ui-${name}.mjs`)));
  const [one, two] = [await load('one'), await load('two')];
  assert.deepEqual([one.next(), two.next()], [1, 2]);
  assert.deepEqual(Object.keys(one), ['next']);
  const [, chunk] = /from "\.\/(.*)\.js"/.exec(read('dist/ui/types/shop-ui-two.d.ts'));
  assert.match(read(`dist/ui/types/${chunk}.d.ts`), /declare const next: \(\) => number/);
});

test('each fault is named, and leaves the last package as it was', async (t) => {
  const { pack, contents, read, write, path } = shop(t);
  write('dist/ui/fesm2022/stale.mjs', '');
  succeeded(await pack());
  const good = contents('dist/ui');
  assert.ok(!('fesm2022/stale.mjs' in good));
  fs.symlinkSync(path('ui/money'), path('linked'));
  const faults = [
    ['ui/money/index.ts', /^/, "import '@shop/ui';", /@shop\/ui -> @shop\/ui\/money -> @shop\/ui/],
    [
      'ui/button/index.ts',
      /^/,
      "import '../money/money';",
      /file of the entry point @shop\/ui\/money/,
    ],
    ['ui/src/index.ts', "export * from './card';", '', /NG3001/],
    ['ui/src/card.html', 'price()', 'cost()', /Property 'cost' does not exist/],
    ['ui/theme/_colors.scss', '$accent:', '$other:', /Undefined variable[^]*card\.scss/],
    ['ui/theme/_colors.scss', 'dot.svg', 'gone.svg', /cannot find the file of url\(gone\.svg\)/],
    ['ui/package.json', '"peerDependencies"', '"dependencies"', /depends on @angular\/core/],
    ['ui/ng-package.json', '"assets"', '"asset"', /"asset" is not known/],
    ['ui/ng-package.json', '../dist/ui', '..', /holds sources/],
    ['ui/ng-package.json', '../dist/ui', '../src', /holds sources/],
    ['ui/ng-package.json', '../dist/ui', '../linked', /holds sources/],
    ['ui/ng-package.json', '../dist/ui', 'theme', /holds sources/],
  ];
  const sources = [contents('ui'), contents('src')];
  for (const [name, from, to, message] of faults) {
    const text = read(name);
    write(
      name,
      text.replace(from, () => to),
    );
    const { status, output } = await pack();
    write(name, text);
    assert.notEqual(status, 0, to);
    assert.match(output, message);
    assert.doesNotMatch(output, /^\s+at /m);
    assert.deepEqual([contents('dist/ui'), contents('ui'), contents('src')], [good, ...sources]);
  }
});
