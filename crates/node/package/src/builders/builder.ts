/** What the builders share: a request from the builder's context, and how they report. */

import {
  createBuilder,
  targetFromTargetString,
  type BuilderContext,
  type BuilderOutput,
} from '@angular-devkit/architect';
import { BuildError } from '../errors.js';
import type { BuildOptions } from '../plan/options.js';
import type { ProjectFacts, Request, Task } from '../plan/request.js';
import { cleanFailure } from '../vite/build/failure.js';

export type { BuilderContext, BuilderOutput };

/** A builder that gives a result for each run. Whatever it throws is logged without a stack. */
export function defineBuilder<Options extends object>(
  run: (options: Options, context: BuilderContext) => AsyncIterable<BuilderOutput>,
): unknown {
  return createBuilder(async function* (options: Options, context: BuilderContext) {
    try {
      yield* run(await withoutFilledLists(written(options), context), context);
    } catch (error) {
      context.logger.error(cleanFailure(error).message);
      yield { success: false };
    }
  });
}

/** Architect lists the options that were not given too, which would hide others in a spread. */
function written<Options extends object>(options: Options): Options {
  return JSON.parse(JSON.stringify(options)) as Options;
}

/**
 * `ng` and Nx give every builder but Angular's own an empty list for one that is not set. Those
 * differ: no `polyfills` of a test target means the build's, and no `conditions` the usual ones.
 */
async function withoutFilledLists<Options extends object>(
  options: Options,
  context: BuilderContext,
): Promise<Options> {
  const ofTarget = context.target ? await context.getTargetOptions(context.target) : {};
  const isFilled = ([name, value]: [string, unknown]): boolean =>
    Array.isArray(value) && value.length === 0 && ofTarget[name] === undefined;
  return Object.fromEntries(Object.entries(options).filter((it) => !isFilled(it))) as Options;
}

/** The request of a builder whose own options are those of the build. */
export async function requestFor(
  context: BuilderContext,
  task: Task,
  build: BuildOptions,
  name = context.target?.project,
): Promise<Request> {
  if (!name) throw new BuildError('this builder runs only as the target of a project');
  const project = (await context.getProjectMetadata(name)) as ProjectFacts;
  const builder = context.builder.builderName;
  return { task, root: context.workspaceRoot, name, project, definitions: [], builder, build };
}

/** The request of a builder that has a `buildTarget`, such as `shop:build:development` or `::staging`. */
export async function requestForTarget(
  context: BuilderContext,
  task: Task,
  buildTarget: string,
): Promise<Request> {
  const target = targetFromTargetString(buildTarget, context.target?.project, 'build');
  const build = written((await context.getTargetOptions(target)) as BuildOptions);
  const request = await requestFor(context, task, build, target.project);
  return { ...request, builder: await context.getBuilderNameForTarget(target) };
}
