// Usage: node workspace.mjs KIT PACKAGE
// Holds the limits through the interfaces that take a whole workspace: the language server,
// `ngcast package`, the builders and extraction. PACKAGE is the unpacked npm package.
// Each starts slowly, so it gets all inputs at once, a component for each.
import assert from 'node:assert/strict';
import { spawnSync } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';
import { after, test } from 'node:test';
import { Client } from '../editor/client.mjs';
import { DEEP, HOSTILE, nestedSource } from './inputs.mjs';

const [kit, unpacked] = process.argv.slice(2).map((given) => path.resolve(given));
const MOST_OUTPUT = 100_000;
const ngcast = path.join(unpacked, 'dist/cli.js');
const architect = path.join(unpacked, 'node_modules/.bin/architect');
process.env.NGCAST = ngcast;
// npm would do this as it installs the package.
fs.chmodSync(ngcast, 0o755);

const TARGETS = {
  build: { builder: 'ngcast:application', options: { browser: 'src/main.ts', tsConfig: 'tsconfig.json', index: false } },
  library: { builder: 'ngcast:library', options: { project: 'ng-package.json', tsConfig: 'tsconfig.json' } },
  extract: { builder: 'ngcast:extract-i18n', options: { buildTarget: 'shop:build' } },
};

const WAYS = {
  'ngcast package': [ngcast, 'package', '-c', 'tsconfig.json'],
  'ngcast:library': [architect, 'shop:library'],
  'ngcast:application': [architect, 'shop:build'],
  'ngcast:extract-i18n': [architect, 'shop:extract'],
};

/** An application that is a library too. Returns its folder, and the names of its inputs. */
function workspace(name, templates, source) {
  const root = path.join(kit, 'out', `limits-${name}`);
  fs.rmSync(root, { recursive: true, force: true });
  for (const folder of ['src', 'node_modules']) fs.mkdirSync(path.join(root, folder), { recursive: true });
  after(() => fs.rmSync(root, { recursive: true }));
  fs.symlinkSync(unpacked, path.join(root, 'node_modules/ngcast'));
  const write = (file, value) =>
    fs.writeFileSync(path.join(root, file), typeof value === 'string' ? value : JSON.stringify(value));
  write('package.json', { name: 'shop', version: '1.0.0' });
  write('ng-package.json', { dest: 'dist/library', lib: { entryFile: 'src/main.ts' } });
  write('angular.json', { version: 1, projects: { shop: { projectType: 'application', root: '', architect: TARGETS } } });
  write('tsconfig.json', {
    compilerOptions: { target: 'es2022', module: 'preserve', experimentalDecorators: true, skipLibCheck: true },
    angularCompilerOptions: { compilationMode: 'partial' },
    files: ['src/main.ts'],
  });
  write('src/deep.ts', source);
  const inputs = ['src/deep.ts'];
  let cards = `import { Component } from '@angular/core';\n`;
  for (const [index, [title, make]] of Object.entries(templates).entries()) {
    const file = `${title.replaceAll(' ', '-')}.html`;
    write(`src/${file}`, make());
    inputs.push(`src/${file}`);
    cards += `@Component({ templateUrl: './${file}' }) export class C${index} { a: any; }\nconsole.log(C${index});\n`;
  }
  write('src/cards.ts', cards);
  write('src/main.ts', `import './cards'; import { deep } from './deep'; console.log(deep);`);
  return { root, inputs };
}

/** The cap is on data, since Node reserves far more address space than it uses. */
function run(way, cwd) {
  const script = 'ulimit -d 3000000; exec "$@" 2>&1';
  const options = { cwd, encoding: 'utf8', maxBuffer: 1 << 28, timeout: 300_000 };
  const { status, stdout } = spawnSync('bash', ['-c', script, 'bash', process.execPath, ...WAYS[way]], options);
  return { status, output: stdout };
}

// A template that is not refused is also type-checked, and each interface reads each file.
const { '64 MB': _, ...others } = HOSTILE;
const smaller = { 'errors on one line': () => '</b>{{ + }}'.repeat(2000), '17 MB': () => 'a'.repeat(17 << 20) };
const beyond = workspace('beyond', { ...others, ...smaller }, nestedSource(3_000_000));
const within = workspace('within', DEEP, nestedSource(9_900));
// The other two are refused for their syntax.
const pastALimit = beyond.inputs.filter((file) => !/errors-on-one-line|nested-ICUs/.test(file));

for (const way of Object.keys(WAYS)) {
  test(`${way} names each input that is past a limit, and writes nothing`, () => {
    const { status, output } = run(way, beyond.root);
    assert.equal(status, 1, output.slice(0, 2000));
    assert.ok(output.length < MOST_OUTPUT, `${output.length} characters`);
    assert.doesNotMatch(output, /^\s+at /m);
    const refused = [...output.matchAll(/error\[NC0001\].* (?:limit of|more than) \d.*\n.*?(src\/[\w.-]+)/g)];
    assert.deepEqual(new Set(refused.map(([, file]) => file)), new Set(pastALimit));
    assert.deepEqual(fs.globSync(['dist/**/*.*', '*.xlf'], { cwd: beyond.root }), []);
  });
}

// The library's builder does the same as the command, and extraction a part of a build.
for (const way of ['ngcast package', 'ngcast:application']) {
  test(`${way} takes what comes close to a limit`, () => {
    const { status, output } = run(way, within.root);
    assert.equal(status, 0, output.slice(0, 2000));
  });
}

test('the language server names the limit, and goes on answering', { timeout: 300_000 }, async (t) => {
  const editor = await Client.start(within.root);
  t.after(() => editor.server.kill());
  const ask = async (file) => {
    const end = Math.floor(editor.text(file).length / 2);
    for (const method of ['hover', 'completion', 'definition', 'documentSymbol', 'foldingRange']) {
      await editor.ask(method, file, end);
    }
  };
  const [source, template] = within.inputs;
  for (const file of within.inputs) {
    editor.set(file);
    assert.deepEqual(await editor.diagnostics(file), []);
    await ask(file);
  }
  for (const file of beyond.inputs) {
    const typedInto = file === source ? source : template;
    editor.set(typedInto, fs.readFileSync(path.join(beyond.root, file), 'utf8'));
    const lines = await editor.diagnostics(typedInto, (found) => found.length > 0);
    assert.ok(lines.length <= 200, `${file}: ${lines.length} diagnostics`);
    if (pastALimit.includes(file)) assert.match(lines.join('\n'), /NC0001 .* (limit of|more than) \d/, file);
    await ask(typedInto);
  }
  editor.set(source, nestedSource(1));
  editor.set(template, '{{ missing }}');
  await editor.diagnostics(template, (found) => /TS2339/.test(found));
  assert.equal(await editor.stop(), 0);
});
