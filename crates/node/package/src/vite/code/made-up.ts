/** Modules that no file stands behind, such as `/@ngcast/polyfills`. */

import type { Plugin } from 'vite';
import type { Session } from '../session.js';

/** Whatever the task, the id of the module `name` ends in it. */
export function idFilter(name: string): { id: RegExp } {
  return { id: new RegExp(`${name}$`) };
}

/** Vitest makes a file's URL of each id, which on Windows needs a drive. So there it lies in the workspace. */
export function resolvesTo(name: string, session: () => Session): Plugin['resolveId'] {
  const handler = (): string => {
    const { task, root } = session().plan;
    return task === 'test' ? root + name : name;
  };
  return { filter: idFilter(name), order: 'pre', handler };
}
