/** Each option of angular.json is honoured, is harmless to leave out, or is named in a warning or an error. */

import { BuildError } from '../errors.js';
import type { Plan } from './plan.js';
import type { Request } from './request.js';
import { BUILD_OPTIONS_OF_TESTS, vitestOptions } from './test.js';

function words(text: string): string[] {
  return text.trim().split(/\s+/);
}

const KNOWN = {
  build: words(`
    assets baseHref browser budgets conditions crossOrigin define deleteOutputPath deployUrl externalDependencies
    extractLicenses fileReplacements index inlineStyleLanguage loader localize main optimization outputHashing
    outputMode outputPath poll polyfills preserveSymlinks resourcesOutputPath scripts security server sourceMap ssr
    stylePreprocessorOptions styles tsConfig watch

    appShell prerender serviceWorker statsJson subresourceIntegrity`),
  serve: words(`
    allowedHosts buildTarget define disableHostCheck headers hmr host inspect liveReload open poll port prebundle
    proxyConfig servePath ssl sslCert sslKey watch`),
  test: [
    ...BUILD_OPTIONS_OF_TESTS,
    ...words('buildTarget exclude include providersFile setupFiles tsConfig'),
  ],
};

/** They steer logging or one builder's own tools, or matter only beside an option that is named itself. */
const HARMLESS = words(`
  allowedCommonJsDependencies aot buildOptimizer clearScreen commonChunk forceEsbuild i18nDuplicateTranslation
  i18nMissingTranslation namedChunks ngswConfigPath progress quiet runner splitting vendorChunk verbose
  webWorkerTsConfig`);

function unknownOptions(target: keyof typeof KNOWN, options: object = {}): string[] {
  const isSet = (value: unknown): boolean =>
    Array.isArray(value) ? value.length > 0 : Boolean(value);
  return Object.entries(options).flatMap(([name, value]) =>
    isSet(value) && !KNOWN[target].includes(name) && !HARMLESS.includes(name) ? [name] : [],
  );
}

/** Throws if the application would lack what an option asks for. */
export function refuseUnsupported({ build }: Request): void {
  const names = unknownOptions('build', build);
  if (names.length === 0) return;
  const off = names.map((name) => `${name}: undefined`).join(', ');
  throw new BuildError(
    `ngcast does not support ${names.join(', ')} as angular.json sets it; to go without, pass ngcast({ build: { ${off} } })`,
  );
}

/** What Angular's own tool would do and Vite will not. */
export function differences(plan: Plan): string[] {
  const { build, serve, test, task } = plan;
  const ignored = {
    build: [],
    serve: [...unknownOptions('serve', serve), ...(build.serviceWorker ? ['serviceWorker'] : [])],
    // Vitest does all that Angular's own Vitest builder does, but not all that Karma does.
    test: vitestOptions(plan) ? [] : unknownOptions('test', test),
  }[task];
  return ignored.length > 0 ? [`ngcast ignores ${ignored.join(', ')} in angular.json`] : [];
}
