// Usage: CHROMIUM=PATH node dom.mjs NGCAST KIT CASES...
// Builds each folder of cases with ngcast and with ngc, runs both in Chromium, and compares the DOM and the state of
// each component: at the start, and after each round of firing every listener. A CASES is the path of a tsconfig.
import { execFileSync } from 'node:child_process';
import fs from 'node:fs';
import { createRequire } from 'node:module';
import path from 'node:path';
import { chromium } from 'playwright-core';

const [ngcast, kit, ...tsconfigs] = process.argv.slice(2).map((argument) => path.resolve(argument));
const esbuild = createRequire(path.join(kit, 'package.json'))('esbuild');
const ngc = path.join(kit, 'node_modules/@angular/compiler-cli/bundles/src/bin/ngc.js');
const work = path.join(kit, 'out', 'dom');

const compilers = {
  ngc: (tsconfig, out) => [process.execPath, ngc, '-p', tsconfig, '--outDir', out, '--rootDir', '.'],
  ngcast: (tsconfig, out) => [ngcast, 'build', '-p', tsconfig, '--out-dir', out, '--root-dir', '.', '--raw-styles', '--no-types'],
};

/** One script that holds Angular, the harness and every case. It warns of an import that names nothing. */
async function bundle(folder, names) {
  fs.copyFileSync(new URL('page.mjs', import.meta.url), path.join(folder, 'page.mjs'));
  const loaders = names.map((name) => `${JSON.stringify(name)}: () => import('./${name}/main.js')`);
  const stdin = { contents: `import './page.mjs'; globalThis.cases = {${loaders}};`, resolveDir: folder };
  const { outputFiles } = await esbuild.build({ stdin, bundle: true, write: false, format: 'iife', keepNames: true, treeShaking: false, logLevel: 'error' });
  return outputFiles[0].text;
}

/** What each case shows, step by step. Time is faked, so that timers and animation frames fire alike. */
async function run(browser, script, names) {
  const page = await browser.newPage();
  await page.route('**', (route) => route.fulfill({ contentType: 'text/html', body: '<!doctype html><base href="/">' }));
  await page.clock.install({ time: 0 });
  await page.goto('http://localhost/');
  await page.clock.pauseAt(60_000);
  await page.addScriptTag({ content: script });
  const results = {};
  for (const name of names) {
    results[name] = [];
    for (const step of ['start', 'wait', 'fire', 'fire', 'stop']) {
      await page.evaluate(([action, which]) => void globalThis.harness[action](which), [step, name]);
      await page.clock.runFor(step === 'start' ? 1 : 3000);
      results[name].push(await page.evaluate(() => globalThis.harness.snapshot()));
    }
  }
  await page.close();
  return results;
}

function firstDifference(expected, actual) {
  const step = expected.findIndex((snapshot, index) => snapshot !== actual[index]);
  if (step < 0) return undefined;
  let at = 0;
  while (expected[step][at] === actual[step][at]) at++;
  const excerpt = (text) => text.slice(Math.max(0, at - 80), at + 160);
  return `step ${step}\n  ngc:    ${excerpt(expected[step])}\n  ngcast: ${excerpt(actual[step])}`;
}

const browser = await chromium.launch({ executablePath: process.env.CHROMIUM });
let [passed, failed, changed] = [0, 0, 0];
try {
  for (const tsconfig of tsconfigs) {
    const source = path.join(work, 'source');
    fs.rmSync(work, { recursive: true, force: true });
    fs.cpSync(path.dirname(tsconfig), source, { recursive: true });
    const names = fs.readdirSync(source).filter((name) => fs.existsSync(path.join(source, name, 'main.ts')));
    const results = {};
    for (const [compiler, command] of Object.entries(compilers)) {
      const out = path.join(work, compiler);
      const [program, ...rest] = command(path.basename(tsconfig), out);
      execFileSync(program, rest, { cwd: source, stdio: 'inherit' });
      // The bundler follows the aliases in `paths` through this.
      fs.copyFileSync(path.join(source, 'tsconfig.json'), path.join(out, 'tsconfig.json'));
      results[compiler] = await run(browser, await bundle(out, names), names);
    }
    for (const name of names) {
      const [expected, actual] = [results.ngc[name], results.ngcast[name]];
      const problem = expected[1].includes('<app-main') ? firstDifference(expected, actual) : `ngc's build does not start: ${expected[1]}`;
      if (problem) console.log(`FAIL ${name} (${path.basename(tsconfig)}): ${problem}`);
      [passed, failed] = problem ? [passed, failed + 1] : [passed + 1, failed];
      changed += Number(expected[1] !== expected[2]);
    }
  }
} finally {
  await browser.close();
}
console.log(`listeners changed ${changed} of the cases`);
console.log(`${passed} passed, ${failed} failed`);
process.exitCode = failed || !changed ? 1 : 0;
