/** `ngcast package`. */

import { existsSync, statSync } from 'node:fs';
import { posix } from 'node:path';
import { parseArgs } from 'node:util';
import { BuildError } from '../errors.js';
import { absolute } from '../files.js';
import { realPath } from '../plan/output.js';
import { placeOf } from '../plan/plan.js';
import { exportsPlan } from './exports.js';
import { ngPackageIn, ngPackagePlan } from './ng-package.js';
import { readManifest, type LibraryPlan } from './plan.js';
import { packageOnce, packageOnEachChange, type Log } from './run.js';

const HELP = `Build a library's package, in place of ng-packagr

Usage: ngcast package [OPTIONS]

Options:
  -p, --project <PATH>     The ng-package.json, or the library's folder [default: .]
  -c, --config <TSCONFIG>  The tsconfig
  -w, --watch              Stay running, and rebuild what each change affects
      --poll <MS>          Look for changes this often, where the system does not report them
  -h, --help               Print help`;

const OPTIONS = {
  project: { type: 'string', short: 'p', default: '.' },
  config: { type: 'string', short: 'c' },
  watch: { type: 'boolean', short: 'w' },
  poll: { type: 'string' },
  help: { type: 'boolean', short: 'h' },
} as const;

const LOG: Log = { info: console.log, warn: console.error, error: console.error };

/** Gives the exit code: 1 if the library has errors, and 2 if the call or the configuration has. */
export async function packageCommand(args: string[]): Promise<number> {
  try {
    const { values } = parseArgs({ args, options: OPTIONS });
    if (values.help) {
      console.log(HELP);
      return 0;
    }
    const poll = values.poll === undefined ? undefined : Number(values.poll);
    if (poll !== undefined && !(poll > 0)) throw new BuildError('--poll takes milliseconds');
    const makePlan = (): LibraryPlan =>
      planOf(absolute(values.project), values.config && absolute(values.config));
    if (!values.watch) return (await packageOnce(makePlan(), LOG)).success ? 0 : 1;
    for await (const { success } of packageOnEachChange(makePlan, LOG, { poll })) {
      console.log(`${success ? '' : 'The last package is kept. '}Watching for changes`);
    }
    return 0;
  } catch (error) {
    console.error(`error: ${(error as Error).message}`);
    return 2;
  }
}

function planOf(project: string, tsconfig: string | undefined): LibraryPlan {
  if (!existsSync(project)) throw new BuildError(`cannot find ${project}`);
  const isFolder = statSync(project).isDirectory();
  if (!isFolder && posix.basename(project) !== 'package.json') {
    return ngPackagePlan(project, tsconfig);
  }
  const folder = isFolder ? project : posix.dirname(project);
  const ngPackage = ngPackageIn(folder);
  if (ngPackage) return ngPackagePlan(ngPackage, tsconfig);
  if (!existsSync(`${folder}/package.json`)) {
    throw new BuildError(`${folder} has no ng-package.json or package.json; name one with -p`);
  }
  // As the builder would with no options, in a workspace that is the current folder.
  const name = readManifest(folder).name.replace(/^@/, '');
  const place = placeOf({ task: 'build', name, root: '.', project: { root: realPath(folder) } });
  return exportsPlan(place, { tsConfig: tsconfig });
}
