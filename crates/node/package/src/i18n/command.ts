/** `ngcast extract-i18n`: extraction for a workspace that is built with Vite and not with `ng`. */

import '../deep-stacks.js';
import { posix } from 'node:path';
import { parseArgs } from 'node:util';
import { createLogger } from 'vite';
import { trueFolder } from '../files.js';
import { extractionPlan, type ExtractOptions } from '../plan/extraction.js';
import { configured, referredTarget, requestOf } from '../plan/targets.js';
import { chooseProject } from '../plan/workspace.js';
import { cleanFailure } from '../vite/build/failure.js';
import { extract } from '../vite/extraction.js';

const HELP = `Write the messages of an application as a translation file

Usage: ngcast extract-i18n [OPTIONS]

Options, which take the place of those of the project's "extract-i18n" target:
      --project <NAME>        The project. By default the only application
  -c, --configuration <NAME>  The configurations of the build, separated by commas
      --format <FORMAT>       xlf (the default), xlf2, xmb, json, arb or legacy-migrate
      --output-path <FOLDER>  By default the workspace's folder
      --out-file <NAME>       By default "messages", with the format's extension
  -h, --help                  Print help`;

const TEXT = { type: 'string' } as const;
const FLAGS = {
  project: TEXT,
  configuration: { ...TEXT, short: 'c' },
  format: TEXT,
  'output-path': TEXT,
  'out-file': TEXT,
  help: { type: 'boolean', short: 'h' },
} as const;

/** Gives the exit code. */
export async function extractCommand(args: string[]): Promise<number> {
  try {
    await run(args);
    return 0;
  } catch (error) {
    console.error(cleanFailure(error).message);
    return 1;
  }
}

async function run(args: string[]): Promise<void> {
  const { values: flags } = parseArgs({ args, options: FLAGS });
  if (flags.help) return console.log(HELP);
  const project = chooseProject(trueFolder('.'), { project: flags.project });
  const written: ExtractOptions = configured(project.targets['extract-i18n'] ?? {});
  const [build, configuration] = referredTarget(project, written.buildTarget);
  const request = requestOf({ ...project, targets: { build } }, 'build', undefined, {
    configuration: flags.configuration ?? configuration,
  });
  const plan = extractionPlan(request, {
    ...written,
    format: flags.format ?? written.format,
    outputPath: flags['output-path'] ?? written.outputPath,
    outFile: flags['out-file'] ?? written.outFile,
  });
  const count = await extract(plan, createLogger());
  const messages = count === 1 ? 'message' : 'messages';
  console.log(`Wrote ${count} ${messages} to ${posix.relative(plan.build.root, plan.file)}.`);
}
