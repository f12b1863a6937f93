/** The module of polyfills. */

import type { Plugin } from 'vite';
import { LOCALIZE, withLocale } from './locales.js';
import { idFilter, resolvesTo } from './made-up.js';
import type { Session } from '../session.js';
import type { Plan } from '../../plan/plan.js';

export const POLYFILLS = '/@ngcast/polyfills';

export function imports(specifiers: string[]): string {
  return specifiers.map((specifier) => `import ${JSON.stringify(specifier)};\n`).join('');
}

/** What defines `$localize`, if the workspace has it. */
export function installedLocalize(plan: Plan): string[] {
  return plan.packageFile(LOCALIZE) ? [LOCALIZE] : [];
}

/** The polyfills, then the data and the name of the locale. */
export function polyfillsModule(plan: Plan, polyfills = plan.polyfills): string {
  const [specifiers, naming] = withLocale(plan, polyfills);
  return imports(specifiers) + naming;
}

export function polyfillsPlugin(session: () => Session): Plugin {
  return {
    name: 'ngcast:polyfills',
    enforce: 'pre',
    resolveId: resolvesTo(POLYFILLS, session),
    load: { filter: idFilter(POLYFILLS), handler: () => polyfillsModule(session().plan) },
  };
}
