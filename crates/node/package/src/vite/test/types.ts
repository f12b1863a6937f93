/** Checks the types of the specs that a run has, and of what they import, while the run goes on. */

import { describe, isError } from '../../errors.js';
import { TYPESCRIPT_FILE, absolute } from '../../files.js';
import type { Diagnostic } from '../../native.js';
import { setupFiles } from '../../plan/specs.js';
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
  logger: Pick<Console, 'warn' | 'error'>,
): TypeReporter {
  let checked: Promise<Diagnostic[]> | undefined;
  return {
    onTestRunStart(specifications) {
      const own = specifications.filter(({ project }) => project.vite === vite);
      const specs = own.map(({ moduleId }) => absolute(moduleId));
      checked = specs.length > 0 ? faultsOf(session, specs) : undefined;
      checked?.catch(() => {});
    },
    async onTestRunEnd() {
      const faults = (await checked) ?? [];
      const [errors, warnings] = [faults.filter(isError), faults.filter((it) => !isError(it))];
      if (warnings.length > 0) logger.warn(`${describe(warnings)}\n`);
      if (errors.length === 0) return;
      const count = errors.length === 1 ? 'an error' : `${errors.length} errors`;
      logger.error(`${describe(errors)}\n\nThe run fails: ${session.plan.name} has ${count}.\n`);
      process.exitCode = 1;
    },
  };
}

/** A spec that is left out of the run may be broken without failing it, as under `ng test`. */
async function faultsOf(session: Session, specs: string[]): Promise<Diagnostic[]> {
  const { project, plan } = session;
  for (const spec of specs) if (TYPESCRIPT_FILE.test(spec)) project.addRoot(spec);
  const faults = await session.check();
  if (faults.length === 0) return [];
  const sources = session.reachedFrom([...specs, ...setupFiles(plan), ...plan.polyfills]);
  const modules = project.watchedFiles().filter((file) => project.contains(file));
  const filesOf = (module: string): string[] => [module, ...project.resources(module)];
  const [all, used] = [new Set(modules.flatMap(filesOf)), new Set(sources.flatMap(filesOf))];
  return faults.filter(({ file }) => used.has(file) || !all.has(file));
}
