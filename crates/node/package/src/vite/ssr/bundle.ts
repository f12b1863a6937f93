/** The server's side of an application: Vite's environment for it, and its entries. */

import type { EnvironmentOptions, Plugin } from 'vite';
import type { Plan } from '../../plan/plan.js';
import type { ServerPlan } from '../../plan/server.js';
import { APP_MANIFEST, ENGINE_MANIFEST, MODULES } from '../../ssr/names.js';
import { imports, installedLocalize, polyfillsModule } from '../code/polyfills.js';
import type { Session } from '../session.js';

export function serverEnvironment(plan: Plan, server: ServerPlan): EnvironmentOptions {
  const isNode = server.platform === 'node';
  const modern = ['es2020', 'es2015'];
  const entry = server.outputMode && server.entry ? `${MODULES}server.mjs` : server.entry;
  return {
    define: { ngServerMode: 'true' },
    resolve: {
      noExternal: true,
      conditions: [...modern, ...(isNode ? ['node'] : []), ...plan.conditions],
      mainFields: [...modern, 'module'],
    },
    build: {
      outDir: plan.output.server,
      target: 'node22',
      rolldownOptions: {
        platform: server.platform,
        // As an entry of their own the polyfills run before any chunk that the other two share.
        input: {
          'polyfills.server': `${MODULES}polyfills`,
          'main.server': `${MODULES}main.server.mjs`,
          ...(entry && { server: entry }),
        },
        // The manifests are made from the finished build. xhr2 needs Node, and is loaded on demand.
        external: [`./${APP_MANIFEST}`, `./${ENGINE_MANIFEST}`, ...(isNode ? [] : ['xhr2'])],
        makeAbsoluteExternalsRelative: false,
        output: { entryFileNames: '[name].mjs', chunkFileNames: 'chunk-[hash].mjs' },
      },
    },
  };
}

export function serverPolyfills(plan: Plan): string[] {
  const zone = plan.server?.platform === 'node' ? 'zone.js/node' : 'zone.js';
  const others = [...installedLocalize(plan), '@angular/platform-server/init'];
  return plan.usesZone ? [zone, ...others] : others;
}

/** A manifest is set by a module of its own, which so runs before the application's. */
function serverModules(plan: Plan, server: ServerPlan): Record<string, string> {
  const [application, entry] = [server.application, server.entry].map((it) => JSON.stringify(it));
  const setting = (setter: string, manifest: string): string =>
    `import { ${setter} } from '@angular/ssr';
import manifest from './${manifest}';
${setter}(manifest);
`;
  return {
    polyfills: polyfillsModule(plan, serverPolyfills(plan)),
    'set-app-manifest': setting('ɵsetAngularAppManifest', APP_MANIFEST),
    'set-engine-manifest': setting('ɵsetAngularAppEngineManifest', ENGINE_MANIFEST),
    'main.server.mjs': `${imports([`${MODULES}polyfills`, `${MODULES}set-app-manifest`])}
export { ɵdestroyAngularServerApp, ɵextractRoutesAndCreateRouteTree, ɵgetOrCreateAngularServerApp } from '@angular/ssr';
export { default } from ${application};
export * from ${application};
`,
    'server.mjs': `${imports([`${MODULES}polyfills`, `${MODULES}set-engine-manifest`])}
import * as server from ${entry};
export * from ${entry};
export default Reflect.get(server, 'default');
export { AngularAppEngine } from '@angular/ssr';
`,
  };
}

export function serverBundlePlugin(session: () => Session): Plugin {
  return {
    name: 'ngcast:server',
    enforce: 'pre',
    applyToEnvironment: ({ name }) => name === 'ssr' && session().plan.server !== undefined,
    resolveId: {
      filter: { id: [new RegExp(`^${MODULES}`), /^rxjs(\/|$)/] },
      async handler(id, importer) {
        if (id.startsWith(MODULES)) return id;
        if (this.environment.mode !== 'build') return undefined;
        // For Node, RxJS offers CommonJS, from which nothing unused can be dropped.
        const found = await this.resolve(id, importer);
        return found && { ...found, id: found.id.replace('/rxjs/dist/cjs/', '/rxjs/dist/esm/') };
      },
    },
    load: {
      filter: { id: new RegExp(`^${MODULES}`) },
      handler(id) {
        const { plan } = session();
        return plan.server && serverModules(plan, plan.server)[id.slice(MODULES.length)];
      },
    },
    // Without `outputMode` the entry is bundled as it is written, and imports the application.
    transform: {
      filter: { id: /\.[cm]?[jt]s$/, code: '@angular/' },
      order: 'post',
      handler(code, id) {
        const { server } = session().plan;
        if (server?.outputMode || id !== server?.entry) return undefined;
        // On the first line, which holds an import, it moves no code that a map must follow.
        return { code: imports([`${MODULES}polyfills`]).trim() + code, map: null };
      },
    },
  };
}
