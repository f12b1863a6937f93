/** `externalDependencies`: imports that stay as they are written, for the browser's import map or for Node. */

import type { Plugin } from 'vite';
import { isExternal } from '../../pattern.js';
import type { Session } from '../session.js';

export function externalsPlugin(session: () => Session): Plugin {
  const matches = (id: string): boolean => isExternal(session().plan.externals, id);
  return {
    name: 'ngcast:externals',
    enforce: 'pre',
    applyToEnvironment() {
      const { task, externals } = session().plan;
      return task !== 'test' && externals.length > 0;
    },
    resolveId: (id) => (matches(id) ? { id, external: true } : undefined),
    // The development server loads each import ahead of the browser, and gives it an address of its own.
    load: (id) => (matches(id) ? '' : undefined),
    transform: {
      filter: { code: '/@id/' },
      order: 'post',
      handler(code) {
        const prefix = `${this.environment.config.base}@id/`;
        const restored = (whole: string, quote: string, url: string): string =>
          url.startsWith(prefix) && matches(url.slice(prefix.length))
            ? `${quote}${url.slice(prefix.length)}${quote}`.padEnd(whole.length)
            : whole;
        return {
          code: code.replace(/(["'])(\/(?:[^"'\s]*\/)?@id\/[^"'\s]+)\1/g, restored),
          map: null,
        };
      },
    },
  };
}
