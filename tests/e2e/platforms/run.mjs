// Usage: node tests/e2e/platforms/run.mjs MAIN_TARBALL PLATFORM_TARBALL
// Installs the two packages that a registry gives this machine, and uses the command line, TypeScript and the binding.
import assert from 'node:assert/strict';
import { execSync, spawnSync } from 'node:child_process';
import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { after, before, test } from 'node:test';

const tarballs = process.argv.slice(2).map((given) => path.resolve(given));
const root = fs.realpathSync.native(fs.mkdtempSync(path.join(os.tmpdir(), 'ngcast é ')));
const at = (...parts) => path.join(root, ...parts);
const { NGCAST_TYPESCRIPT: _, ...env } = process.env;
const run = (program, ...args) => spawnSync(program, args, { cwd: root, env, encoding: 'utf8' });
const node = (...args) => run(process.execPath, ...args);
const cli = 'node_modules/ngcast/dist/cli.js';
let platform;

const files = {
  'package.json': '{"private": true}',
  // The other platforms' packages are not to be had from anywhere, so they are looked for where nothing is.
  '.npmrc': `@ngcast:registry=file:///nowhere/\nfetch-retries=0\n`,
  'tsconfig.json': '{"compilerOptions": {"skipLibCheck": true, "types": []}, "include": ["src"]}',
  'src/main.ts': `import { Component } from '@angular/core';
    import { name } from './parts/name';
    @Component({ templateUrl: './main.html' }) export class Main { name = name }`,
  'src/parts/name.ts': 'export const name = "a";',
  'src/main.html': '<p>\r\n{{ name.nope }}</p>',
};

before(() => {
  for (const [name, text] of Object.entries(files)) {
    fs.mkdirSync(path.dirname(at(name)), { recursive: true });
    fs.writeFileSync(at(name), text);
  }
  const packages = [...tarballs, '@angular/core@22.3.4', 'rxjs@7.8.2', 'typescript@6.0.3'].map((it) => `"${it}"`);
  const flags = '--prefer-offline --legacy-peer-deps --ignore-scripts --no-audit --no-fund';
  execSync(`npm install ${flags} ${packages.join(' ')}`, { cwd: root, stdio: 'inherit' });
  [platform] = fs.readdirSync(at('node_modules/@ngcast'));
});
after(() => fs.rmSync(root, { recursive: true, force: true }));

function assertFindsTheFault({ status, stdout, stderr }) {
  assert.equal(status, 1, stderr);
  const found = JSON.parse(stdout).map(({ file, line, code }) => [file, line, code]);
  assert.deepEqual(found, [['src/main.html', 2, 'TS2339']]);
}

test('the main package holds no binary, and the project keeps its own tsc', () => {
  assert.ok(!fs.existsSync(at('node_modules/ngcast/native')));
  assert.match(execSync('npx tsc --version', { cwd: root, encoding: 'utf8' }), /6\.0\.3/);
});

test('the command line checks types', () => assertFindsTheFault(node(cli, 'check', '--format', 'json')));

test("the bare program finds the package's TypeScript", () => {
  assertFindsTheFault(run(at('node_modules/@ngcast', platform, 'ngcast'), 'check', '--format', 'json'));
});

test('the binding loads', () => {
  const script = "require('./node_modules/ngcast/dist/native.js').binding().readText('src/parts/name.ts')";
  assert.equal(node('--print', script).stdout.trim(), files['src/parts/name.ts']);
});

test('a platform with no build is named, with those that have one', () => {
  const disguise = 'data:text/javascript,Object.defineProperty(process,"platform",{value:"aix"})';
  const { status, stderr } = node('--import', disguise, cli, '--version');
  assert.equal(status, 2);
  assert.match(stderr, /^error: this ngcast package has no build for aix-\w+, only for darwin-arm64, .*\n$/);
});

test('a package of another version, or none, is named with the remedy', () => {
  const folder = at('node_modules/@ngcast', platform);
  fs.writeFileSync(path.join(folder, 'package.json'), '{"version": "0.0.1"}');
  assert.match(node(cli, '--version').stderr, /^error: ngcast \S+ found @ngcast\S+ 0\.0\.1; run `npm install /);
  fs.rmSync(folder, { recursive: true });
  assert.match(node(cli, '--version').stderr, /^error: ngcast needs the package @ngcast.*; run `npm install .*\n$/);
});
