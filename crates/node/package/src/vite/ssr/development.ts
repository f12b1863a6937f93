/** The development server renders each page on request, through server.ts if there is one. */

import { isAbsolute } from 'node:path';
import { escapePath } from 'tinyglobby';
import type { Plugin } from 'vite';
import type { Plan } from '../../plan/plan.js';
import { serverEntries, type ServerPlan } from '../../plan/server.js';
import { appManifest, engineManifest } from '../../ssr/manifests.js';
import * as names from '../../ssr/names.js';
import { withLocale } from '../code/locales.js';
import { preBundling } from '../code/pre-bundling.js';
import type { Session } from '../session.js';
import { serverEnvironment, serverPolyfills } from './bundle.js';
import { RenderingThread } from './thread.js';

/** Where each component asks for its hot update as it loads. A server's is always up to date. */
const HOT_UPDATE = /\/@ng\/component\?/;
const NO_UPDATE = '\0ngcast-no-update';

const MANIFEST = new RegExp(`/(${names.APP_MANIFEST}|${names.ENGINE_MANIFEST})$`);

function renderingServer({ task, server }: Plan): ServerPlan | undefined {
  return task === 'serve' && server?.rendersRoutes ? server : undefined;
}

export function developmentRenderingPlugin(session: () => Session): Plugin {
  const threads = new WeakMap<object, RenderingThread>();
  return {
    name: 'ngcast:development-rendering',
    enforce: 'pre',
    apply: 'serve',
    applyToEnvironment: ({ name }) => name === 'ssr' && Boolean(renderingServer(session().plan)),
    config() {
      const { plan } = session();
      const server = renderingServer(plan);
      if (!server) return undefined;
      const { define, resolve } = serverEnvironment(plan, server);
      const [polyfills] = withLocale(plan, serverPolyfills(plan));
      const optimizeDeps = {
        ...preBundling(session()),
        noDiscovery: false,
        entries: serverEntries(server).map(escapePath),
        include: ['@angular/ssr', ...polyfills.filter((name) => !isAbsolute(name))],
        exclude: plan.externals,
      };
      return { environments: { ssr: { define, resolve, optimizeDeps } } };
    },
    resolveId: {
      filter: { id: [HOT_UPDATE, MANIFEST, new RegExp(`^\\./${names.APPLICATION}$`)] },
      handler: (id) => (HOT_UPDATE.test(id) ? NO_UPDATE : names.MODULES + id.split('/').at(-1)),
    },
    load: {
      filter: { id: [MANIFEST, new RegExp(`^${NO_UPDATE}$`)] },
      handler(id) {
        if (id === NO_UPDATE) return '';
        const { plan } = session();
        const { locale } = plan;
        const baseHref = this.environment.config.base;
        return id.endsWith(names.APP_MANIFEST)
          ? appManifest({ baseHref, locale }, names.DEVELOPMENT_PAGES)
          : engineManifest(plan, [{ locale, subPath: '' }], baseHref);
      },
    },
    // Vite has marked the edited modules as stale, and the next request loads them anew.
    hotUpdate: () => [],
    configureServer(vite) {
      const { plan } = session();
      if (!renderingServer(plan)) return undefined;
      const thread = new RenderingThread(vite, plan);
      threads.set(vite.environments.ssr, thread);
      return () => void vite.middlewares.use(thread.middleware);
    },
    closeBundle() {
      return threads.get(this.environment)?.close();
    },
  };
}
