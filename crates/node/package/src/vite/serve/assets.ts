/** The files that are served as they are: `assets`, and the bundles of `scripts`. */

import { existsSync, statSync } from 'node:fs';
import type { ServerResponse } from 'node:http';
import { posix } from 'node:path';
import { unescape } from 'node:querystring';
import sirv from 'sirv';
import type { Connect, Plugin, ViteDevServer } from 'vite';
import { takes, type AssetRule } from '../../plan/assets.js';
import { joinedScripts } from '../../steps/scripts.js';
import type { Session } from '../session.js';
import type { Plan } from '../../plan/plan.js';

/** The source of the asset that is served under `name`. A later pattern wins. */
function findAsset(all: AssetRule[], name: string): string | undefined {
  const sources = all.flatMap((pattern) => {
    const inner = posix.relative(`/${pattern.output}`, `/${name}`);
    return takes(pattern, inner) ? [posix.join(pattern.input, inner)] : [];
  });
  return sources.findLast((source) => existsSync(source) && statSync(source).isFile());
}

function assetsMiddleware({ config }: ViteDevServer, plan: Plan): Connect.NextHandleFunction {
  const sheets = plan.styles.filter(({ inject }) => !inject);
  const setHeaders = (response: ServerResponse): ServerResponse =>
    Object.entries(config.server.headers ?? {}).reduce(
      (it, [name, value = '']) => it.setHeader(name, value),
      response,
    );
  return (request, response, next) => {
    const [path = '', query = ''] = (request.url ?? '').split('?');
    if (!path.startsWith(config.base) || /(^|&)import(&|$)/.test(query)) return next();
    const name = unescape(path.slice(config.base.length));
    const script = plan.scripts.find((bundle) => name === `${bundle.name}.js`);
    if (script) {
      setHeaders(response).setHeader('Content-Type', 'text/javascript; charset=utf-8');
      return response.end(joinedScripts(script));
    }
    const sheet = sheets.find((bundle) => name === `${bundle.name}.css`);
    if (sheet) request.url = encodeURI(posix.join(config.base, '@fs', `${sheet.files[0]}?direct`));
    const source = sheet || name === '' ? undefined : findAsset(plan.assets, name);
    if (!source) return next();
    request.url = `/${encodeURI(posix.basename(source))}`;
    return sirv(posix.dirname(source), { dev: true, etag: true, dotfiles: true, setHeaders })(
      request,
      response,
      next,
    );
  };
}

export function assetsPlugin(session: () => Session): Plugin {
  return {
    name: 'ngcast:assets',
    applyToEnvironment: ({ config }) =>
      config.consumer === 'client' && session().plan.task === 'serve',
    configureServer(server) {
      const { plan } = session();
      if (plan.task === 'serve') server.middlewares.use(assetsMiddleware(server, plan));
    },
    hotUpdate({ file }) {
      const { plan } = session();
      const isAsset = plan.assets.some((pattern) =>
        takes(pattern, posix.relative(pattern.input, file)),
      );
      if (isAsset || plan.scripts.some(({ files }) => files.includes(file))) {
        this.environment.hot.send({ type: 'full-reload' });
      }
    },
  };
}
