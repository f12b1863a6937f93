/** Shows the page to those of the user's plugins that change it. Vite does that only for an input. */

import type { Plugin } from 'vite';
import { writtenPage } from '../../steps/page.js';
import { hiddenFromVite } from '../page-as-written.js';
import type { Session } from '../session.js';

/** A path from the root, where no file need exist. */
export const PAGE_INPUT = 'ngcast-page.html';

export function ownPagePlugin(session: () => Session): Plugin {
  const filter = { id: new RegExp(`/${PAGE_INPUT}$`) };
  const changesPage = ({ name, transformIndexHtml }: Plugin): boolean =>
    transformIndexHtml !== undefined && !/^(vite|ngcast):/.test(name);
  return {
    name: 'ngcast:own-page',
    enforce: 'pre',
    apply: 'build',
    applyToEnvironment: (environment) =>
      environment.name === 'client' && environment.getTopLevelConfig().plugins.some(changesPage),
    options: (options) => ({
      ...options,
      input: { ...(options.input as object), page: session().plan.path(PAGE_INPUT) },
    }),
    resolveId: { filter, handler: (id) => id },
    load: { filter, handler: () => hiddenFromVite(writtenPage(session().plan)) },
  };
}
