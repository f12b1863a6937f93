/** The server's build of an application that renders there too. */

import type { EnvironmentOptions, Plugin } from 'vite';
import { imports, installedLocalize, polyfillsModule } from './entries.js';
import { TYPESCRIPT_FILE, readText } from './files.js';
import { editTags } from './html.js';
import { clientRendered, withNonce } from './page-tags.js';
import type { Session } from './session.js';
import type { Workspace } from './workspace.js';

const SERVER_POLYFILLS = '/@ngcast/polyfills.server';
const MANIFEST = '/@ngcast/manifest';

export function serverEnvironment(workspace: Workspace): EnvironmentOptions {
  const [application, server] = workspace.serverEntries;
  const { conditions } = workspace.build;
  // As an entry of their own the polyfills run before any chunk that the other two share.
  const input = { 'polyfills.server': SERVER_POLYFILLS, 'main.server': application ?? '', ...(server && { server }) };
  return {
    define: { ngServerMode: 'true' },
    resolve: { noExternal: true, conditions: conditions && ['node', ...conditions] },
    build: {
      outDir: workspace.output.server,
      rolldownOptions: {
        input,
        output: { entryFileNames: '[name].mjs', chunkFileNames: '[name]-[hash].mjs' },
      },
    },
  };
}

function serverPolyfills(workspace: Workspace): string {
  return polyfillsModule(workspace, [
    ...(workspace.usesZone ? ['zone.js/node'] : []),
    ...installedLocalize(workspace),
    '@angular/platform-server/init',
  ]);
}

/** The client's page, with the script that records events until the application has hydrated. */
function serverPage({ workspace, page }: Session): string {
  if (page === undefined) throw new Error('the server needs the built page: run `vite build`, which builds both sides');
  const contract = workspace.packageFile('@angular/core/event-dispatch-contract.min.js');
  const script = `<script type="text/javascript" id="ng-event-dispatch-contract">${contract && readText(contract)}</script>`;
  return withNonce(editTags(page, (tag, name) => (name === 'body' ? tag + script : tag)));
}

/** What `AngularAppEngine` expects the build to have told it. Nothing is prerendered, so it renders such routes too. */
function manifestModule(session: Session): string {
  const { workspace, page = '' } = session;
  if (!workspace.packageFile('@angular/ssr')) return '';
  const { baseHref = '/', security } = workspace.build;
  const asset = (html: string): string => `{ text: async () => ${JSON.stringify(html)} }`;
  return `import { ɵgetOrCreateAngularServerApp, ɵsetAngularAppEngineManifest, ɵsetAngularAppManifest } from '@angular/ssr';
ɵsetAngularAppManifest({
  bootstrap: async () => (await import(${JSON.stringify(workspace.serverEntries[0])})).default,
  baseHref: ${JSON.stringify(baseHref)},
  locale: ${JSON.stringify(workspace.sourceLocale)},
  assets: { 'index.server.html': ${asset(serverPage(session))}, 'index.csr.html': ${asset(clientRendered(page))} },
});
const getApp = (options) => ɵgetOrCreateAngularServerApp({ ...options, allowStaticRouteRender: true });
ɵsetAngularAppEngineManifest({
  basePath: ${JSON.stringify(baseHref.replace(/(.)\/$/, '$1'))},
  allowedHosts: ${JSON.stringify(security?.allowedHosts ?? [])},
  supportedLocales: ${JSON.stringify({ [workspace.sourceLocale ?? 'en-US']: '' })},
  entryPoints: { '': async () => ({ ɵgetOrCreateAngularServerApp: getApp }) },
});
`;
}

export function serverPlugin(session: () => Session): Plugin {
  const filter = { id: new RegExp(`^(${SERVER_POLYFILLS}|${MANIFEST})$`) };
  return {
    name: 'ngcast:server',
    applyToEnvironment: ({ config }) => config.consumer === 'server' && session().workspace.task === 'build',
    resolveId: { filter, order: 'pre', handler: (id) => id },
    load: {
      filter,
      handler: (id) => (id === MANIFEST ? manifestModule(session()) : serverPolyfills(session().workspace)),
    },
    transform: {
      filter: { id: TYPESCRIPT_FILE },
      handler(code, id) {
        const { serverEntries } = session().workspace;
        if (!serverEntries.includes(id)) return undefined;
        const prelude = imports([SERVER_POLYFILLS, ...(id === serverEntries[1] ? [MANIFEST] : [])]);
        // On the first line, which holds an import, it moves no code that a source map would have to follow.
        return { code: prelude.replaceAll('\n', '') + code, map: null };
      },
    },
    generateBundle() {
      this.emitFile({ type: 'asset', fileName: 'index.server.html', source: serverPage(session()) });
    },
  };
}
