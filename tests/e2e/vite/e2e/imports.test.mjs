// Plain CSS imports, and the PostCSS plugins around them. Each result is what Angular's builder gives.
import assert from 'node:assert/strict';
import { SourceMap } from 'node:module';
import { test } from 'node:test';
import { until } from './support.mjs';
import { COMPONENT, utf16, workspace } from './workspace.mjs';

const styles = ['src/all.css'];

async function built(t, files, { build, settings } = {}) {
  const small = workspace(t, { files, settings, build: { styles, ...build } });
  await small.build();
  return small.read('styles.css').trim();
}

/** Adds a rule that names the file and says whether it was asked to optimize. */
const SIGNING = `module.exports = (options) => ({
  postcssPlugin: 'signing',
  Once(root) {
    const file = require('path').basename(root.source.input.file);
    root.append('b { content: "' + file + ' ' + options.optimize + '" }');
  },
});`;

const DIAMOND = {
  'src/all.css': '@import "a.css"; @import "b.css";',
  'src/a.css': '@import "base.css"; i { top: 1px }',
  'src/b.css': '@import "base.css"; u { top: 2px }',
  'src/base.css': 'i { top: 3px }',
};

test('a file that is imported twice stands at its last place', async (t) => {
  assert.equal(await built(t, DIAMOND), 'i{top:1px}i{top:3px}u{top:2px}');

  const files = { ...DIAMOND, 'src/main.ts': COMPONENT, 'src/card.css': DIAMOND['src/all.css'] };
  const { text } = await workspace(t, { files, build: { styles } }).serve();
  assert.match(await text('/styles.css'), /1px[^]*3px[^]*2px/);
  assert.match(await text('/src/main.ts'), /1px[^]*3px[^]*2px/);
});

test('the development server follows an edit to a file that an imported one imports', async (t) => {
  const small = workspace(t, { files: DIAMOND, build: { styles } });
  const { text } = await small.serve();
  assert.match(await text('/styles.css'), /3px/);
  small.write('src/base.css', 'i { top: 4px }');
  await until(async () => /4px/.test(await text('/styles.css')), 100);
});

test('two files with one text each keep the file beside them', async (t) => {
  const files = {
    'src/all.css': '@import "a/icon.css"; @import "b/icon.css";',
    'src/a/icon.css': 'i { mask: url(icon.svg) }',
    'src/b/icon.css': 'i { mask: url(icon.svg) }',
    'src/a/icon.svg': 'a',
    'src/b/icon.svg': 'b',
  };
  const small = workspace(t, { files, build: { styles, outputHashing: 'media' } });
  await small.build();
  const names = small.read('styles.css').match(/media\/icon-\w+\.svg/g);
  assert.deepEqual([...new Set(names)].map(small.read), ['a', 'b']);

  const { text } = await small.serve();
  assert.match(await text('/styles.css'), /\/src\/a\/icon\.svg[^]*\/src\/b\/icon\.svg/);
});

test('each way to write an import is followed, or kept if it leads elsewhere', async (t) => {
  const files = {
    'src/a.css': 'a { top: 0 }',
    'src/wide.css': utf16('a { top: 0 }'),
    'src/own.scss': '$gap: 0; a { top: $gap }',
    'node_modules/kit/package.json': '{ "exports": { "sass": "./a.scss", "default": "./a.js" } }',
    'node_modules/kit/a.scss': 'a { top: (1 - 1) }',
  };
  const cases = [
    ['@import "a.css?v=2";', 'a{top:0}'],
    ['@IMPORT url(a.css);', 'a{top:0}'],
    ['@import "wide.css";', 'a{top:0}'],
    ['@import "own.scss";', 'a{top:0}'],
    ['@import "kit";', 'a{top:0}'],
    ['@import url("data:text/css,a{top:0}");', 'a{top:0}'],
    ['@import "a.css" layer(x) print;', '@media print{@layer x{a{top:0}}}'],
    ['@import "theme/dark.css";', '@import"theme/dark.css";'],
    ['/* @import "lost.css"; */ a { top: url(/b.png) }', 'a{top:url(/b.png)}'],
  ];
  for (const [text, expected] of cases) {
    const build = { externalDependencies: ['theme/*'] };
    assert.equal(await built(t, { ...files, 'src/all.css': text }, { build }), expected, text);
  }
});

test('a fault in an imported file is placed there', async (t) => {
  const faults = [
    ['\n@import "lost.css";', /a\.css:2:9: cannot find the file of @import "lost\.css"/],
    ['\na { top: url(lost.png) }', /a\.css:2:10: cannot find the file of url\(lost\.png\)/],
  ];
  for (const [text, message] of faults) {
    await assert.rejects(built(t, { 'src/all.css': '@import "a.css";', 'src/a.css': text }), message);
  }
});

test('the map leads into the imported files', async (t) => {
  const files = {
    'src/all.css': '@import "a.css";\nu { top: 2px }',
    'src/a.css': '\n\ni { top: 1px }\n/*# sourceMappingURL=lost.map */',
  };
  const small = workspace(t, { files, build: { styles, sourceMap: true } });
  await small.build();
  const map = new SourceMap(JSON.parse(small.read('styles.css.map')));
  const origins = ['i{', 'u{']
    .map((rule) => map.findEntry(0, small.read('styles.css').indexOf(rule)))
    .map(({ originalSource, originalLine }) => `${originalSource}:${originalLine + 1}`);
  assert.deepEqual(origins, ['src/a.css:3', 'src/all.css:2']);
});

test("the project's PostCSS plugins see each file apart, and those of Vite's setting the whole", async (t) => {
  const files = {
    'src/all.css': '@import "a.css";',
    'src/a.css': 'a { top: 0 }',
    'node_modules/@tailwindcss/postcss/index.js': SIGNING,
    '.postcssrc.json': '{ "plugins": { "@tailwindcss/postcss": {} } }',
  };
  const signed = (file) => `b{content:"${file} false"}`;
  assert.equal(await built(t, files), `a{top:0}${signed('a.css')}${signed('all.css')}`);

  const counting = {
    postcssPlugin: 'counting',
    Once: (root) => void root.append(`b { order: ${root.first.nodes.length} }`),
  };
  const settings = { css: { postcss: { plugins: [counting] } } };
  assert.equal(await built(t, files, { settings }), 'a{top:0}b{order:1}');
});

test('a CSS module that the user has turned on renames the classes that it imports', async (t) => {
  const files = {
    'src/main.ts': 'import names from "./a.module.css"; console.log(names);',
    'src/a.module.css': '@import "parts/b.css"; .own { top: 0 }',
    'src/parts/b.css': '.part { mask: url(icon.svg) }',
    'src/parts/icon.svg': '',
  };
  const settings = { css: { modules: { generateScopedName: 'x-[local]' } } };
  const small = workspace(t, { files, settings });
  await small.build();
  assert.match(small.read('main.js'), /x-part[^]*x-own|x-own[^]*x-part/);
});
