// Compares ngcast with the Angular CLI on one application: the CPU time of a cold production build, the size of its
// JavaScript, and the time from saving a template to the updated DOM.
// Usage, in an application that has ngcast's Vite configuration and playwright-core:
//   CHROMIUM=/path/to/chromium node side-by-side.mjs TEMPLATE NG_CONFIGURATION [RESPONSES]
// TEMPLATE is shown on the first page. RESPONSES is a JSON file from the end of a path to the backend's answer.
import { spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { globSync, mkdtempSync, readFileSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { createServer } from 'node:http';
import { createRequire } from 'node:module';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';

const [template, configuration, responses] = process.argv.slice(2);
const { chromium } = createRequire(resolve('package.json'))('playwright-core');
const env = { ...process.env, NG_CLI_ANALYTICS: 'false', NO_COLOR: '1', TIMEFORMAT: 'cpu %U %S' };

function build(command) {
  const folder = mkdtempSync(join(tmpdir(), 'ngcast-'));
  rmSync('.angular/cache', { recursive: true, force: true });
  const { status, stderr } = spawnSync('bash', ['-c', 'time "$@"', 'bash', ...command, folder], {
    env,
    encoding: 'utf8',
  });
  if (status !== 0) throw new Error(stderr);
  const [, user, system] = /cpu (\S+) (\S+)\s*$/.exec(stderr);
  const scripts = globSync('**/*.js', { cwd: folder }).filter((name) => !name.includes('assets/'));
  const bytes = scripts.reduce((sum, name) => sum + statSync(join(folder, name)).size, 0);
  rmSync(folder, { recursive: true });
  return { seconds: Number(user) + Number(system), bytes };
}

async function listen(handler) {
  const server = createServer(handler).listen(0, '127.0.0.1');
  await once(server, 'listening');
  return server;
}

function answer(request, response) {
  const answers = Object.entries(responses ? JSON.parse(readFileSync(responses, 'utf8')) : {});
  const [, body = {}] = answers.find(([end]) => request.url.split('?')[0].endsWith(end)) ?? [];
  response.writeHead(200, {
    'Content-Type': 'application/json',
    'Access-Control-Allow-Origin': request.headers.origin ?? '*',
    'Access-Control-Allow-Credentials': 'true',
    'Access-Control-Allow-Headers': request.headers['access-control-request-headers'] ?? '',
  });
  response.end(JSON.stringify(body));
}

/** Gives the milliseconds until the page shows a new element. Both tools may finish their background work first. */
async function timeEdit(page, original, round) {
  await sleep(8000);
  const shown = page.waitForFunction((id) => document.getElementById(id) && Date.now(), `round-${round}`, {
    polling: 2,
  });
  await sleep(100);
  const saved = Date.now();
  writeFileSync(template, `${original}<i id="round-${round}"></i>`);
  return (await (await shown).jsonValue()) - saved;
}

async function medianEdit(browser, [bin, ...args]) {
  const probe = await listen();
  const { port } = probe.address();
  probe.close();
  const server = spawn(bin, [...args, '--host', '127.0.0.1', '--port', port], {
    env,
    stdio: ['pipe', 'pipe', 'ignore'],
  });
  const original = readFileSync(template, 'utf8');
  try {
    await new Promise((ready, fail) => {
      server.on('exit', fail).stdout.on('data', (text) => String(text).includes('Local:') && ready());
    });
    const page = await browser.newPage();
    page.setDefaultTimeout(120_000);
    await page.goto(`http://127.0.0.1:${port}/`);
    const times = [];
    // oxlint-disable-next-line no-await-in-loop
    for (let round = 0; round < 7; round++) times.push(await timeEdit(page, original, round));
    await page.close();
    return times.toSorted((a, b) => a - b)[3];
  } finally {
    server.kill();
    writeFileSync(template, original);
  }
}

const ng = build(['node_modules/.bin/ng', 'build', '--configuration', configuration, '--output-path']);
const ours = build(['node_modules/.bin/vite', 'build', '--outDir']);
const percent = (part, whole) => `${((100 * part) / whole).toFixed(1)}%`;
console.log(
  `build: ${ours.seconds.toFixed(1)} s of CPU against ${ng.seconds.toFixed(1)} s, ${percent(ours.seconds, ng.seconds)}`,
);
console.log(`JavaScript: ${ours.bytes} bytes against ${ng.bytes}, ${percent(ours.bytes, ng.bytes)}`);

// Every host but the development server's own leads to the mock backend.
const backend = await listen(answer);
const args = [`--host-resolver-rules=MAP * 127.0.0.1:${backend.address().port}, EXCLUDE 127.0.0.1`];
const browser = await chromium.launch({ executablePath: process.env.CHROMIUM, args });
const ngEdit = await medianEdit(browser, ['node_modules/.bin/ng', 'serve']);
const ourEdit = await medianEdit(browser, ['node_modules/.bin/vite']);
console.log(`template edit: ${ourEdit} ms against ${ngEdit} ms, ${(ngEdit / ourEdit).toFixed(0)}x`);
await browser.close();
backend.close();
