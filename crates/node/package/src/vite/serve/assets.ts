/** Serves `assets` as they are. */

import { realpathSync, statSync } from 'node:fs';
import type { IncomingMessage } from 'node:http';
import { join, posix } from 'node:path';
import { unescape } from 'node:querystring';
import sirv from 'sirv';
import type { Connect, Plugin } from 'vite';
import { withoutQuery } from '../../files.js';
import { takes, type AssetRule } from '../../plan/assets.js';
import type { Session } from '../session.js';

/** The name that a request has in the built site, such as `icons/a.svg`. */
export function siteName({ url = '' }: IncomingMessage, base: string): string {
  const path = withoutQuery(url);
  return unescape(path.slice(`${path}/`.startsWith(base) ? base.length : 1));
}

function isFile(path: string): boolean {
  try {
    return statSync(path).isFile();
  } catch {
    return false;
  }
}

/** The source of the asset that is served under `name`. A later rule wins. */
function findAsset(rules: AssetRule[], name: string): string | undefined {
  for (const rule of rules.toReversed()) {
    const inner = posix.relative(`/${rule.output}`, `/${name}`);
    const source = posix.join(rule.input, inner);
    if (!isFile(source) || !takes(rule, inner)) continue;
    const real = realpathSync.native(source);
    const asked = join(realpathSync.native(rule.input), inner);
    // Where the disk ignores letter case, `DRAFTS/a.txt` would get past an `ignore` of `drafts`.
    const isLinked = real.toLowerCase() !== asked.toLowerCase();
    if (isLinked ? rule.followSymlinks : real === asked) return source;
  }
  return undefined;
}

/** As on most servers, `help` may stand for `help.html`, and `help/` for `help/index.html`. */
function assetsMiddleware(rules: AssetRule[], base: string): Connect.NextHandleFunction {
  return (request, response, next) => {
    const name = siteName(request, base);
    if (name === '' || /[?&]import(&|$)/.test(request.url ?? '')) return next();
    const source = name.endsWith('/')
      ? findAsset(rules, `${name}index.html`)
      : (findAsset(rules, name) ?? findAsset(rules, `${name}.html`));
    if (source) {
      request.url = `/${encodeURI(posix.basename(source))}`;
      const send = sirv(posix.dirname(source), { dev: true, etag: true, dotfiles: true });
      return send(request, response, next);
    }
    if (!findAsset(rules, `${name}/index.html`)) return next();
    const { pathname, search } = new URL(request.url ?? '', 'http://localhost');
    response.writeHead(301, { Location: `${pathname}/${search}` }).end();
  };
}

export function assetsPlugin(session: () => Session): Plugin {
  return {
    name: 'ngcast:assets',
    // Whatever answers, the response has the headers.
    enforce: 'pre',
    configureServer({ config, middlewares }) {
      middlewares.use((_request, response, next) => {
        for (const [name, value = ''] of Object.entries(config.server.headers ?? {})) {
          response.setHeader(name, value);
        }
        next();
      });
      middlewares.use(assetsMiddleware(session().plan.assets, config.base));
    },
  };
}
