/** The options of the `serve` target. */

import type { Plan } from './plan.js';

export interface ServeOptions {
  buildTarget?: string;
  proxyConfig?: string;
  host?: string;
  port?: number;
  allowedHosts?: string[] | boolean;
  /** What the older builder has for `allowedHosts: true`. */
  disableHostCheck?: boolean;
  ssl?: boolean;
  sslKey?: string;
  sslCert?: string;
  servePath?: string;
  open?: boolean;
  define?: Record<string, string>;
  hmr?: boolean;
  liveReload?: boolean;
  watch?: boolean;
  poll?: number;
  prebundle?: boolean | { exclude: string[] };
  headers?: Record<string, string>;
  inspect?: boolean | string;
  verbose?: boolean;
}

/** The official builder's options that are refused by name. */
export const REFUSED: string[] = [];

/** The environment's `PORT` wins, as it does under `ng serve`. */
export function servedPort({ serve }: Plan): number {
  const port = Number.parseInt(process.env['PORT'] ?? '');
  return Number.isNaN(port) ? (serve.port ?? 4200) : port;
}

/** The path below which the application is served: `/`, or one such as `/shop`. */
export function servedBase({ baseHref = '/', serve: { servePath = baseHref } }: Plan): string {
  const { pathname } = new URL(servePath, 'http://localhost');
  return pathname.replace(/(.)\/+$/, '$1');
}

/** Whether templates and styles are replaced while the page runs. That needs development mode. */
export function replacesInPlace({ serve, optimization }: Plan): boolean {
  return serve.hmr !== false && !optimization.scripts;
}

/** Where a debugger can reach the code that renders on the server: `9229` or `localhost:9229`. */
export function inspectorAddress(plan: Plan): { host?: string; port?: number } | undefined {
  const text = String(plan.serve.inspect ?? false);
  if (text === 'false' || !plan.server) return undefined;
  if (text === 'true' || text === '') return {};
  const [host, port] = /^\d+$/.test(text) ? [undefined, text] : text.split(':');
  return { host, port: port ? Number(port) : undefined };
}
