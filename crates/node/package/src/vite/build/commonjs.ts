/** Warns of CommonJS packages in an optimized build, since nothing unused can be dropped from them. */

import { posix } from 'node:path';
import type { Plugin } from 'vite';
import type { Session } from '../session.js';

/** Angular itself needs these. */
const EXPECTED = ['@angular/common/locales', 'zone.js', 'xhr2', 'express', 'beasties'];

export function commonJsPlugin(session: () => Session): Plugin {
  const allowed = (): string[] => session().plan.build.allowedCommonJsDependencies ?? [];
  return {
    name: 'ngcast:commonjs',
    applyToEnvironment: ({ name }) =>
      name === 'client' && session().plan.optimization.scripts && !allowed().includes('*'),
    buildEnd(error) {
      if (error) return;
      const names = [...EXPECTED, ...allowed()];
      const isCommonJs = (id: string): boolean => this.getModuleInfo(id)?.inputFormat === 'cjs';
      const warnings = new Map<string, string>();
      for (const id of [...this.getModuleIds()].toSorted()) {
        const [, folder, name] = /^(.*\/node_modules\/((?:@[^/]+\/)?[^/]+))\//.exec(id) ?? [];
        if (!folder || !name || warnings.has(name) || !isCommonJs(id)) continue;
        // An allowed path into a package, such as `dayjs/plugin/utc`, stands for the package.
        if (names.some((it) => `${it}/`.startsWith(`${name}/`))) continue;
        const { importers = [], dynamicImporters = [] } = this.getModuleInfo(id) ?? {};
        const user = [...importers, ...dynamicImporters]
          .toSorted()
          .find((it) => !it.startsWith(`${folder}/`) && !isCommonJs(it));
        if (!user) continue;
        const shown = posix.relative(session().plan.root, user);
        const text = `${shown} imports ${name}, which is CommonJS and is bundled whole`;
        warnings.set(name, `${text}; "allowedCommonJsDependencies" accepts that`);
      }
      for (const warning of warnings.values()) this.environment.logger.warn(warning);
    },
  };
}
