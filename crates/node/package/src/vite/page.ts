/** Serves the application's page, and makes it the entry of a build. */

import type { Connect, Plugin, ResolvedConfig, ViteDevServer } from 'vite';
import { PAGE_INPUT } from './entries.js';
import { builtPage, clientRendered, pageSource, servedPage, withNonce } from './page-tags.js';
import type { Session } from './session.js';
import type { Workspace } from './workspace.js';

/** Runs after Vite's own fallback, which knows only of a page in the root. */
function pageMiddleware(server: ViteDevServer, workspace: Workspace): Connect.NextHandleFunction {
  return (request, response, next) => {
    const path = request.url?.split('?')[0];
    if (path !== '/' && path !== `/${PAGE_INPUT}`) return next();
    const send = async (): Promise<void> => {
      const html = await server.transformIndexHtml(
        `/${PAGE_INPUT}`,
        await pageSource(workspace, server.config),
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
        const { workspace } = session();
        return withNonce(bundle ? builtPage(html, workspace, config, bundle) : servedPage(html, workspace, config));
      },
    },
  };
  return [source, pageNamePlugin(session)];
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
