/** The options of rendering on a server, ahead of time or for each request. */

import { BuildError } from '../errors.js';
import type { BuildOptions } from './options.js';
import type { Place } from './plan.js';

export interface ServerPlan {
  /** The module that bootstraps the application on a server. */
  application: string;
  /** The server's own module. */
  entry: string | undefined;
  /** Without one, the entry renders by itself, as with `CommonEngine`, and each locale has its own. */
  outputMode: 'static' | 'server' | undefined;
  platform: 'node' | 'neutral';
  allowedHosts: string[];
  /** Whether the server's bundle is written. If not, it only prerenders. */
  isDeployed: boolean;
  /** If not, the server is there for the app shell alone. */
  rendersRoutes: boolean;
  /** Whether the build asks the application for its routes. */
  discoversRoutes: boolean;
  /** A file with a further route to prerender on each line. */
  routesFile: string | undefined;
  /** Whether `/about` is prerendered as `about.html`, in place of `about/index.html`. */
  usesFileNames: boolean;
  /** The route that `appShell` names. With `outputMode` the application names it. */
  appShell: string | undefined;
  warnings: string[];
}

/** There is none unless something asks for rendering: `server` alone does not. */
export function serverPlan(place: Place, build: BuildOptions): ServerPlan | undefined {
  const { server, ssr, appShell, outputMode, security } = build;
  const { entry, experimentalPlatform, platform = experimentalPlatform } = parts(ssr);
  const { routesFile, discoverRoutes = true, format } = parts(build.prerender);
  if (outputMode === 'server' && !(server && entry)) {
    throw new BuildError('"outputMode": "server" needs the options "server" and "ssr.entry"');
  }
  const rendersRoutes = Boolean(outputMode ? server : ssr || build.prerender);
  if (!rendersRoutes && !appShell) return undefined;
  if (!server || build.index === false) {
    throw new BuildError('"ssr", "prerender" and "appShell" need the options "server" and "index"');
  }
  if (place.task !== 'test' && !place.packageFile('@angular/ssr')) {
    throw new BuildError('rendering on a server needs @angular/ssr; run `ng add @angular/ssr`');
  }

  const isDeployed = outputMode ? outputMode === 'server' : Boolean(ssr);
  const warnings: string[] = [];
  if (outputMode && build.prerender !== undefined && !format) {
    warnings.push(
      'Beside "outputMode" the server routes say what is prerendered, not "prerender".',
    );
  }
  if (format === 'file' && isDeployed) {
    warnings.push('A server looks for "route/index.html", so "prerender.format" is left out.');
  }
  return {
    application: place.path(server),
    entry: entry ? place.path(entry) : undefined,
    outputMode,
    platform: platform === 'neutral' ? 'neutral' : 'node',
    allowedHosts: security?.allowedHosts ?? [],
    isDeployed,
    rendersRoutes,
    discoversRoutes: Boolean(outputMode || (build.prerender && discoverRoutes)),
    routesFile: routesFile && !outputMode ? place.path(routesFile) : undefined,
    usesFileNames: format === 'file' && !isDeployed,
    appShell: appShell ? 'shell' : undefined,
    warnings,
  };
}

function parts<Parts extends object>(option: Parts | boolean | undefined): Partial<Parts> {
  return typeof option === 'object' ? option : {};
}

export function serverEntries(server: ServerPlan | undefined): string[] {
  return [server?.application, server?.entry].filter((entry) => entry !== undefined);
}
