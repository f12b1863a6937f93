/** What `@angular/ssr` and a server's bundle offer to a build tool. */

import type { IncomingMessage, ServerResponse } from 'node:http';
import { Readable } from 'node:stream';
import { pipeline } from 'node:stream/promises';

/** Angular's `RenderMode`. */
export const RenderMode = { Server: 0, Client: 1, Prerender: 2 } as const;

export interface Route {
  /** With the base href, and with `*` for a parameter. */
  route: string;
  renderMode?: number;
  redirectTo?: string;
  headers?: Record<string, string>;
}

export interface AppManifest {
  routes?: Route[];
}

export interface ApplicationModule {
  ɵdestroyAngularServerApp(): void;
  ɵgetOrCreateAngularServerApp(options: { allowStaticRouteRender: boolean }): {
    handle(request: Request): Promise<Response | null>;
  };
  ɵextractRoutesAndCreateRouteTree(options: {
    url: URL;
    invokeGetPrerenderParams: boolean;
    includePrerenderFallbackRoutes: boolean;
    signal: AbortSignal;
  }): Promise<{ routeTree: { toObject(): Route[] }; appShellRoute?: string; errors: string[] }>;
}

export interface ServerModule {
  reqHandler?: unknown;
  AngularAppEngine?: { ɵallowStaticRouteRender: boolean; ɵdisableAllowedHostsCheck: boolean };
}

type Next = (error?: unknown) => void;
export type Middleware = (
  request: IncomingMessage,
  response: ServerResponse,
  next: Next,
) => unknown;
type WebHandler = (request: Request) => Promise<Response | null> | Response | null;

/** Angular gives up on a page after as long. */
export const RENDER_TIMEOUT = 30_000;

/** The handler that server.ts exports, if `createNodeRequestHandler` or its web kin has marked it. */
export function middlewareOf({ reqHandler }: ServerModule): Middleware | undefined {
  if (typeof reqHandler !== 'function') return undefined;
  if ('__ng_node_request_handler__' in reqHandler) return reqHandler as unknown as Middleware;
  if ('__ng_request_handler__' in reqHandler) return fromWeb(reqHandler as unknown as WebHandler);
  return undefined;
}

/** Vite has checked the request's host, and the list in angular.json is that of production. */
export function trustViteHosts({ AngularAppEngine }: ServerModule): void {
  if (AngularAppEngine) AngularAppEngine.ɵdisableAllowedHostsCheck = true;
}

export function fromWeb(handler: WebHandler): Middleware {
  return async (request, response, next) => {
    const answer = await handler(webRequest(request));
    if (!answer) return next();
    response.statusCode = answer.status;
    for (const [name, value] of answer.headers) response.appendHeader(name, value);
    if (!answer.body) return response.end();
    return pipeline(answer.body, response);
  };
}

function webRequest(request: IncomingMessage): Request {
  const { method = 'GET', url = '/', socket } = request;
  const headers = new Headers();
  for (const [name, values = []] of Object.entries(request.headers)) {
    // HTTP/2 has headers such as `:path`.
    if (name.startsWith(':')) continue;
    for (const value of [values].flat()) headers.append(name, value);
  }
  const host = request.headers.host ?? request.headers[':authority'];
  const body = method === 'GET' || method === 'HEAD' ? undefined : Readable.toWeb(request);
  const address = `${'encrypted' in socket ? 'https' : 'http'}://${String(host)}${url}`;
  return new Request(address, { method, headers, body, duplex: 'half' } as RequestInit);
}
