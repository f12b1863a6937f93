/** The options of rendering on a server. */

import type { BuildOptions } from './options.js';
import type { Place } from './plan.js';

export interface ServerPlan {
  /** The module that bootstraps the application on a server. */
  application: string;
  /** The server's own module. */
  entry: string | undefined;
  allowedHosts: string[];
}

/** There is none unless something asks for rendering: `server` alone does not. */
export function serverPlan({ path }: Place, build: BuildOptions): ServerPlan | undefined {
  const { server, ssr, prerender, appShell, outputMode, security } = build;
  if (!server || !(ssr || prerender || appShell || outputMode)) return undefined;
  return {
    application: path(server),
    entry: typeof ssr === 'object' && ssr.entry ? path(ssr.entry) : undefined,
    allowedHosts: security?.allowedHosts ?? [],
  };
}

export function serverEntries(server: ServerPlan | undefined): string[] {
  return [server?.application, server?.entry].filter((entry) => entry !== undefined);
}
