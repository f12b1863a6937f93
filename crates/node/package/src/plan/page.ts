/** `index`, and the options that shape the page. */

import { posix } from 'node:path';
import { BuildError } from '../errors.js';
import type { BuildOptions } from './options.js';
import type { Place } from './plan.js';
import type { ServerPlan } from './server.js';

export interface PagePlan {
  input: string;
  /** Its name in the browser's folder. */
  output: string;
  /** Whether the chunks that the entry imports get `modulepreload` links. */
  preloadInitial: boolean;
  crossOrigin: 'anonymous' | 'use-credentials' | undefined;
  subresourceIntegrity: boolean;
  autoCsp: { unsafeEval: boolean } | undefined;
}

export function pagePlan(
  place: Place,
  build: BuildOptions,
  server: ServerPlan | undefined,
): PagePlan | undefined {
  const { index = `${place.sourceRoot}/index.html`, subresourceIntegrity = false } = build;
  if (index === false) return undefined;
  const written = typeof index === 'string' ? { input: index, output: place.path(index) } : index;
  const name = posix.basename(written.output || 'index.html');
  const crossOrigin = build.crossOrigin === 'none' ? undefined : build.crossOrigin;
  const csp = build.security?.autoCsp;
  if (csp && server) {
    throw new BuildError('"security.autoCsp" cannot guard pages that are rendered on a server');
  }
  return {
    input: place.path(written.input),
    // The plain name is for a page that has been rendered.
    output: server?.rendersRoutes && name === 'index.html' ? 'index.csr.html' : name,
    preloadInitial: written.preloadInitial ?? !build.serviceWorker,
    // A browser checks the integrity of CORS requests only.
    crossOrigin: crossOrigin ?? (subresourceIntegrity ? 'anonymous' : undefined),
    subresourceIntegrity,
    autoCsp: csp ? { unsafeEval: csp !== true && Boolean(csp.unsafeEval) } : undefined,
  };
}
