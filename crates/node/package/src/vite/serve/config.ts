/** The Vite configuration that stands for the `serve` target. */

import type { UserConfig } from 'vite';
import { readText } from '../../files.js';
import { readProxy } from './proxy.js';
import type { Plan } from '../../plan/plan.js';

export function servedBase({ baseHref, serve: { servePath } }: Plan): string {
  if (servePath !== undefined) return `/${servePath}/`.replace(/\/+/g, '/');
  return baseHref?.startsWith('/') ? baseHref : '/';
}

export async function serveConfig(plan: Plan): Promise<UserConfig> {
  const { proxyConfig, host, port, headers, open, allowedHosts, disableHostCheck, prebundle } =
    plan.serve;
  const { ssl, sslKey, sslCert, liveReload, watch, poll } = plan.serve;
  const read = (path: string): string => readText(plan.path(path));
  const excluded = typeof prebundle === 'object' ? prebundle.exclude : [];
  return {
    base: servedBase(plan),
    server: {
      host,
      port,
      headers,
      open,
      allowedHosts: disableHostCheck || allowedHosts,
      https: ssl && sslKey && sslCert ? { key: read(sslKey), cert: read(sslCert) } : undefined,
      proxy: proxyConfig ? await readProxy(plan.path(proxyConfig)) : undefined,
      hmr: liveReload === false || watch === false ? false : undefined,
      watch: poll ? { usePolling: true, interval: poll } : undefined,
    },
    optimizeDeps: { exclude: [...plan.externals, ...excluded] },
  };
}
