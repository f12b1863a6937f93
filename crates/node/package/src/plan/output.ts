/** Where a build is written and how its files are named. */

import { existsSync, realpathSync } from 'node:fs';
import { basename, dirname, isAbsolute } from 'node:path';
import { BuildError } from '../errors.js';
import { absolute, isWithin } from '../files.js';
import type { Place, Plan } from './plan.js';
import type { Request } from './request.js';
import { serverEntries } from './server.js';

export interface OutputPlan {
  base: string;
  browser: string;
  server: string;
  /** From `browser`. */
  media: string;
  /** Whether the folders are emptied first. */
  clean: boolean;
  hashesBundles: boolean;
  hashesMedia: boolean;
  namedChunks: boolean;
  extractLicenses: boolean;
  statsJson: boolean;
}

/** The builders from before `application`, which write straight into `outputPath`. */
export const BROWSER_BUILDER = /(^|[:-])browser(-esbuild)?$/;

export function outputPlan({ path, name, task }: Place, request: Request): OutputPlan {
  const { build, builder, folders } = request;
  const { outputPath = `dist/${name}`, outputHashing = 'none' } = build;
  const older = BROWSER_BUILDER.test(builder) && {
    browser: '',
    media: build.resourcesOutputPath ?? (builder.endsWith('esbuild') ? 'media' : ''),
  };
  const paths: Exclude<typeof outputPath, string> =
    typeof outputPath === 'string' ? { base: outputPath, ...older } : outputPath;
  const { base, browser = 'browser', server = 'server', media = 'media' } = paths;
  const hashes = (kind: string): boolean =>
    task === 'build' && ['all', kind].includes(outputHashing);
  return {
    base: path(folders?.browser ?? base),
    browser: folders?.browser ? path(folders.browser) : path(base, browser),
    server: folders?.server ? path(folders.server) : path(base, server),
    media,
    clean: build.deleteOutputPath ?? true,
    hashesBundles: hashes('bundles'),
    hashesMedia: hashes('media'),
    namedChunks: build.namedChunks ?? false,
    extractLicenses: build.extractLicenses ?? true,
    statsJson: build.statsJson ?? false,
  };
}

/** The path with every link followed, also if its end does not exist yet. */
export function realPath(path: string): string {
  if (existsSync(path)) return absolute(realpathSync.native(path));
  return dirname(path) === path ? path : absolute(realPath(dirname(path)), basename(path));
}

/** The folders that a build fills. */
export function siteFolders({ output, server }: Plan): string[] {
  return server?.isDeployed ? [output.browser, output.server] : [output.browser];
}

/** Refuses what the options alone give away. What the code imports is known only once it is bundled. */
export function refuseOutputOverInputs(plan: Plan): void {
  const { output } = plan;
  if (plan.server?.isDeployed && isWithin(realPath(output.browser), realPath(output.server))) {
    throw new BuildError(
      `"outputPath" puts the server's code in ${output.server}, where browsers could fetch it`,
    );
  }
  const inputs = [
    [plan.root, plan.projectRoot, plan.sourceRoot, plan.tsconfig, plan.workerTsconfig],
    [plan.entry, plan.page?.input, plan.serviceWorker, ...serverEntries(plan.server)],
    plan.polyfills.filter(isAbsolute),
    plan.fileReplacements.flatMap((pair) => [pair.replace, pair.with]),
    [...plan.styles, ...plan.scripts].flatMap(({ files }) => files),
    plan.assets.map(({ input }) => input),
    plan.styleIncludePaths,
    plan.path('node_modules'),
  ];
  const named = inputs.flat().filter((input) => input !== undefined);
  refuseHolding([output.base, ...siteFolders(plan)], named);
}

/** Throws if an input lies in one of the folders, or is reached through a link that does. */
export function refuseHolding(folders: string[], inputs: Iterable<string>): void {
  const places = folders.flatMap((folder) => [folder, realPath(folder)]);
  for (const input of inputs) {
    const real = realPath(input);
    const holder = places.find((folder) => isWithin(folder, input) || isWithin(folder, real));
    if (holder) {
      throw new BuildError(
        `"outputPath" leads to ${holder}, which holds the application's sources: ${input}`,
      );
    }
  }
}
