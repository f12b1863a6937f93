/** The Vite configuration that stands for the `serve` target. */

import inspector from 'node:inspector';
import type { ServerOptions, UserConfig } from 'vite';
import { absolute, readText } from '../../files.js';
import type { Plan } from '../../plan/plan.js';
import { inspectorAddress, servedBase, servedPort } from '../../plan/serve.js';
import { isBundleStale } from './installed.js';
import { readProxy } from './proxy.js';
import { isLoop } from '../watcher.js';

export async function serveConfig(plan: Plan, user: UserConfig): Promise<UserConfig> {
  const { prebundle = true } = plan.serve;
  const excluded = typeof prebundle === 'object' ? prebundle.exclude : [];
  // Two applications of one workspace may be served at once.
  const own = `node_modules/.vite/${plan.name.replace(/[^\w-]/g, '_')}`;
  const cacheDir = absolute(plan.root, user.cacheDir ?? own);
  const debugged = inspectorAddress(plan);
  if (debugged && !inspector.url()) inspector.open(debugged.port, debugged.host, true);
  return {
    base: servedBase(plan),
    cacheDir,
    // Vite would answer `/login` with any login.html in the workspace.
    appType: 'custom',
    // An error must stay in sight for as long as it stands.
    clearScreen: false,
    // Vite does not watch a folder that it may empty, and a library is built into dist.
    build: { emptyOutDir: false, assetsInlineLimit: 0 },
    server: {
      ...(await serverOptions(plan, cacheDir)),
      watch: user.server?.watch === null ? undefined : watchOptions(plan),
    },
    optimizeDeps: {
      exclude: [...plan.externals, ...excluded],
      // A browser cannot load CommonJS, so packages are bundled all the same, but at each start.
      force: !prebundle || isBundleStale(cacheDir) ? true : undefined,
    },
  };
}

async function serverOptions(plan: Plan, cacheDir: string): Promise<ServerOptions> {
  const { proxyConfig, host, headers, open, allowedHosts, disableHostCheck } = plan.serve;
  const { liveReload = true, watch = true } = plan.serve;
  return {
    host,
    port: servedPort(plan),
    // A person sees which port was taken instead. A script would talk to the wrong server.
    strictPort: !process.stdout.isTTY,
    headers,
    open,
    allowedHosts: disableHostCheck || allowedHosts || undefined,
    // The back end behind the proxy answers its own preflight requests.
    cors: { preflightContinue: true },
    https: plan.serve.ssl ? await certificate(plan, cacheDir) : undefined,
    proxy: proxyConfig ? await readProxy(plan.path(proxyConfig)) : undefined,
    hmr: liveReload && watch ? undefined : false,
  };
}

function watchOptions({ serve, build }: Plan): ServerOptions['watch'] {
  const { watch = true, poll = build.poll } = serve;
  const polling = poll ? { usePolling: true, interval: poll } : {};
  return { ignored: watch ? ['**/.angular/**', '**/.nx/**', isLoop] : () => true, ...polling };
}

/** Without one of the user's, a self-signed one is made and kept. */
async function certificate(plan: Plan, cacheDir: string): Promise<ServerOptions['https']> {
  const { sslKey, sslCert } = plan.serve;
  if (sslKey && sslCert) {
    return { key: readText(plan.path(sslKey)), cert: readText(plan.path(sslCert)) };
  }
  const { getCertificate } = await import('@vitejs/plugin-basic-ssl');
  const pem = await getCertificate(`${cacheDir}/ssl`);
  return { key: pem, cert: pem };
}
