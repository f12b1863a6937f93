/**
 * Vite serves any file of the workspace that a browser can name. This lets through only what the
 * application leads to: its modules, and the files that those and its style sheets link.
 */

import { existsSync } from 'node:fs';
import { posix } from 'node:path';
import { isFileLoadingAllowed, type Connect, type Plugin, type ViteDevServer } from 'vite';
import { absolute, isWithin, withoutQuery } from '../../files.js';
import type { Session } from '../session.js';

const SHEET = /\.(css|s[ac]ss|less|styl)(\?|$)/;
const CSS_URL = /url\(\s*(?:"([^"]+)"|'([^']+)'|([^\s"')]+))/g;
/** A worker or a file, as Vite rewrites it: `new URL("/src/sum.ts?worker_file", import.meta.url)`. */
const SCRIPT_URL = /new URL\(\s*(?:\/\*[^*]*\*\/\s*)?"([^"]+)",[\s'+]*import\.meta\.url/g;
/** A module that stands for the address of its own file. */
const ADDRESS_QUERY = /[?&](url|worker|sharedworker|init)(&|$)/;

/** What Vite's graph calls a module: `/src/a.json` for `/src/a.json?import&t=1700000000000`. */
export function graphUrl(address: string): string {
  const [path = '', query] = address.split(/\?(.*)/);
  const url = path.replace(/^\/@id\//, '').replace('__x00__', '\0');
  const own = (query?.split('&') ?? []).filter((part) => !/^(import|t=\d+)$/.test(part));
  return own.length > 0 ? `${url}?${own.join('&')}` : url;
}

class Gate {
  readonly #server: ViteDevServer;
  readonly #entry: string;
  /** The folders that the user's own `server.fs.allow` opens. */
  readonly #opened: string[];
  readonly #linked = new Set<string>();

  constructor(server: ViteDevServer, entry: string, opened: string[]) {
    this.#server = server;
    this.#entry = entry;
    this.#opened = opened.map((folder) => absolute(server.config.root, folder));
  }

  link(file: string): void {
    const { config } = this.#server;
    this.#linked.add(file);
    if (!isFileLoadingAllowed(config, file)) config.server.fs.allow.push(file);
  }

  /** `url` is as a browser will find it in a sheet or a script, with the base. */
  linkUrl(url: string): void {
    const { base, server } = this.#server.config;
    const prefix = (server.origin ?? '') + base;
    const address = url.startsWith(prefix) && decoded(url.slice(prefix.length - 1).split('#')[0]);
    if (address) this.link(this.#file(address));
  }

  /** Whether the file may be sent as it is. */
  isFile(address: string): boolean {
    const file = this.#file(address);
    return this.#linked.has(file) || this.#opened.some((folder) => isWithin(folder, file));
  }

  isModule(address: string): boolean {
    const { moduleGraph, depsOptimizer } = this.#server.environments.client;
    const url = graphUrl(address);
    // The address of a package's file ends in a version, which the graph has only for some.
    const unversioned = url.replace(/[?&]v=\w+$/, '');
    const path = withoutQuery(address);
    const isPlain = unversioned === path;
    return (
      moduleGraph.urlToModuleMap.has(url) ||
      moduleGraph.urlToModuleMap.has(unversioned) ||
      (isPlain && this.#file(path) === this.#entry) ||
      (isPlain && Boolean(depsOptimizer?.isOptimizedDepUrl(path))) ||
      this.#isVirtual(path) ||
      this.isFile(address)
    );
  }

  /** A module that no file stands behind, such as `/@vite/client`. A plugin may put one in the page. */
  #isVirtual(path: string): boolean {
    const [, first = '', second = ''] = path.split('/');
    if (first === '@id') return /^(__x00__|virtual:)/.test(second);
    const isFolder = (): boolean => existsSync(posix.join(this.#server.config.root, first));
    return first.startsWith('@') && !first.startsWith('@fs') && !isFolder();
  }

  #file(address: string): string {
    const path = withoutQuery(address);
    if (path.startsWith('/@fs/')) return absolute(path.replace(/^\/@fs(\/(?=\w:))?/, ''));
    return posix.join(this.#server.config.root, path);
  }
}

/** Gives nothing for an address that is malformed or climbs out of a folder. */
function decoded(url = ''): string | undefined {
  try {
    const address = decodeURI(url);
    return /(^|[/\\])\.\.([/\\?]|$)/.test(address) ? undefined : address;
  } catch {
    return undefined;
  }
}

/** Puts a guard before one of Vite's own middlewares, which come after the proxy and the base. */
function guard(
  { middlewares }: ViteDevServer,
  name: string,
  isAllowed: (address: string) => boolean,
): void {
  const layer = middlewares.stack.find(({ handle }) => 'name' in handle && handle.name === name);
  if (!layer) throw new Error(`ngcast cannot guard this version of Vite, which has no ${name}`);
  const handle = layer.handle as Connect.NextHandleFunction;
  const guarded: Connect.NextHandleFunction = (request, response, next) => {
    const address = decoded(request.url);
    return address && isAllowed(address) ? handle(request, response, next) : next();
  };
  // Other plugins find the layer by its name too.
  layer.handle = Object.defineProperty(guarded, 'name', { value: name });
}

export function gatePlugins(session: () => Session): Plugin[] {
  const gates = new WeakMap<object, Gate>();
  let opened: string[] = [];
  const sheets: Plugin = {
    name: 'ngcast:gate',
    apply: 'serve',
    config: {
      // Before other plugins add the folders that they need.
      order: 'pre',
      handler: ({ server }) => void (opened = server?.fs?.allow ?? []),
    },
    configureServer(server) {
      const { task, entry } = session().plan;
      if (task !== 'serve' || !server.config.server.fs.strict) return undefined;
      const gate = new Gate(server, entry, opened);
      gates.set(server.environments.client, gate);
      return () => {
        guard(server, 'viteTransformMiddleware', (address) => gate.isModule(address));
        guard(server, 'viteServeRawFsMiddleware', (address) => gate.isFile(address));
        guard(server, 'viteServeStaticMiddleware', (address) => gate.isFile(address));
      };
    },
    transform: {
      filter: { id: SHEET, code: 'url(' },
      handler(css) {
        for (const [, ...urls] of css.matchAll(CSS_URL)) {
          gates.get(this.environment)?.linkUrl(urls.join(''));
        }
      },
    },
  };
  const scripts: Plugin = {
    name: 'ngcast:gate-scripts',
    apply: 'serve',
    enforce: 'post',
    transform(code, id) {
      const gate = gates.get(this.environment);
      if (!gate) return;
      const file = withoutQuery(id);
      if (ADDRESS_QUERY.test(id) || this.environment.config.assetsInclude(file)) gate.link(file);
      for (const [, url = ''] of code.matchAll(SCRIPT_URL)) gate.linkUrl(url);
    },
  };
  return [sheets, scripts];
}
