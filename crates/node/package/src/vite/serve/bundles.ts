/** Serves what a build writes under a fixed name: the global bundles, `polyfills.js` and `main.js`. */

import { posix } from 'node:path';
import type { Connect, ViteDevServer } from 'vite';
import { isWithin } from '../../files.js';
import type { GlobalBundle } from '../../plan/globals.js';
import type { Plan } from '../../plan/plan.js';
import { joinedScripts } from '../../steps/scripts.js';
import { joinSheets, withInlineMap, type Sheet } from '../../styles/finish.js';
import { POLYFILLS, imports } from '../code/polyfills.js';
import { located } from '../styles/errors.js';
import { siteName } from './assets.js';
import { OVERLAY } from './overlay.js';

/** The address of a file's module, without the base. */
export function moduleUrl({ root }: Plan, path: string): string {
  return isWithin(root, path) ? `/${posix.relative(root, path)}` : posix.join('/@fs', path);
}

/** The CSS of a bundle of `styles`. Vite keeps that of each sheet until an input changes. */
export async function globalSheet(
  server: ViteDevServer,
  plan: Plan,
  { name, files }: GlobalBundle,
): Promise<string> {
  const compile = async (path: string): Promise<Sheet> => {
    try {
      const url = `${moduleUrl(plan, path)}?direct`;
      const result = await server.environments.client.transformRequest(url);
      const map = result?.map && plan.sourceMaps.styles ? JSON.stringify(result.map) : undefined;
      return { path, css: result?.code ?? '', map };
    } catch (error) {
      throw located(error, plan.root, { id: path, path });
    }
  };
  const sheets = await Promise.all(files.map(compile));
  const [only, another] = sheets;
  return withInlineMap(only && !another ? only : await joinSheets(name, sheets, plan));
}

/** A back end's own page names these, as it does those of a build. */
function script(name: string, plan: Plan, base: string): string | undefined {
  const bundle = plan.scripts.find((it) => name === `${it.name}.js`);
  if (bundle) return joinedScripts(bundle);
  const modules = (...urls: string[]): string => imports(urls.map((it) => posix.join(base, it)));
  if (name === 'polyfills.js') return modules(POLYFILLS);
  return name === 'main.js' ? modules(OVERLAY, moduleUrl(plan, plan.entry)) : undefined;
}

export function bundlesMiddleware(
  server: ViteDevServer,
  plan: Plan,
  onFailure: (sheet: GlobalBundle, error: unknown) => void,
): Connect.NextHandleFunction {
  const { base } = server.config;
  return (request, response, next) => {
    const send = (type: string, text: string): void => {
      const headers = { 'Content-Type': `${type}; charset=utf-8`, 'Cache-Control': 'no-cache' };
      response.writeHead(200, headers).end(text);
    };
    const name = siteName(request, base);
    const code = script(name, plan, base);
    if (code !== undefined) return send('text/javascript', code);
    const sheet = plan.styles.find((bundle) => name === `${bundle.name}.css`);
    if (!sheet) return next();
    const fail = (error: unknown): void => {
      onFailure(sheet, error);
      response.writeHead(500).end();
    };
    globalSheet(server, plan, sheet).then((css) => send('text/css', css), fail);
  };
}
