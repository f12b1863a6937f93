/** `ngcast:library`, in place of `@angular/build:library` and of the builders that run ng-packagr. */

import { BuildError } from '../errors.js';
import { exportsPlan, type ExportsOptions } from '../library/exports.js';
import { ngPackageIn, ngPackagePlan } from '../library/ng-package.js';
import type { LibraryPlan } from '../library/plan.js';
import { packageOnce, packageOnEachChange } from '../library/run.js';
import { placeOf, type Place } from '../plan/plan.js';
import { defineBuilder, requestFor } from './builder.js';

interface LibraryOptions extends ExportsOptions {
  project?: string;
  watch?: boolean;
  poll?: number;
  progress?: boolean;
  clearScreen?: boolean;
}

export default defineBuilder<LibraryOptions>(async function* (options, context) {
  const { watch, poll, progress = true, clearScreen, ...rest } = options;
  const place = placeOf(await requestFor(context, 'build', {}));
  const { logger } = context;
  const log = {
    info: (text: string) => void (progress && logger.info(text)),
    warn: (text: string) => logger.warn(text),
    error: (text: string) => logger.error(text),
  };
  if (!watch) {
    yield { ...(await packageOnce(planOf(place, rest), log)) };
    return;
  }
  const stop = new AbortController();
  context.addTeardown(() => stop.abort());
  const onChange = clearScreen ? () => console.clear() : undefined;
  const watching = { poll, signal: stop.signal, onChange };
  for await (const result of packageOnEachChange(() => planOf(place, rest), log, watching)) {
    yield { ...result };
  }
});

function planOf(place: Place, { project, ...options }: LibraryOptions): LibraryPlan {
  const ngPackage = project ? place.path(project) : ngPackageIn(place.projectRoot);
  if (!ngPackage) return exportsPlan(place, options);
  const { tsConfig, compilationMode, declarationMap, preserveSymlinks, ...others } = options;
  // Architect gives an empty list or object for one that is not written.
  const [unused] = Object.entries(others).find(([, value]) => !isEmpty(value)) ?? [];
  if (unused) {
    throw new BuildError(`"${unused}" has no effect, since ${ngPackage} configures the library`);
  }
  const plan = ngPackagePlan(ngPackage, tsConfig && place.path(tsConfig));
  return { ...plan, compilationMode, declarationMap, preserveSymlinks };
}

function isEmpty(value: unknown): boolean {
  return value instanceof Object && Object.values(value).every(isEmpty);
}
