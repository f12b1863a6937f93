/** Asks a site's application for its routes, and renders those that are static. */

import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { availableParallelism } from 'node:os';
import { posix } from 'node:path';
import { BuildError } from '../errors.js';
import { readText } from '../files.js';
import { escaped } from '../html.js';
import type { Plan } from '../plan/plan.js';
import type { ServerPlan } from '../plan/server.js';
import { bytesOf, type Files, type Site } from '../steps/output.js';
import { Renderer } from './renderer.js';
import { RenderMode, type Route } from './runtime.js';
import type { Discovery } from './worker.js';

/** A thread loads the whole application, which takes about as long as this many pages. */
const PAGES_PER_THREAD = 25;
const MOST_THREADS = 4;

export interface Page {
  route: Route;
  /** Its name in the site's folder. */
  file: string;
  html: string;
  isAppShell: boolean;
}

export interface Prerendered {
  /** Every route, whatever its mode. */
  routes: Route[];
  pages: Page[];
}

/** `bundle` is the server's, with its manifests. */
export async function prerender(
  plan: Plan,
  server: ServerPlan,
  site: Site,
  bundle: Files,
): Promise<Prerendered> {
  const base = new URL(site.baseHref ?? '/', 'http://localhost').pathname;
  const setup = { folder: writeTemporary(plan, bundle), server, assets: assetsOf(site, base) };
  const renderers: Renderer[] = [];
  const start = (): Renderer => {
    const renderer = new Renderer(setup, plan.sourceMaps.scripts);
    renderers.push(renderer);
    return renderer;
  };
  try {
    const { routes, appShell } = await allRoutes(server, base, start());
    const wanted = staticRoutes(routes, server);
    const threads = Math.min(
      wanted.length / PAGES_PER_THREAD,
      availableParallelism(),
      MOST_THREADS,
    );
    while (renderers.length < threads) start();
    const texts = await renderAll(wanted, renderers);
    const pages = wanted.map((route) => {
      const path = withoutBase(route.route, base);
      const isAppShell = appShell !== undefined && path === posix.join('/', appShell);
      return { route, file: fileOf(path, server), html: texts.get(route) ?? '', isAppShell };
    });
    return { routes, pages };
  } finally {
    await Promise.all(renderers.map((renderer) => renderer.close()));
    rmSync(setup.folder, { recursive: true, force: true });
  }
}

/** The folder is in the workspace, from where `externalDependencies` can be imported. */
function writeTemporary(plan: Plan, files: Files): string {
  mkdirSync(plan.path('.angular'), { recursive: true });
  const folder = mkdtempSync(plan.path('.angular/prerender-'));
  for (const [name, contents] of files) {
    mkdirSync(posix.dirname(`${folder}/${name}`), { recursive: true });
    writeFileSync(`${folder}/${name}`, bytesOf(contents));
  }
  return folder;
}

function assetsOf({ browser }: Site, base: string): Map<string, string> {
  const assets = new Map<string, string>();
  for (const [name, contents] of browser.files) {
    if (typeof contents === 'object' && 'copyOf' in contents) {
      assets.set(posix.join(decodeURIComponent(base), name), contents.copyOf);
    }
  }
  return assets;
}

/** Those that the options name, and then the application's. */
async function allRoutes(
  server: ServerPlan,
  base: string,
  renderer: Renderer,
): Promise<Omit<Discovery, 'errors'>> {
  const lines = server.routesFile ? readText(server.routesFile).split('\n') : [];
  const named = [server.appShell ?? '', ...lines].map((line) => line.trim()).filter(Boolean);
  const routes = new Map<string, Route>();
  for (const path of named) {
    const route = posix.join(base, posix.join('/', path)).replace(/(.)\/$/, '$1');
    routes.set(route, { route, renderMode: RenderMode.Prerender });
  }
  if (!server.discoversRoutes) return { routes: [...routes.values()], appShell: server.appShell };

  const found = await renderer.call('discover', undefined).catch((error: Error) => {
    throw new BuildError(`cannot list the application's routes: ${error.message}`);
  });
  if (found.errors.length > 0) throw new BuildError(found.errors.join('\n'));
  for (const route of found.routes) {
    if (!routes.has(route.route)) routes.set(route.route, route);
  }
  return { routes: [...routes.values()], appShell: server.appShell ?? found.appShell };
}

function staticRoutes(routes: Route[], { outputMode }: ServerPlan): Route[] {
  const isStatic = outputMode === 'static';
  // Where there is a server, it answers redirects itself.
  const plain = routes.filter((it) => !it.route.includes('*') && (isStatic || !it.redirectTo));
  const dynamic = plain.filter(({ renderMode }) => renderMode === RenderMode.Server);
  if (isStatic && dynamic.length > 0) {
    const names = dynamic.map(({ route }) => route).join(', ');
    throw new BuildError(`"outputMode" is "static", but these routes need a server: ${names}`);
  }
  return plain.filter(
    ({ renderMode = RenderMode.Prerender }) => renderMode === RenderMode.Prerender,
  );
}

async function renderAll(routes: Route[], renderers: Renderer[]): Promise<Map<Route, string>> {
  const [texts, failures] = [new Map<Route, string>(), new Array<string>()];
  const waiting = routes.values();
  const work = async (renderer: Renderer): Promise<void> => {
    await renderer.call('useRoutes', routes);
    for (const route of waiting) {
      try {
        const { redirectTo: location } = route;
        const result = location ? { location } : await renderer.call('render', route.route);
        texts.set(route, 'html' in result ? result.html : redirectPage(result.location));
      } catch (error) {
        failures.push(`cannot prerender ${route.route}: ${(error as Error).message}`);
      }
    }
  };
  await Promise.all(renderers.map(work)).catch((error: Error) => {
    throw new BuildError(`cannot load the application for prerendering: ${error.message}`);
  });
  if (failures.length > 0) throw new BuildError(failures.toSorted().join('\n'));
  return texts;
}

function redirectPage(location: string): string {
  const address = escaped(location);
  return `<!doctype html>
<html>
<head><meta charset="utf-8"><title>Redirecting</title><meta http-equiv="refresh" content="0; url=${address}"></head>
<body><pre>Redirecting to <a href="${address}">${address}</a></pre></body>
</html>
`;
}

/** `/fr/about` becomes `/about`. Joining to the root drops any `..` that would leave the site. */
function withoutBase(route: string, base: string): string {
  const folder = posix.join(base, '/');
  return posix.join('/', `${route}/`.startsWith(folder) ? route.slice(folder.length) : route);
}

function fileOf(path: string, { usesFileNames }: ServerPlan): string {
  const file = usesFileNames && path !== '/' ? `${path}.html` : posix.join(path, 'index.html');
  return file.slice(1);
}
