/** A build fails on any error, before it writes anything. TypeScript works while Vite bundles. */

import type { Plugin, Rolldown } from 'vite';
import { describe, isError, throwErrors } from '../../errors.js';
import type { Diagnostic } from '../../native.js';
import type { Session } from '../session.js';

export function checkPlugin(session: () => Session): Plugin {
  /** Shared by the client's and the server's build. */
  let checked: Promise<void> | undefined;
  const check = (context: Rolldown.PluginContext): Promise<void> => {
    const report = (diagnostics: Diagnostic[]): void => {
      const warnings = diagnostics.filter((found) => !isError(found));
      if (warnings.length > 0) context.environment.logger.warn(`\n${describe(warnings)}\n`);
      throwErrors(diagnostics);
    };
    const stop = async (): Promise<void> =>
      context.meta.watchMode ? undefined : session().close();
    return (checked ??= session().check().finally(stop).then(report));
  };
  return {
    name: 'ngcast:build',
    applyToEnvironment: () => session().plan.task === 'build',
    async buildStart() {
      const { project, handed } = session();
      if (this.meta.watchMode) project.watchedFiles().forEach((file) => this.addWatchFile(file));
      // What another plugin makes of the sources is what counts, and that has yet to come.
      if (handed.isExpected) return;
      // With errors at hand there is nothing to bundle. Otherwise `buildEnd` takes the result.
      if (project.diagnostics().some(isError)) await check(this);
      else check(this).catch(() => {});
    },
    async buildEnd(error) {
      if (!error) await check(this);
    },
    watchChange(file) {
      checked = undefined;
      session().media.files.clear();
      session().update([file]);
    },
  };
}
