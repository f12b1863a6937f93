/** The options of the `serve` target. */

export interface ServeOptions {
  buildTarget?: string;
  proxyConfig?: string;
  host?: string;
  port?: number;
  allowedHosts?: string[] | true;
  disableHostCheck?: boolean;
  ssl?: boolean;
  sslKey?: string;
  sslCert?: string;
  servePath?: string;
  open?: boolean;
  define?: Record<string, string>;
  hmr?: boolean;
  liveReload?: boolean;
  watch?: boolean;
  poll?: number;
  prebundle?: boolean | { exclude: string[] };
  headers?: Record<string, string>;
}
