/** The server's build of an application that renders there too. */

import type { EnvironmentOptions, Plugin } from 'vite';
import { TYPESCRIPT_FILE } from '../../files.js';
import { serverEntries } from '../../plan/server.js';
import { SERVER_PAGES } from '../../steps/server.js';
import { imports, installedLocalize, polyfillsModule } from '../code/polyfills.js';
import type { Session } from '../session.js';
import type { Plan } from '../../plan/plan.js';

const SERVER_POLYFILLS = '/@ngcast/polyfills.server';
const MANIFEST = '/@ngcast/manifest';

export function serverEnvironment(plan: Plan): EnvironmentOptions {
  const [application, server] = serverEntries(plan.server);
  const { conditions } = plan.build;
  // As an entry of their own the polyfills run before any chunk that the other two share.
  const input = {
    'polyfills.server': SERVER_POLYFILLS,
    'main.server': application ?? '',
    ...(server && { server }),
  };
  return {
    define: { ngServerMode: 'true' },
    resolve: { noExternal: true, conditions: conditions && ['node', ...conditions] },
    build: {
      outDir: plan.output.server,
      rolldownOptions: {
        input,
        external: [`./${SERVER_PAGES}`],
        makeAbsoluteExternalsRelative: false,
        output: { entryFileNames: '[name].mjs', chunkFileNames: '[name]-[hash].mjs' },
      },
    },
  };
}

function serverPolyfills(plan: Plan): string {
  return polyfillsModule(plan, [
    ...(plan.usesZone ? ['zone.js/node'] : []),
    ...installedLocalize(plan),
    '@angular/platform-server/init',
  ]);
}

/** What `AngularAppEngine` expects the build to have told it. Nothing is prerendered, so it renders such routes too. */
function manifestModule(plan: Plan): string {
  if (!plan.packageFile('@angular/ssr')) return '';
  const { baseHref = '/', server } = plan;
  return `import { ɵgetOrCreateAngularServerApp, ɵsetAngularAppEngineManifest, ɵsetAngularAppManifest } from '@angular/ssr';
import assets from './${SERVER_PAGES}';
ɵsetAngularAppManifest({
  bootstrap: async () => (await import(${JSON.stringify(server?.application)})).default,
  baseHref: ${JSON.stringify(baseHref)},
  locale: ${JSON.stringify(plan.sourceLocale)},
  assets,
});
const getApp = (options) => ɵgetOrCreateAngularServerApp({ ...options, allowStaticRouteRender: true });
ɵsetAngularAppEngineManifest({
  basePath: ${JSON.stringify(baseHref.replace(/(.)\/$/, '$1'))},
  allowedHosts: ${JSON.stringify(server?.allowedHosts)},
  supportedLocales: ${JSON.stringify({ [plan.sourceLocale ?? 'en-US']: '' })},
  entryPoints: { '': async () => ({ ɵgetOrCreateAngularServerApp: getApp }) },
});
`;
}

export function serverPlugin(session: () => Session): Plugin {
  const filter = { id: new RegExp(`^(${SERVER_POLYFILLS}|${MANIFEST})$`) };
  return {
    name: 'ngcast:server',
    applyToEnvironment: ({ config }) =>
      config.consumer === 'server' && session().plan.task === 'build',
    resolveId: { filter, order: 'pre', handler: (id) => id },
    load: {
      filter,
      handler: (id) =>
        id === MANIFEST ? manifestModule(session().plan) : serverPolyfills(session().plan),
    },
    transform: {
      filter: { id: TYPESCRIPT_FILE },
      handler(code, id) {
        const { server } = session().plan;
        if (!serverEntries(server).includes(id)) return undefined;
        const prelude = imports([SERVER_POLYFILLS, ...(id === server?.entry ? [MANIFEST] : [])]);
        // On the first line, which holds an import, it moves no code that a source map would have to follow.
        return { code: prelude.replaceAll('\n', '') + code, map: null };
      },
    },
  };
}
