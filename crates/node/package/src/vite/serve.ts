/** The Vite configuration that stands for the `serve` target. */

import type { UserConfig } from 'vite';
import { readText } from './files.js';
import { readProxy } from './proxy.js';
import type { Workspace } from './workspace.js';

export function servedBase({ build: { baseHref }, serve: { servePath } }: Workspace): string {
  if (servePath !== undefined) return `/${servePath}/`.replace(/\/+/g, '/');
  return baseHref?.startsWith('/') ? baseHref : '/';
}

export async function serveConfig(workspace: Workspace): Promise<UserConfig> {
  const { proxyConfig, host, port, headers, open, allowedHosts, disableHostCheck, prebundle } = workspace.serve;
  const { ssl, sslKey, sslCert, liveReload, watch, poll } = workspace.serve;
  const read = (path: string): string => readText(workspace.path(path));
  const excluded = typeof prebundle === 'object' ? prebundle.exclude : [];
  return {
    base: servedBase(workspace),
    server: {
      host,
      port,
      headers,
      open,
      allowedHosts: disableHostCheck || allowedHosts,
      https: ssl && sslKey && sslCert ? { key: read(sslKey), cert: read(sslCert) } : undefined,
      proxy: proxyConfig ? await readProxy(workspace.path(proxyConfig)) : undefined,
      hmr: liveReload === false || watch === false ? false : undefined,
      watch: poll ? { usePolling: true, interval: poll } : undefined,
    },
    optimizeDeps: { exclude: [...(workspace.build.externalDependencies ?? []), ...excluded] },
  };
}
