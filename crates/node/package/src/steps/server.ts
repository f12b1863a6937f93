/** Prerenders each site, and leaves its server's bundle ready to run. */

import type { Plan } from '../plan/plan.js';
import type { ServerPlan } from '../plan/server.js';
import {
  appManifest,
  criticalCss,
  engineManifest,
  lazyAssets,
  preloads,
  serverPage,
} from '../ssr/manifests.js';
import { APPLICATION, APP_MANIFEST, CLIENT_PAGE, ENGINE_MANIFEST } from '../ssr/names.js';
import { SERVER, SERVER_PAGE } from '../ssr/names.js';
import { prerender, type Page } from '../ssr/prerender.js';
import { textOf, type Bundle, type Output, type Site } from './output.js';

export async function renderOnServer(output: Output, plan: Plan): Promise<void> {
  const { server } = plan;
  if (!server) return;
  output.warnings.push(...server.warnings);
  const pages: Page[] = [];
  for (const site of output.sites) pages.push(...(await renderSite(site, plan, server)));

  const routes = pages.map(({ route: { route, headers } }) => [route, { headers }]);
  const list = JSON.stringify({ routes: Object.fromEntries(routes) }, undefined, 2);
  output.baseFiles.set('prerendered-routes.json', list);
  if (pages.length > 0) {
    output.notes.push(`Prerendered ${pages.length} static route${pages.length > 1 ? 's' : ''}.`);
  }
  if (server.outputMode === 'server') shareServer(output, plan);
  if (!server.isDeployed) output.sites.forEach((site) => (site.server = undefined));
}

async function renderSite(site: Site, plan: Plan, server: ServerPlan): Promise<Page[]> {
  const { browser, pages: written, baseHref = '/', locale } = site;
  const files = site.server?.files;
  if (!files || !written || !plan.page) return [];
  const page = serverPage(written.server, plan);
  files.set(SERVER_PAGE, page);
  const assets = new Map([[SERVER_PAGE, page]]).set(CLIENT_PAGE, written.client);
  const fields = { baseHref, locale, ...(await criticalCss(browser, plan, page, assets)) };
  const writeManifest = (routing: object): void => {
    files.set(APP_MANIFEST, appManifest({ ...fields, ...routing }, lazyAssets(assets, files)));
  };
  writeManifest({ entryPointToBrowserMapping: preloads(browser, plan) });
  if (!server.discoversRoutes && !server.routesFile && !server.appShell) return [];

  const alone = engineManifest(plan, [{ locale, subPath: '' }], baseHref);
  const bundle = new Map(files).set(ENGINE_MANIFEST, alone);
  const { routes, pages } = await prerender(plan, server, site, bundle);
  const placed = placePages(pages, server, plan.page.output);
  for (const [name, html] of placed) browser.files.set(name, html);
  if (server.outputMode === 'server') {
    for (const [name, html] of placed) assets.set(name, html);
    assets.set(CLIENT_PAGE, textOf(browser.files.get(plan.page.output)));
    // Each route now lists its own preloads.
    writeManifest({ routes });
  }
  return pages;
}

/** The app shell becomes the page that browsers get for a route that nothing has rendered. */
function placePages(pages: Page[], server: ServerPlan, clientPage: string): Map<string, string> {
  const routes = pages.filter(({ isAppShell }) => !isAppShell);
  const placed = new Map(routes.map(({ file, html }) => [file, html]));
  const shell = pages.find(({ isAppShell }) => isAppShell);
  if (!shell) return placed;
  // A static host falls back to index.html, not to index.csr.html.
  const isIndexFree = clientPage === CLIENT_PAGE && !placed.has('index.html');
  const name = isIndexFree && server.outputMode !== 'server' ? 'index.html' : clientPage;
  return placed.set(placed.has(name) ? shell.file : name, shell.html);
}

/** One server.mjs stands above the locales' folders, and loads the one that a request is for. */
function shareServer({ sites, serverFiles }: Output, plan: Plan): void {
  serverFiles.set(ENGINE_MANIFEST, engineManifest(plan, sites));
  // A locale without a folder has its files there already.
  const hasServer = sites.some(({ subPath }) => subPath === '');
  for (const [index, { subPath, server }] of sites.entries()) {
    if (!server || subPath === '') continue;
    const [ofServer, ofApplication] = [filesOf(server, SERVER), filesOf(server, APPLICATION)];
    for (const name of ofServer) {
      if (index === 0 && !hasServer) serverFiles.set(name, server.files.get(name) ?? '');
      if (!ofApplication.has(name)) server.files.delete(name);
    }
    server.chunks = server.chunks.filter(({ file }) => server.files.has(file));
  }
}

/** An entry with all that it may import, and their source maps. */
function filesOf({ files, chunks }: Bundle, entry: string): Set<string> {
  const byFile = new Map(chunks.map((chunk) => [chunk.file, chunk]));
  const found = new Set([entry]);
  for (const name of found) {
    const { imports = [], dynamicImports = [] } = byFile.get(name) ?? {};
    for (const next of [...imports, ...dynamicImports, `${name}.map`]) {
      if (files.has(next) && (byFile.has(next) || next.endsWith('.map'))) found.add(next);
    }
  }
  return found;
}
