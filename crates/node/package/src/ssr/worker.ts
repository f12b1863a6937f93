/** Runs a server's bundle in a thread of its own, since it patches the globals that it finds. */

import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { pathToFileURL } from 'node:url';
import { parentPort, workerData } from 'node:worker_threads';
import { lookup } from 'mrmime';
import type { ServerPlan } from '../plan/server.js';
import { APPLICATION, APP_MANIFEST, SERVER } from './names.js';
import { RENDER_TIMEOUT, middlewareOf } from './runtime.js';
import type { AppManifest, ApplicationModule, Route, ServerModule } from './runtime.js';

export interface Setup {
  /** Holds the server's bundle. */
  folder: string;
  server: ServerPlan;
  /** The file of each asset, by the path of its address. */
  assets: Map<string, string>;
}

export interface Discovery {
  routes: Route[];
  appShell: string | undefined;
  errors: string[];
}

export type Rendering = { html: string } | { location: string };

export type Call = { [Name in keyof Calls]: [Name, Parameters<Calls[Name]>[0]] }[keyof Calls];
export type Calls = typeof calls;

const { folder, server, assets } = workerData as Setup;
const load = (name: string): Promise<unknown> => import(pathToFileURL(`${folder}/${name}`).href);
const origin = (await startServer()) ?? new URL('http://ng-localhost/');
serveAssets();
const application = (await load(APPLICATION)) as ApplicationModule;

const calls = {
  async discover(_nothing: undefined): Promise<Discovery> {
    const { routeTree, appShellRoute, errors } = await application.ɵextractRoutesAndCreateRouteTree(
      {
        url: origin,
        invokeGetPrerenderParams: server.outputMode !== undefined,
        includePrerenderFallbackRoutes: server.outputMode === 'server',
        signal: AbortSignal.timeout(RENDER_TIMEOUT),
      },
    );
    return { routes: routeTree.toObject(), appShell: appShellRoute, errors };
  },

  async useRoutes(routes: Route[]): Promise<void> {
    ((await load(APP_MANIFEST)) as { default: AppManifest }).default.routes = routes;
  },

  async render(route: string): Promise<Rendering> {
    const app = application.ɵgetOrCreateAngularServerApp({ allowStaticRouteRender: true });
    const signal = AbortSignal.timeout(RENDER_TIMEOUT);
    const response = await app.handle(new Request(new URL(route, origin), { signal }));
    if (!response) throw new Error('the router did not reach it');
    const location = response.headers.get('Location');
    return location ? { location } : { html: await response.text() };
  },
};

parentPort?.on('message', ([name, argument]: Call) => {
  (calls[name] as (given: unknown) => Promise<unknown>)(argument).then(
    (value) => parentPort?.postMessage({ value }),
    (error: unknown) => parentPort?.postMessage({ failure: (error as Error)?.message ?? error }),
  );
});

/** A page may ask server.ts for its data, so that listens on this machine while pages render. */
async function startServer(): Promise<URL | undefined> {
  if (!server.outputMode || !server.entry) return undefined;
  const handle = middlewareOf((await load(SERVER)) as ServerModule);
  if (!handle) return undefined;
  const listener = createServer(async (request, response) => {
    const refuse = (error: unknown): void => {
      if (error) console.error(error);
      response.statusCode = error ? 500 : 404;
      response.end();
    };
    try {
      await handle(request, response, refuse);
    } catch (error) {
      refuse(error);
    }
  });
  await once(listener.listen(0, 'localhost'), 'listening');
  return new URL(`http://localhost:${(listener.address() as AddressInfo).port}/`);
}

/** The assets are not written yet, so `fetch` reads them from their sources. */
function serveAssets(): void {
  const original = globalThis.fetch;
  globalThis.fetch = async (input, options) => {
    const url = new URL(input instanceof Request ? input.url : input, origin);
    const file = url.host === origin.host && assets.get(decodeURIComponent(url.pathname));
    if (!file) return original(input, options);
    const headers = { 'Content-Type': lookup(file) ?? 'application/octet-stream' };
    return new Response(readFileSync(file), { headers });
  };
}
