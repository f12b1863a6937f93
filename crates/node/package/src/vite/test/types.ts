/** Checks the types of the specs that a run has, and of what they import, while the run goes on. */

import { describe, isError } from '../../errors.js';
import { TYPESCRIPT_FILE, absolute } from '../../files.js';
import type { Diagnostic } from '../../native.js';
import { setupFiles } from '../../plan/specs.js';
import { startTicker } from '../../ticker.js';
import type { Session } from '../session.js';

/** The hooks of a Vitest reporter. */
export interface TypeReporter {
  onTestRunStart(specifications: { moduleId: string; project: { vite: unknown } }[]): void;
  onTestRunEnd(): Promise<void>;
}

/** `vite` is the server of the session's project. An error fails the run, after its summary. */
export function typeReporter(
  session: Session,
  vite: unknown,
  logger: Pick<Console, 'log' | 'warn' | 'error'>,
): TypeReporter {
  const { name, build, test } = session.plan;
  const { progress = build.progress ?? true, quiet = !process.env['CI'] } = test ?? {};
  let checked: Promise<Checked> | undefined;
  return {
    onTestRunStart(specifications) {
      const own = specifications.filter(({ project }) => project.vite === vite);
      const specs = own.map(({ moduleId }) => absolute(moduleId));
      checked = specs.length > 0 ? check(session, specs) : undefined;
      checked?.catch(() => {});
    },
    async onTestRunEnd() {
      if (!checked) return;
      const log = (text: string): void => logger.log(text);
      const stopTicker = progress ? startTicker(`Checking the types of ${name}`, log) : undefined;
      const { faults, sources } = await checked.finally(stopTicker);
      if (!quiet) log(`Compiled and checked ${sources} sources of ${name}.`);
      const [errors, warnings] = [faults.filter(isError), faults.filter((it) => !isError(it))];
      if (warnings.length > 0) logger.warn(`${describe(warnings)}\n`);
      if (errors.length === 0) return;
      const count = errors.length === 1 ? 'an error' : `${errors.length} errors`;
      logger.error(`${describe(errors)}\n\nThe run fails: ${name} has ${count}.\n`);
      process.exitCode = 1;
    },
  };
}

interface Checked {
  faults: Diagnostic[];
  /** How many the run has. */
  sources: number;
}

/** A spec that is left out of the run may be broken without failing it, as under `ng test`. */
async function check(session: Session, specs: string[]): Promise<Checked> {
  const { project, plan } = session;
  for (const spec of specs) if (TYPESCRIPT_FILE.test(spec)) project.addRoot(spec);
  const faults = await session.check();
  const isSource = (file: string): boolean => project.contains(file);
  const reached = session.reachedFrom([...specs, ...setupFiles(plan), ...plan.polyfills]);
  const sources = reached.filter(isSource).length;
  if (faults.length === 0) return { faults, sources };
  const filesOf = (module: string): string[] => [module, ...project.resources(module)];
  const all = new Set(project.watchedFiles().filter(isSource).flatMap(filesOf));
  const used = new Set(reached.flatMap(filesOf));
  return { faults: faults.filter(({ file }) => used.has(file) || !all.has(file)), sources };
}
