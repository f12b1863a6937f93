/** Each way of rendering on a server, through the Vite plugin. */

import assert from 'node:assert/strict';
import { existsSync } from 'node:fs';
import { test } from 'node:test';
import { edit, editProject, untouched } from './generate.mjs';
import { fail, list, read, start, succeed, text, write } from './support.mjs';

const PAGES = `import { Component } from '@angular/core';
import { Routes } from '@angular/router';
@Component({ selector: 'app-page', template: 'A page' }) export class Page {}
@Component({ selector: 'app-shell', template: 'The shell' }) export class Shell {}
export const routes: Routes = [
  { path: 'a', component: Page },
  { path: 'b/:id', component: Page },
  { path: 'shell', component: Shell },
  { path: 'old', redirectTo: 'a' },
];`;

const serverRoutes = (routes) => `import { RenderMode, ServerRoute } from '@angular/ssr';
export const serverRoutes: ServerRoute[] = [${routes}, { path: '**', renderMode: RenderMode.Prerender }];`;

async function withPages(
  name,
  options,
  routes = "{ path: 'b/:id', renderMode: RenderMode.Client }",
) {
  const folder = await untouched(name, { typeCheck: false });
  write(folder, {
    'src/app/app.routes.ts': PAGES,
    'src/app/app.routes.server.ts': serverRoutes(routes),
  });
  editProject(folder, ({ architect }) => Object.assign(architect.build.options, options));
  return folder;
}

const pagesOf = (folder) => list(`${folder}/dist/shop/browser`, '**/*.html');

test('a new project is prerendered as it is, and can be previewed', async (t) => {
  const folder = await untouched('new');
  assert.match(await succeed(folder, 'vite', 'build'), /Prerendered 1 static route\./);
  assert.deepEqual(pagesOf(folder), ['index.csr.html', 'index.html']);
  assert.deepEqual(list(folder, '.angular/prerender-*'), []);
  const { url } = await start(t, folder, 'vite', 'preview', '--port', '0');
  const page = await text(url);
  assert.match(page, /ng-server-context="ssg"[^]*Hello, shop/);
  assert.equal((await fetch(`${url}/${/main-[\w-]+\.js/.exec(page)[0]}`)).status, 200);
});

test('a static site has no server, but redirects and an app shell', async (t) => {
  const folder = await withPages('static', { outputMode: 'static', baseHref: '/site/' });
  edit(folder, 'src/app/app.config.server.ts', (code) =>
    `import { withAppShell } from '@angular/ssr';\nimport { Shell } from './app.routes';\n${code}`.replace(
      'withRoutes(serverRoutes)',
      'withRoutes(serverRoutes), withAppShell(Shell)',
    ),
  );
  await succeed(folder, 'vite', 'build');
  assert.equal(existsSync(`${folder}/dist/shop/server`), false);
  const pages = [
    'a/index.html',
    'index.csr.html',
    'index.html',
    'old/index.html',
    'shell/index.html',
  ];
  assert.deepEqual(pagesOf(folder), pages);
  const { url } = await start(t, folder, 'vite', 'preview', '--port', '0');
  assert.match(await text(`${url}/site/a`), /A page/);
  assert.match(await text(`${url}/site/old`), /content="0; url=\/site\/a"/);
  assert.match(await text(`${url}/site/`), /The shell/);
  assert.match(await text(`${url}/site/b/1`), /<app-root><\/app-root>/);
});

test('without outputMode, the options name the routes and the shell', async () => {
  const prerender = { routesFile: 'routes.txt', discoverRoutes: false, format: 'file' };
  const folder = await withPages('options', {
    outputMode: undefined,
    ssr: undefined,
    prerender,
    appShell: true,
  });
  write(folder, { 'routes.txt': '\uFEFF/b/1\r\n\r\nb/2/\r\n' });
  await succeed(folder, 'vite', 'build');
  assert.deepEqual(pagesOf(folder), ['b/1.html', 'b/2.html', 'index.csr.html', 'index.html']);
  assert.match(read(folder, 'dist/shop/browser/b/2.html'), /A page/);
  assert.match(read(folder, 'dist/shop/browser/index.html'), /The shell/);
});

test('a route that cannot render fails the build, which writes nothing', async () => {
  const folder = await withPages('failing', { optimization: false });
  const failure = () => fail(folder, 'vite', 'build', '--mode', 'development');
  edit(folder, 'src/app/app.routes.ts', (code) =>
    code.replace('class Page {}', 'class Page { size = window.name; }'),
  );
  assert.match(await failure(), /window is not defined[^]*cannot prerender \/a:/);
  write(folder, {
    'src/app/app.routes.server.ts': serverRoutes("{ path: 'a', renderMode: RenderMode.Server }"),
  });
  assert.match(await failure(), /'b\/:id' route uses prerendering and includes parameters/);
  assert.equal(existsSync(`${folder}/dist`), false);
});

test('a server for a neutral platform needs nothing of Node', async (t) => {
  const ssr = { entry: 'src/server.ts', platform: 'neutral' };
  const folder = await withPages(
    'neutral',
    { ssr },
    "{ path: 'b/:id', renderMode: RenderMode.Server }",
  );
  write(folder, {
    'src/server.ts': `import { AngularAppEngine, createRequestHandler } from '@angular/ssr';
const engine = new AngularAppEngine();
export const reqHandler = createRequestHandler((request) => engine.handle(request));
export default { fetch: reqHandler };`,
  });
  await succeed(folder, 'vite', 'build');
  for (const file of list(folder, 'dist/shop/server/*.mjs')) {
    assert.doesNotMatch(read(folder, file), /(from|import)\s*["'`]node:/, file);
  }
  const { url } = await start(t, folder, 'vite', 'preview', '--port', '0');
  assert.match(await text(`${url}/b/1`), /ng-server-context="ssr"[^]*A page/);
});
