// Where Vite by itself would do otherwise than Angular's builder.
import assert from 'node:assert/strict';
import { readdirSync } from 'node:fs';
import { test } from 'node:test';
import { pathToFileURL } from 'node:url';
import { runInNewContext } from 'node:vm';
import { COMPONENT, FILES, utf16, workspace } from './workspace.mjs';

/** Builds the files, and gives what the entry exports. */
async function run(t, files, build) {
  const small = workspace(t, { files, build });
  await small.build();
  small.write('out/package.json', '{ "type": "module" }');
  return { ...small, ...(await import(pathToFileURL(small.path('out/browser/main.js')))) };
}

test('a build takes the default configuration unless a mode names another', async (t) => {
  const define = (value) => ({ define: { WHICH: value } });
  const configurations = { production: define('1'), development: define('2'), local: define('3') };
  const small = workspace(t, {
    targets: { build: { configurations, defaultConfiguration: 'local' } },
  });
  const which = async (mode) => (await small.resolved('build', mode)).define.WHICH;
  const modes = [undefined, 'production', 'development', 'production,development'];
  assert.deepEqual(await Promise.all(modes.map(which)), ['3', '1', '2', '2']);
  await assert.rejects(
    which('prod'),
    /no configuration "prod"; it has production, development, local/,
  );
});

test("with no Browserslist, the browsers are those of the workspace's Angular", async (t) => {
  for (const [version, safari] of [
    ['20.3.0', '16'],
    ['21.2.0', '16.4'],
    ['22.3.4', '17'],
  ]) {
    const files = { 'node_modules/@angular/core/package.json': JSON.stringify({ version }) };
    const { build } = await workspace(t, { files }).resolved('build');
    assert.ok(build.target.includes(`safari${safari}`), version);
  }
});

test("the application's .ts beats a stale .js, but not in a package", async (t) => {
  const { own, theirs } = await run(t, {
    'src/main.ts': 'export { own } from "./own"; export { theirs } from "both";',
    'src/own.ts': 'export const own = "ts";',
    'src/own.js': 'export const own = "js";',
    'node_modules/both/package.json': '{ "main": "index.js" }',
    'node_modules/both/index.js': 'export * from "./inner";',
    'node_modules/both/inner.js': 'export const theirs = "js";',
    'node_modules/both/inner.ts': 'export const theirs = "ts";',
  });
  assert.deepEqual([own, theirs], ['ts', 'js']);
});

test('new URL() is left to run, and NODE_ENV follows the optimization', async (t) => {
  const main = `const name = 'a'; export const mode = process.env.NODE_ENV;
    export const urls = [new URL('./a.txt', import.meta.url), new URL(\`./\${name}.md\`, import.meta.url)];`;
  const { urls, mode } = await run(
    t,
    { 'src/main.ts': main, 'src/a.txt': '' },
    { optimization: false },
  );
  const ends = urls.map(({ href }) => href.split('/out/')[1]);
  assert.deepEqual([ends, mode], [['browser/a.txt', 'browser/a.md'], 'development']);
});

test('an import with a computed path finds each file that could be meant', async (t) => {
  const main = `export const text = (name: string) => import(/* note */ './texts/' + name + '.md', { with: { loader: 'text' } });
    export const near = (name: string) => import(\`./word-\${name}.json\`);`;
  const { text, near } = await run(t, {
    'src/main.ts': main,
    'src/texts/a (1)/b.md': 'deep',
    'src/word-de.json': '"ja"',
  });
  assert.deepEqual([(await text('a (1)/b')).default, (await near('de')).default], ['deep', 'ja']);
  await assert.rejects(near('fr'), /Module not found in bundle: \.\/word-fr\.json/);
});

test('an import of a variable is left to run time, though its value is known', async (t) => {
  const main = `export const served = () => { const path = '/system/projector.js'; return import(path); };
    export const own = () => { const $name = \`node:path\`; return import(/* note */ $name, {}); };`;
  const { served, own } = await run(t, { 'src/main.ts': main });
  await assert.rejects(served(), /Cannot find module '(\w:)?[\\/]system[\\/]projector\.js'/);
  assert.equal((await own()).posix.sep, '/');
});

test('a call of platformBrowserDynamic brings no compiler, but any other use does', async (t) => {
  const bundleWith = async (use) => {
    const files = {
      'node_modules/@angular/platform-browser-dynamic/index.js':
        'export const platformBrowserDynamic = () => "with a compiler";',
      'src/main.ts': `import { platformBrowserDynamic } from '@angular/platform-browser-dynamic'; ${use};`,
    };
    const small = workspace(t, { files });
    await small.build();
    return small.read('main.js');
  };
  assert.doesNotMatch(await bundleWith('platformBrowserDynamic([])'), /with a compiler/);
  assert.match(await bundleWith('console.log(platformBrowserDynamic)'), /with a compiler/);
});

test('a loader, as an option or as an attribute, decides what an import gives', async (t) => {
  const loaded = (name) =>
    `export { default as ${name} } from './b.css' with { loader: '${name}' };`;
  const main = `export { default as option } from './a.md'; import './c.bin';
    ${['text', 'base64', 'binary', 'dataurl', 'file'].map(loaded).join('\n')}
    export const lazy = () => import('./a.md', { with: { loader: 'file' } });
    export const untouched = "import './x' with { loader: 'y' }";`;
  const files = {
    'src/main.ts': main,
    'src/a.md': utf16('# a'),
    'src/b.css': 'é',
    'src/c.bin': '?',
  };
  const built = await run(t, files, { loader: { '.md': 'text', '.bin': 'empty' } });
  const { option, text, base64, binary, dataurl, file, untouched } = built;
  assert.deepEqual(
    [option, text, base64, binary, dataurl, file, (await built.lazy()).default],
    [
      '# a',
      'é',
      'w6k=',
      new Uint8Array([195, 169]),
      'data:text/css;charset=utf-8;base64,w6k=',
      './media/b.css',
      './media/a.md',
    ],
  );
  assert.deepEqual([built.read(file), untouched], ['é', "import './x' with { loader: 'y' }"]);

  const served = await built.serve();
  const [, address] = /option \} from ["'](.*?)["']/.exec(await served.text('/src/main.ts'));
  assert.match(await served.text(address), /export default "# a"/);
  built.write('src/main.ts', `import a from './a.md' with { loader: 'txt' }; console.log(a);`);
  await assert.rejects(built.build(), /cannot import .*txt.*has the loaders/);
});

test('CSS keeps what it says, and only the PostCSS configuration that Angular reads applies', async (t) => {
  const rules =
    'a{backdrop-filter:blur(1px);-webkit-backdrop-filter:blur(1px)}b{transform:scale(2);translate:1px}' +
    'i{color:light-dark(red,#00f);background:url(/served.png)}';
  const files = {
    'src/a.module.css': `.own{top:0}${rules}`,
    'src/card.css': rules,
    'src/main.ts': COMPONENT,
    'served.png': '',
    'postcss.config.js': 'throw new Error("another tool\'s");',
  };
  const small = workspace(t, { files, build: { styles: ['src/a.module.css'] } });
  await small.build();
  assert.equal(small.read('styles.css'), `.own{top:0}${rules}\n`);
  assert.ok(small.read('main.js').replaceAll('[_ngcontent-%COMP%]', '').includes(rules));
  assert.deepEqual(small.warnings, []);
});

test("the page's own styles stay as they are written", async (t) => {
  const style = '<style media="all">a { background: url(assets/é.png) }</style>';
  const styled = `<p style='background: url("assets/b.png")'>`;
  const files = { 'src/index.html': `<html><head>${style}</head><body>${styled}</body></html>` };
  const plugins = [{ name: 'sees the page', transformIndexHtml: (html) => html }];
  const small = workspace(t, { files, settings: { plugins } });
  await small.build();
  for (const page of [small.read('index.html'), await (await small.serve()).text('/')]) {
    assert.ok(page.includes(style) && page.includes(styled), page);
  }
});

test('a sheet with a fault that browsers pass over is built', async (t) => {
  const files = {
    'src/a.css': 'a { top: 0; oops } b { top: 1px',
    'src/b.css': 'i { top: url(a.png); oops }',
    'src/a.png': '',
  };
  const small = workspace(t, { files, build: { styles: ['src/a.css', 'src/b.css'] } });
  await small.build();
  assert.match(small.read('styles.css'), /a\{top:0.*b\{top:1px\}i\{top:url\(\.\/media\/a\.png\)/);
  assert.match(small.warnings.join(), /a\.css: Expected/);
});

test('Sass finds a sheet that its package does not export', async (t) => {
  const files = {
    'node_modules/theme/package.json': '{ "exports": { ".": "./index.js" } }',
    'node_modules/theme/scss/_all.scss': 'a { top: 0 }',
    'src/a.scss': '@use "theme/scss/all";',
  };
  const small = workspace(t, { files, build: { styles: ['src/a.scss'] } });
  await small.build();
  assert.equal(small.read('styles.css'), 'a{top:0}\n');
});

for (const name of ['vite', 'vite-8.0']) {
  test(`under ${name}, Sass uses a package's plain CSS, and a url() leads to its copy`, async (t) => {
    const files = {
      'node_modules/theme/package.json': '{}',
      'node_modules/theme/plain.css': 'a { background: url(a.png) }',
      'node_modules/theme/a.png': '',
      'src/a.scss': '@use "theme/plain.css";',
      'src/b.css': 'b { background: url(b.png) }',
      'src/b.png': '',
    };
    const small = workspace(t, { files, build: { styles: ['src/a.scss', 'src/b.css'] } });
    const warn = t.mock.method(console, 'warn');
    await small.build(await import(name));
    const css = 'a{background:url(./media/a.png)}b{background:url(./media/b.png)}\n';
    assert.equal(small.read('styles.css'), css);
    assert.deepEqual([...small.warnings, ...warn.mock.calls], []);
  });
}

test("a web worker is compiled by the application's options, not by the nearest tsconfig", async (t) => {
  const worker = `function doubled(_: object, __: string, method: PropertyDescriptor) { method.value = () => 2; }
    class Scale { tare?: number; @doubled weigh() { return 1; } }
    postMessage([Object.keys(new Scale()), new Scale().weigh()]);`;
  const posted = async (target) => {
    const compilerOptions = { target, module: 'preserve', experimentalDecorators: true };
    const files = {
      'tsconfig.json': '{}',
      'tsconfig.app.json': JSON.stringify({ compilerOptions, files: ['src/main.ts'] }),
      'src/main.ts': "new Worker(new URL('./a.worker', import.meta.url));",
      'src/a.worker.ts': worker,
    };
    const small = workspace(t, { files });
    await small.build();
    const [name] = /worker-[\w-]+\.js/.exec(small.read('main.js'));
    const messages = [];
    runInNewContext(small.read(name), { postMessage: (it) => messages.push(JSON.stringify(it)) });
    return messages;
  };
  assert.deepEqual(await posted('es2022'), ['[["tare"],2]']);
  assert.deepEqual(await posted('es2020'), ['[[],2]']);
});

test('a web worker has the paths and the types of its own tsconfig', async (t) => {
  const compilerOptions = {
    lib: ['es2022', 'webworker'],
    module: 'preserve',
    paths: { '@own/*': ['./src/*'] },
  };
  const files = {
    'tsconfig.app.json': FILES['tsconfig.app.json'].replace(
      '"target"',
      '"paths": { "@own/*": ["./src/*"] }, $&',
    ),
    'tsconfig.worker.json': JSON.stringify({ compilerOptions, include: ['src/*.worker.ts'] }),
    'src/main.ts': "new Worker(new URL('./a.worker', import.meta.url), { type: 'module' });",
    'src/a.worker.ts':
      "import { b } from '@own/b'; postMessage(b); import('./c').then(postMessage);",
    'src/b.ts': 'export const b: number = 41;',
    'src/c.ts': 'export const c = 1;',
  };
  const build = { webWorkerTsConfig: 'tsconfig.worker.json' };
  const small = workspace(t, { files, build, plugin: { typeCheck: true } });
  await small.build();
  const [worker] = /worker-[\w-]+\.js/.exec(small.read('main.js'));
  assert.match(small.read(worker), /postMessage\(41\)/);
  assert.equal(
    readdirSync(small.path('out/browser')).filter((name) => name.startsWith('worker-')).length,
    2,
  );
  small.write('src/b.ts', 'export const b = document.title;');
  await assert.rejects(small.build(), /TS2584[^]*b\.ts/);
});

test('the package.json that is nearest to a file says whether it has side effects', async (t) => {
  const files = {
    'node_modules/kit/package.json': '{ "name": "kit" }',
    'node_modules/kit/loud.js': 'console.log("kept"); export const loud = 1;',
    'node_modules/kit/parts/package.json': '{ "sideEffects": false }',
    'node_modules/kit/parts/deep/quiet.js': 'console.log("dropped"); export const quiet = 1;',
    'src/main.ts': 'import "kit/loud.js"; import "kit/parts/deep/quiet.js";',
  };
  const small = workspace(t, { files });
  await small.build();
  assert.deepEqual(small.read('main.js').match(/kept|dropped/g), ['kept']);
});

test('a CommonJS package is named unless it is allowed', async (t) => {
  const files = {
    'src/main.ts': 'import a from "old"; import b from "known/part"; console.log(a, b);',
  };
  for (const name of ['old', 'known']) {
    files[`node_modules/${name}/package.json`] = '{ "main": "part.js" }';
    files[`node_modules/${name}/part.js`] = 'module.exports = 1;';
  }
  const small = workspace(t, { files, build: { allowedCommonJsDependencies: ['known'] } });
  await small.build();
  assert.match(small.warnings.join('\n'), /^src\/main\.ts imports old, which is CommonJS.*$/);
});
