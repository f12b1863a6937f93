// What the development server answers, and what it keeps to itself.
import assert from 'node:assert/strict';
import { once } from 'node:events';
import { get } from 'node:https';
import { posix, sep } from 'node:path';
import { test } from 'node:test';
import { application, serve, start, tsconfig, until, workspace } from './workspace.mjs';

const SECRET = 'not for browsers';
const PAGE = '<!doctype html><html><head></head><body>the page</body></html>';

function small(t, targets, files) {
  const made = workspace({
    'angular.json': { version: 1, projects: { app: application(targets) } },
    'tsconfig.app.json': tsconfig(['src/main.ts']),
    'src/index.html': PAGE,
    'src/main.ts': 'console.log("main");',
    ...files,
  });
  t.after(() => made.remove());
  return made;
}

async function served(t, made, own) {
  const server = await serve(made, own);
  t.after(server.close);
  return server;
}

test('only the modules and assets of the application are served', async (t) => {
  const hidden = [
    'backend/settings.json',
    'src/server.ts',
    'src/unused.scss',
    'src/_part.scss',
    'src/unused.svg',
    'login.html',
    'LICENSE',
    '@private/a.js',
    'node_modules/unused/index.js',
    'public/drafts/a.txt',
  ];
  const build = {
    styles: ['src/styles.scss'],
    assets: [{ glob: '**/*', input: 'public', ignore: ['drafts/**'] }],
    fileReplacements: [{ replace: 'src/keys.ts', with: 'src/keys.local.ts' }],
  };
  const made = small(
    t,
    { build },
    {
      ...Object.fromEntries(hidden.map((name) => [name, `// ${SECRET}`])),
      'src/main.ts': 'import "./keys"; import "./caffè latte";',
      'src/caffè latte.ts': 'console.log("coffee");',
      'src/keys.ts': `console.log("${SECRET}");`,
      'src/keys.local.ts': 'console.log("local");',
      'src/styles.scss': '@use "part"; a { background: url("my dot.png") }',
      'src/my dot.png': 'dot',
      'public/ok.txt': 'ok',
      'public/help/index.html': 'help',
      'public/about.html': 'about',
    },
  );
  const { request } = await served(t, made);
  const text = async (path) => (await request(path)).text;

  assert.match(await text('/main.js'), /src\/main\.ts/);
  assert.match(await text('/src/main.ts'), /src\/keys\.ts/);
  assert.match(await text('/src/keys.ts'), /local/);
  assert.match(await text(encodeURI('/src/caffè latte.ts')), /coffee/);
  const [, image] = /url\("(.*)"\)/.exec(await text('/styles.css'));
  const texts = await Promise.all([encodeURI(image), '/ok.txt', '/help/', '/about'].map(text));
  assert.deepEqual(texts, ['dot', 'ok', 'help', 'about']);
  assert.equal((await request('/help?a=1')).headers.location, '/help/?a=1');

  const starts = [
    '/',
    `${posix.join('/@fs', made.root.replaceAll(sep, '/'))}/`,
    `/@fs${made.root}/`,
    `/@id/${made.root}/`,
    '/@vite/../',
    '/node_modules/.vite/app/deps/../../../../',
  ];
  const queries = ['', '?raw', '?import', '?import&raw', '?url&inline', '?direct', '?worker_file'];
  const paths = hidden.flatMap((name) =>
    starts.flatMap((it) => queries.map((query) => encodeURI(it + name) + query)),
  );
  const leaks = async (path) => {
    const { status } = await request(path, { accept: 'application/json' });
    const script = await request(path, { accept: '*/*', 'sec-fetch-dest': 'script' });
    return status === 404 && !script.text.includes(SECRET) ? [] : [path];
  };
  const all = [...paths, '/src/keys.ts?raw', '/drafts/a.txt', '/DRAFTS/a.txt', '/drafts%5Ca.txt', '/%', '/a%00b'];
  const found = await all.reduce(
    async (sofar, path) => [...(await sofar), ...(await leaks(path))],
    [],
  );
  assert.deepEqual(found, []);

  const page = (path) => request(path, { accept: 'text/html,*/*' });
  const routes = await Promise.all(
    ['/login', '/LICENSE', '/users/ada.lovelace', '/src/main'].map(page),
  );
  for (const route of routes) assert.match(route.text, /the page/);
  const missing = await Promise.all(['/missing.json', '/missing.js', '/favicon.ico'].map(page));
  assert.deepEqual(
    missing.map(({ status }) => status),
    [404, 404, 404],
  );
});

test("a folder that the user's own configuration allows is served", async (t) => {
  const made = small(t, {}, { 'docs/a.txt': 'a', 'b.txt': 'b' });
  const { request } = await served(t, made, { server: { fs: { allow: ['src', 'docs'] } } });
  assert.equal((await request('/docs/a.txt')).text, 'a');
  assert.equal((await request('/b.txt')).status, 404);
});

test('a production configuration is served without development mode', async (t) => {
  const made = small(t, { serve: { buildTarget: 'app:build:production' } });
  const { request } = await served(t, made);
  assert.match((await request('/@vite/env')).text, /"ngDevMode": false/);
});

test('ng serve takes its options from the command line, and makes a certificate', async (t) => {
  const made = small(t, { serve: { headers: { 'x-own': 'yes' } } });
  const ng = start(
    made,
    'ng',
    'serve',
    '--port=0',
    '--host=127.0.0.1',
    '--ssl',
    '--serve-path=shop',
  );
  t.after(ng.stop);
  await until(() => /Local:.*\n|rror/.test(ng.output));
  assert.match(ng.output, /https:\/\/127\.0\.0\.1:\d+\/shop/);
  const [url] = /https:\S+/.exec(ng.output);
  const [response] = await once(get(url, { rejectUnauthorized: false, agent: false }), 'response');
  response.resume();
  assert.deepEqual([response.statusCode, response.headers['x-own']], [200, 'yes']);
});
