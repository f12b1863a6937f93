/** A build fails on any error, before it writes anything. TypeScript works while Vite bundles. */

import type { Plugin } from 'vite';
import { describe, isError, throwErrors } from '../../errors.js';
import type { Diagnostic } from '../../native.js';
import type { Session } from '../session.js';

export function checkPlugin(session: () => Session): Plugin {
  /** Shared by the client's and the server's build. */
  let checked: Promise<void> | undefined;
  return {
    name: 'ngcast:build',
    applyToEnvironment: () => session().plan.task === 'build',
    async buildStart() {
      const { project } = session();
      if (this.meta.watchMode) project.watchedFiles().forEach((file) => this.addWatchFile(file));
      if (checked) return;
      const report = (diagnostics: Diagnostic[]): void => {
        const warnings = diagnostics.filter((found) => !isError(found));
        if (warnings.length > 0) this.environment.logger.warn(`\n${describe(warnings)}\n`);
        throwErrors(diagnostics);
      };
      const stop = async (): Promise<void> => (this.meta.watchMode ? undefined : session().close());
      checked = session().check().finally(stop).then(report);
      // With errors at hand there is nothing to bundle. Otherwise `buildEnd` takes the result.
      if (project.diagnostics().some(isError)) await checked;
      else checked.catch(() => {});
    },
    async buildEnd(error) {
      if (!error) await checked;
    },
    watchChange(file) {
      checked = undefined;
      session().media.files.clear();
      session().update(file);
    },
  };
}
