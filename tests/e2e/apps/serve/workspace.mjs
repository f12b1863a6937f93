// Small workspaces for the tests. They lie below the folder in which Angular and ngcast are installed.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { get } from 'node:http';
import { dirname, join, resolve } from 'node:path';
import { text as textOf } from 'node:stream/consumers';
import { setTimeout as sleep } from 'node:timers/promises';
import { stripVTControlCharacters } from 'node:util';
import ngcast from 'ngcast/vite';
import { createLogger, createServer } from 'vite';

export const PATIENCE = Number(process.env.PATIENCE ?? 90_000);

export function tsconfig(include, options = {}) {
  const compilerOptions = {
    strict: true,
    skipLibCheck: true,
    target: 'es2022',
    module: 'preserve',
    types: [],
    ...options,
  };
  return { compilerOptions, include };
}

/** A file's text may be given as an object, for JSON. */
export function workspace(files) {
  const root = mkdtempSync(resolve('work space '));
  const path = (name) => join(root, name);
  const write = (name, text) => {
    mkdirSync(dirname(path(name)), { recursive: true });
    writeFileSync(path(name), typeof text === 'string' ? text : JSON.stringify(text));
  };
  const read = (name) => readFileSync(path(name), 'utf8');
  const remove = (name = '') => rmSync(path(name), { recursive: true, force: true, maxRetries: 5 });
  const edit = (name, from, to) => {
    if (!read(name).includes(from)) throw new Error(`${name} does not hold ${from}`);
    write(name, read(name).replace(from, to));
  };
  Object.entries({ 'package.json': {}, ...files }).forEach(([name, text]) => write(name, text));
  return { root, path, read, write, edit, remove };
}

export function application({ build, serve, ...others } = {}) {
  const development = { optimization: false };
  const architect = {
    build: {
      builder: 'ngcast:application',
      options: { tsConfig: 'tsconfig.app.json', ...build },
      configurations: { development, production: {} },
    },
    serve: {
      builder: 'ngcast:dev-server',
      options: { buildTarget: 'app:build:development', ...serve },
    },
    ...others,
  };
  return { projectType: 'application', root: '', sourceRoot: 'src', architect };
}

/** Serves a workspace with the plugin. `log` gathers what the terminal would show. */
export async function serve({ root }, { plugins = [], later = [], ...own } = {}) {
  const log = [];
  const note = (text) => log.push(stripVTControlCharacters(text));
  const server = await createServer({
    root,
    configFile: false,
    customLogger: {
      ...createLogger('silent'),
      info: note,
      warn: note,
      warnOnce: note,
      error: note,
    },
    plugins: [...plugins, ngcast(), ...later],
    ...own,
    server: { host: '127.0.0.1', port: Number(process.env.PORT ?? 0), ...own.server },
  });
  await server.listen();
  const { port } = server.httpServer.address();
  /** Unlike `fetch`, this sends the path as it is written. */
  const request = async (path, headers = {}) => {
    const [response] = await once(
      get({ host: '127.0.0.1', port, path, headers, agent: false }),
      'response',
    );
    return { status: response.statusCode, headers: response.headers, text: await textOf(response) };
  };
  return { url: `http://127.0.0.1:${port}/`, log, request, server, close: () => server.close() };
}

/** Starts `ng`, `vite` or `vitest` in a workspace. */
export function start({ root }, bin, ...args) {
  const env = {
    ...process.env,
    NO_COLOR: '1',
    NG_CLI_ANALYTICS: 'false',
    CHROME_BIN: process.env.CHROMIUM,
  };
  const child = spawn(resolve('node_modules/.bin', bin), args, { cwd: root, env });
  const running = {
    output: '',
    exit: once(child, 'close'),
    stop: () => (child.kill(), running.exit),
  };
  for (const stream of [child.stdout, child.stderr])
    stream.on('data', (data) => (running.output += data));
  return running;
}

export async function run(...command) {
  const running = start(...command);
  const [status] = await running.exit;
  return { status, output: running.output };
}

export async function until(isDone, deadline = Date.now() + PATIENCE) {
  if (await isDone()) return;
  if (Date.now() > deadline) throw new Error(`never true: ${isDone}`);
  await sleep(50);
  await until(isDone, deadline);
}
