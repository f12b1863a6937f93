// `ngcast build` with the real Sass. NGCAST names the binary, and NGCAST_KIT the conformance kit.
import assert from 'node:assert/strict';
import { spawn, spawnSync } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';
import { createInterface } from 'node:readline';
import { beforeEach, test } from 'node:test';

const folder = path.join(process.env.NGCAST_KIT, 'out', 'sass project');
const BUILD = ['build', '--no-types', '--out-dir', 'out'];
const build = (...more) => spawnSync(process.env.NGCAST, [...BUILD, ...more], { cwd: folder, encoding: 'utf8' });
const output = () => fs.readFileSync(path.join(folder, 'out/main.js'), 'utf8');

function write(name, text) {
  fs.mkdirSync(path.dirname(path.join(folder, name)), { recursive: true });
  fs.writeFileSync(path.join(folder, name), text);
}

beforeEach(() => {
  fs.rmSync(folder, { recursive: true, force: true });
  const options = { tsConfig: 'tsconfig.json', inlineStyleLanguage: 'scss', stylePreprocessorOptions: { includePaths: ['theme'] } };
  write('angular.json', JSON.stringify({ projects: { app: { architect: { build: { options } } } } }));
  write('tsconfig.json', '{"files": ["main.ts"]}');
  write('theme/_colors.scss', '$main: red;');
  write('a.scss', `@use 'colors'; @use '@angular/cdk'; a { color: colors.$main; b { @include cdk.high-contrast { top: 1px + 1 } } }`);
  write('b.sass', 'i\n  content: "é"');
  write('main.ts', `import { Component } from '@angular/core';
    @Component({ template: '', styleUrls: ['a.scss', 'b.sass'], styles: '$gap: 3px; u { left: $gap }' }) export class Main {}`);
});

test('files, inline styles, include paths and packages', () => {
  assert.equal(build().stderr, '');
  for (const css of ['color: red', 'top: 2px', 'content: \\"é\\"', 'left: 3px']) assert.ok(output().includes(css), css);
});

test('--include-path comes first, and --raw-styles skips Sass', () => {
  write('other/_colors.scss', '$main: blue;');
  build('--include-path', 'other');
  assert.match(output(), /color: blue/);
  build('--raw-styles');
  assert.match(output(), /colors\.\$main/);
});

test('the configurations of angular.json count', () => {
  write('other/_colors.scss', '$main: blue;');
  const target = JSON.parse(fs.readFileSync(path.join(folder, 'angular.json'))).projects.app.architect.build;
  const configurations = { plain: {}, blue: { stylePreprocessorOptions: { includePaths: ['other'] } } };
  const architect = { build: { ...target, configurations, defaultConfiguration: 'blue' } };
  write('angular.json', JSON.stringify({ projects: { app: { architect } } }));
  build();
  assert.match(output(), /color: blue/);
  build('--configuration', 'plain');
  assert.match(output(), /color: red/);
  assert.match(build('--configuration', 'green').stderr, /under the configuration `green`/);
});

test('an error has its place, and nothing is written', () => {
  write('theme/_colors.scss', '// é😀\n$main: $unknown;');
  const { status, stderr } = build();
  assert.equal(status, 1);
  assert.match(stderr, /NC0203.*Undefined variable[^]*_colors\.scss:2:8/);
  assert.ok(!fs.existsSync(path.join(folder, 'out')));
});

test('Sass does not outlive a build that is killed, even in an endless loop', { timeout: 60_000 }, async () => {
  write('a.scss', '@warn "looping"; @while true {}');
  const child = spawn(process.env.NGCAST, BUILD, { cwd: folder });
  // Sass shares this stream, so it ends only when Sass has.
  for await (const line of createInterface({ input: child.stderr })) {
    assert.match(line, /looping/);
    child.kill('SIGKILL');
  }
  assert.ok(child.killed);
});

test('--watch follows a partial', async (context) => {
  const child = spawn(process.env.NGCAST, [...BUILD, '--watch'], { cwd: folder });
  context.after(() => child.kill());
  const edits = ['$main: $unknown;', '$main: green;'];
  for await (const line of createInterface({ input: child.stderr })) {
    if (!/^(built|wrote)/.test(line)) continue;
    if (edits.length) write('theme/_colors.scss', edits.shift());
    else if (output().includes('color: green')) return;
  }
  assert.fail('the watcher stopped');
});
