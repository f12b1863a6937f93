/** The application's page, with the tags that Angular's own build would add. */

import { posix } from 'node:path';
import type { Connect, Plugin, ResolvedConfig, ViteDevServer } from 'vite';
import { scriptBundles } from './assets.js';
import { PAGE_INPUT, POLYFILLS, globalEntries } from './entries.js';
import { OVERLAY } from './overlay.js';
import type { Session } from './session.js';
import { readText, type Workspace } from './workspace.js';

/** Stands where the tags go that Vite must not bundle with the entry, until their files have names. */
const EARLY_SCRIPTS = '<ngcast-scripts></ngcast-scripts>';

function escaped(text: string): string {
  return text.replaceAll('&', '&amp;').replaceAll('"', '&quot;');
}

function url({ root, task }: Workspace, path: string): string {
  const inner = posix.relative(root, path);
  if (task === 'build') return encodeURI(inner.startsWith('../') ? inner : `/${inner}`);
  return encodeURI(inner.startsWith('../') ? posix.join('/@fs', path) : `/${inner}`);
}

/** What the page itself links is an asset or lies on another server, and stays as it is written. */
function unbundled(html: string): string {
  const tags = /<!--[^]*?-->|<script\b[^]*?<\/script|<(?:link|img)\s/gi;
  return html.replace(tags, (tag) => tag.replace(/^<\w+/, '$& vite-ignore'));
}

function pageSource(workspace: Workspace, config: ResolvedConfig): string {
  let html = workspace.index
    ? unbundled(readText(workspace.index.input))
    : '<!doctype html>\n<html><head></head></html>';
  const base =
    workspace.build.baseHref ?? (/^\/./.test(config.base) && !workspace.build.deployUrl ? config.base : undefined);
  if (!/<\/head\s*>/i.test(html)) throw new Error(`${workspace.index?.input} has no </head> to put the scripts before`);
  if (base !== undefined) {
    html = html
      .replace(/<base\s[^>]*>/i, '')
      .replace(/<head(\s[^>]*)?>/i, (head) => `${head}<base href="${escaped(base)}">`);
  }
  const sheets = globalEntries(workspace, 'styles').filter(({ inject }) => inject);
  const tags = [
    ...sheets.map(({ path }) => `<link rel="stylesheet" href="${escaped(url(workspace, path))}">`),
    EARLY_SCRIPTS,
    `<script type="module" src="${escaped(url(workspace, workspace.entry))}"></script>`,
  ];
  return html.replace(/<\/head\s*>/i, (end) => `${tags.join('\n')}\n${end}`);
}

/** Deferred scripts and modules run in the order of their tags: polyfills, global scripts, then the entry. */
function earlyScripts(workspace: Workspace, base: string, modules: string[]): string {
  const classic = scriptBundles(workspace).filter(({ inject }) => inject);
  return [
    ...modules.map((name) => `<script type="module" src="${escaped(base + name)}"></script>`),
    ...classic.map(({ name }) => `<script defer src="${escaped(base + name)}"></script>`),
  ].join('\n');
}

/** Runs after Vite's own fallback, which knows only of a page in the root. */
function pageMiddleware(server: ViteDevServer, workspace: Workspace): Connect.NextHandleFunction {
  return (request, response, next) => {
    const path = request.url?.split('?')[0];
    if (path !== '/' && path !== `/${PAGE_INPUT}`) return next();
    const send = async (): Promise<void> => {
      const html = await server.transformIndexHtml(
        `/${PAGE_INPUT}`,
        pageSource(workspace, server.config),
        request.originalUrl,
      );
      const headers = { 'Content-Type': 'text/html; charset=utf-8', 'Cache-Control': 'no-cache' };
      response.writeHead(200, { ...headers, ...server.config.server.headers }).end(html);
    };
    send().catch(next);
  };
}

export function pagePlugins(session: () => Session): Plugin[] {
  let config: ResolvedConfig;
  const filter = { id: new RegExp(`/${PAGE_INPUT}$`) };
  const isPage = (id: string): boolean => id === session().workspace.path(PAGE_INPUT);
  const source: Plugin = {
    name: 'ngcast:page',
    enforce: 'pre',
    configResolved(resolved) {
      config = resolved;
    },
    configureServer(server) {
      const { workspace } = session();
      return workspace.task === 'serve'
        ? () => void server.middlewares.use(pageMiddleware(server, workspace))
        : undefined;
    },
    resolveId: { filter, handler: (id) => (isPage(id) ? id : undefined) },
    load: { filter, handler: (id) => (isPage(id) ? pageSource(session().workspace, config) : undefined) },
    hotUpdate({ file }) {
      if (file === session().workspace.index?.input) this.environment.hot.send({ type: 'full-reload' });
    },
    transformIndexHtml: {
      order: 'post',
      handler(html, { bundle }) {
        const chunks = Object.values(bundle ?? {}).filter((file) => file.type === 'chunk');
        const built = chunks
          .filter(({ facadeModuleId }) => facadeModuleId === POLYFILLS)
          .map(({ fileName }) => fileName);
        const modules = bundle ? built : [OVERLAY.slice(1), POLYFILLS.slice(1)];
        return (bundle ? html : clientRendered(html)).replace(EARLY_SCRIPTS, () =>
          earlyScripts(session().workspace, config.base, modules),
        );
      },
    },
  };
  return [source, pageNamePlugin(session)];
}

/** Tells an application that can hydrate that no server has rendered this page. */
export function clientRendered(html: string): string {
  return html.replace(/<body(?=[\s>])/i, '$& ngcm');
}

function pageNamePlugin(session: () => Session): Plugin {
  return {
    name: 'ngcast:page-name',
    enforce: 'post',
    generateBundle: {
      order: 'post',
      handler(_options, bundle) {
        const [page, { index, serverEntries }] = [bundle[PAGE_INPUT], session().workspace];
        if (page?.type !== 'asset') return;
        const html = (session().page = String(page.source));
        const isFallback = serverEntries.length > 0;
        const fileName = isFallback && index?.output === PAGE_INPUT ? 'index.csr.html' : index?.output;
        if (fileName === PAGE_INPUT) return;
        delete bundle[PAGE_INPUT];
        if (fileName) this.emitFile({ type: 'asset', fileName, source: isFallback ? clientRendered(html) : html });
      },
    },
  };
}
