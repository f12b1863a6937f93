/** Serves the application's page. */

import type { Connect, Plugin, ViteDevServer } from 'vite';
import { pageSource, servedPage } from './page-tags.js';
import type { Session } from '../session.js';
import type { Plan } from '../../plan/plan.js';

/** A path from the root, where no file need exist. */
const PAGE_INPUT = 'index.html';

/** Runs after Vite's own fallback, which knows only of a page in the root. */
function pageMiddleware(server: ViteDevServer, plan: Plan): Connect.NextHandleFunction {
  return (request, response, next) => {
    const path = request.url?.split('?')[0];
    if (path !== '/' && path !== `/${PAGE_INPUT}`) return next();
    const send = async (): Promise<void> => {
      const html = await server.transformIndexHtml(
        `/${PAGE_INPUT}`,
        await pageSource(plan, server.config),
        request.originalUrl,
      );
      const headers = { 'Content-Type': 'text/html; charset=utf-8', 'Cache-Control': 'no-cache' };
      response.writeHead(200, { ...headers, ...server.config.server.headers }).end(html);
    };
    send().catch(next);
  };
}

export function pagePlugin(session: () => Session): Plugin {
  return {
    name: 'ngcast:page',
    enforce: 'pre',
    apply: 'serve',
    configureServer(server) {
      const { plan } = session();
      return plan.task === 'serve'
        ? () => void server.middlewares.use(pageMiddleware(server, plan))
        : undefined;
    },
    hotUpdate({ file }) {
      if (file === session().plan.page?.input) this.environment.hot.send({ type: 'full-reload' });
    },
    transformIndexHtml: {
      order: 'post',
      handler: (html, { server }) => server && servedPage(html, session().plan, server.config),
    },
  };
}
