/** `vite preview` serves a build that has a server or locales as it would be deployed. */

import { existsSync } from 'node:fs';
import { posix } from 'node:path';
import { pathToFileURL } from 'node:url';
import sirv from 'sirv';
import type { Connect, Plugin } from 'vite';
import { localizedBaseHref } from '../../plan/locale.js';
import type { Plan } from '../../plan/plan.js';
import { CLIENT_PAGE, SERVER } from '../../ssr/names.js';
import { middlewareOf, trustViteHosts, type ServerModule } from '../../ssr/runtime.js';
import type { Session } from '../session.js';

interface Mount {
  /** The path of its address, which ends in a slash. */
  base: string;
  folder: string;
}

export function previewPlugin(session: () => Session): Plugin {
  return {
    name: 'ngcast:preview',
    async configurePreviewServer({ middlewares, config }) {
      const { plan } = session();
      if (!plan.server && plan.i18n.locales.length === 0) return;
      const mounts = mountsOf(plan, config.base);
      const proxied = Object.keys(config.preview.proxy ?? {});
      const isProxied = (url = ''): boolean =>
        proxied.some((key) =>
          key.startsWith('^') ? new RegExp(key).test(url) : url.startsWith(key),
        );
      const server = await builtServer(plan);
      const handlers = server
        ? [serveFiles(mounts), server]
        : [
            serveFiles(mounts, plan.page?.output ?? 'index.html'),
            toFirstLocale(mounts, config.base),
          ];
      for (const handle of handlers) {
        middlewares.use((request, response, next) => {
          if (isProxied(request.url)) return next();
          for (const [name, value = ''] of Object.entries(config.preview.headers ?? {})) {
            response.setHeader(name, value);
          }
          handle(request, response, next);
        });
      }
    },
  };
}

function mountsOf({ i18n, output, baseHref }: Plan, base: string): Mount[] {
  if (i18n.locales.length === 0) return [{ base, folder: output.browser }];
  return i18n.locales.map((locale) => {
    const { pathname } = new URL(localizedBaseHref(baseHref, locale) ?? base, 'http://localhost');
    return { base: posix.join(pathname, '/'), folder: posix.join(output.browser, locale.subPath) };
  });
}

async function builtServer({
  server,
  output,
}: Plan): Promise<Connect.NextHandleFunction | undefined> {
  if (server?.outputMode !== 'server') return undefined;
  const module = (await import(pathToFileURL(`${output.server}/${SERVER}`).href)) as ServerModule;
  trustViteHosts(module);
  const handle = middlewareOf(module);
  return handle && ((...given) => void Promise.resolve(handle(...given)).catch(given[2]));
}

/** Without `clientPage` the pages are left to the server, which knows their headers. */
function serveFiles(mounts: Mount[], clientPage?: string): Connect.NextHandleFunction {
  const deepestFirst = mounts.toSorted((a, b) => b.base.length - a.base.length);
  return (request, response, next) => {
    const { url = '/' } = request;
    const mount = deepestFirst.find(({ base }) => url.replace(/\?.*|$/, '/').startsWith(base));
    if (!mount) return next();
    const fallbacks = clientPage ? [clientPage, CLIENT_PAGE] : [];
    const single = fallbacks.find((name) => existsSync(`${mount.folder}/${name}`)) ?? false;
    const extensions = clientPage ? ['html'] : [];
    request.url = `/${url.slice(mount.base.length - 1).replace(/^\//, '')}`;
    sirv(mount.folder, { dev: true, etag: true, single, extensions })(request, response, () => {
      request.url = url;
      next();
    });
  };
}

function toFirstLocale([first]: Mount[], base: string): Connect.NextHandleFunction {
  return (request, response, next) => {
    if (!first || first.base === request.url || ![base, '/'].includes(request.url ?? '')) {
      return next();
    }
    response.writeHead(302, { Location: first.base }).end();
  };
}
