/** Answers with the application's page where nothing else has answered, since that may be a route. */

import type { IncomingMessage } from 'node:http';
import { posix } from 'node:path';
import { lookup } from 'mrmime';
import type { Connect, Plugin, ViteDevServer } from 'vite';
import { withoutQuery } from '../../files.js';
import type { Plan } from '../../plan/plan.js';
import type { Session } from '../session.js';
import { pageSource, servedPage } from './page-tags.js';

/** `/orders/3` and `/users/ada.lovelace` may be routes. `/logo.svg` is a file, and it is missing. */
export function isRoute({ method, url = '', headers }: IncomingMessage): boolean {
  if (method !== 'GET' && method !== 'HEAD') return false;
  const extension = posix.extname(withoutQuery(url));
  const type = extension === '.ico' ? 'image/x-icon' : lookup(extension);
  if (type !== undefined && type !== 'text/html') return false;
  return /text\/html|(text|\*)\/\*/.test(headers.accept ?? '*/*');
}

/** The page as the browser gets it, after every plugin has seen it. */
export async function developmentPage(
  server: ViteDevServer,
  plan: Plan,
  originalUrl?: string,
): Promise<string> {
  const source = await pageSource(plan, server.config);
  return server.transformIndexHtml('/index.html', source, originalUrl);
}

function pageMiddleware(server: ViteDevServer, plan: Plan): Connect.NextHandleFunction {
  return (request, response, next) => {
    const isIndex = ['/', '/index.html'].includes(withoutQuery(request.url ?? ''));
    if (!isIndex && !isRoute(request)) return next();
    const headers = { 'Content-Type': 'text/html; charset=utf-8', 'Cache-Control': 'no-cache' };
    developmentPage(server, plan, request.originalUrl).then(
      (html) => response.writeHead(200, { ...headers, ...server.config.server.headers }).end(html),
      next,
    );
  };
}

export function pagePlugin(session: () => Session): Plugin {
  return {
    name: 'ngcast:page',
    apply: 'serve',
    configureServer: {
      // A plugin that renders pages on the server gets the request first.
      order: 'post',
      handler(server) {
        const { plan } = session();
        if (plan.task !== 'serve') return undefined;
        return () => void server.middlewares.use(pageMiddleware(server, plan));
      },
    },
    transformIndexHtml: {
      order: 'post',
      handler(html, { server }) {
        const { plan } = session();
        return server && plan.task === 'serve' ? servedPage(html, plan, server.config) : html;
      },
    },
  };
}
