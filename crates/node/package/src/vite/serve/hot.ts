/** The development server's answer to an edit: replace templates and styles in place, or else reload the page. */

import { posix } from 'node:path';
import type { Connect, Environment, EnvironmentModuleNode, Plugin, ViteDevServer } from 'vite';
import { CompileError, isError, requiredOutput } from '../../errors.js';
import type { Component } from '../../native.js';
import { TYPESCRIPT_FILE, isWithin } from '../../files.js';
import { OVERLAY, Overlay, overlayModule } from './overlay.js';
import type { Session } from '../session.js';

/** Where Angular's runtime asks for a component's new definition. */
const UPDATE_PATH = '/@ng/component';

class HotUpdater {
  readonly overlay: Overlay;
  readonly #server: ViteDevServer;
  readonly #session: Session;
  /** Changes that the page has not had yet, because of errors. */
  readonly #waiting = new Map<string, Component>();
  #needsReload = false;
  #queue = Promise.resolve(false);
  readonly #updates = new Map<string, { timestamp: number; code: string }>();

  constructor(server: ViteDevServer, session: Session) {
    this.#server = server;
    this.#session = session;
    this.overlay = new Overlay(server, session);
  }

  /** `styled` are the modules with a style that imports the file. Gives whether the file concerns the compiler. */
  edit(file: string, styled: string[], timestamp: number): Promise<boolean> {
    // A broken tsconfig fails every update until it is mended. Vite would show that only until the next page load.
    const fail = ({ message }: Error): boolean => (this.overlay.refresh([message]), true);
    return (this.#queue = this.#queue.then(() => this.#apply(file, styled, timestamp)).catch(fail));
  }

  /** Vite watches its root by itself, and a library of the workspace may lie outside. */
  watchOutsideRoot(): void {
    const { project, plan } = this.#session;
    this.#server.watcher.add(project.watchedFiles().filter((file) => !isWithin(plan.root, file)));
  }

  async #apply(file: string, styled: string[], timestamp: number): Promise<boolean> {
    const session = this.#session;
    const changes = session.update(file);
    const components = [
      ...changes.components,
      ...styled.flatMap((module) => session.project.components(module)),
    ];
    const modules = [...changes.modules, ...components.map(({ module }) => module)];
    if (modules.length === 0 && !changes.isRelevant && !TYPESCRIPT_FILE.test(file)) return false;
    if (changes.modules.length > 0) this.watchOutsideRoot();
    this.#invalidate(modules);
    for (const component of components) this.#waiting.set(component.id, component);
    this.#needsReload ||=
      (session.output.hmr ? changes.modules : modules).length > 0 || session.hasFailedModule;
    const failures = this.#server.config.server.hmr === false ? [] : await this.#flush(timestamp);
    this.overlay.refresh(failures);
    return true;
  }

  /** A later page load then gets the module as it is now. */
  #invalidate(files: string[]): void {
    const { moduleGraph } = this.#server.environments.client;
    for (const module of files.flatMap((file) => [...(moduleGraph.getModulesByFile(file) ?? [])])) {
      moduleGraph.invalidateModule(module);
    }
  }

  /** Gives what went wrong, apart from the faults that the project reports itself. */
  async #flush(timestamp: number): Promise<string[]> {
    if (!this.#needsReload) {
      const results = await Promise.allSettled(
        [...this.#waiting.values()].map((found) => this.#replace(found, timestamp)),
      );
      const reasons = results.flatMap((result) =>
        result.status === 'rejected' ? [result.reason as Error] : [],
      );
      return reasons
        .filter((reason) => !(reason instanceof CompileError))
        .map(({ message }) => message);
    }
    if (!this.#session.project.diagnostics().some(isError)) {
      [this.#needsReload, this.#session.hasFailedModule] = [false, false];
      this.#waiting.clear();
      this.#server.environments.client.hot.send({ type: 'full-reload' });
    }
    return [];
  }

  async #replace({ id, module, className }: Component, timestamp: number): Promise<void> {
    const { project, styles } = this.#session;
    const { client } = this.#server.environments;
    const css = await styles.process(module, project.styles(module), client);
    const { code } = requiredOutput(await project.emitHotUpdate(module, className, css));
    this.#waiting.delete(id);
    this.#updates.set(id, { timestamp, code });
    client.hot.send('angular:component-update', { id, timestamp });
  }

  /** Every component also asks once as it loads, with a time of its own. It is up to date then. */
  readonly middleware: Connect.NextHandleFunction = (request, response, next) => {
    const [path = '', search] = (request.url ?? '').split('?');
    if (!path.endsWith(UPDATE_PATH)) return next();
    const query = new URLSearchParams(search);
    const update = this.#updates.get(encodeURIComponent(query.get('c') ?? ''));
    response.writeHead(200, {
      'Content-Type': 'text/javascript; charset=utf-8',
      'Cache-Control': 'no-store',
    });
    response.end(update?.timestamp === Number(query.get('t')) ? update.code : '');
  };
}

/** Splits what Vite would update into the users of component styles, and the modules that are Vite's to update. */
function divide(
  modules: EnvironmentModuleNode[],
  { styles }: Session,
): [string[], EnvironmentModuleNode[]] {
  // A Sass partial is no module of its own, but is imported by each sheet that uses it.
  const affected = modules.flatMap((module) =>
    module.id === null ? [...module.importers] : [module],
  );
  const users = affected.flatMap(({ id }) => [...(styles.sheet(id)?.users ?? [])]);
  return [[...new Set(users)], affected.filter(({ id }) => !styles.sheet(id))];
}

export function hotPlugin(session: () => Session): Plugin {
  const updaters = new WeakMap<Environment, HotUpdater>();
  const filter = { id: new RegExp(`^${OVERLAY}$`) };
  return {
    name: 'ngcast:hot',
    enforce: 'pre',
    configureServer(server) {
      if (session().plan.task !== 'serve') return;
      const updater = new HotUpdater(server, session());
      updaters.set(server.environments.client, updater);
      server.middlewares.use(updater.middleware);
      updater.watchOutsideRoot();
      updater.overlay.refresh();
    },
    applyToEnvironment: ({ name }) => name === 'client' && session().plan.task === 'serve',
    resolveId: { filter, handler: (id) => id },
    load: {
      filter,
      handler() {
        const { hmr } = this.environment.config.server;
        return overlayModule(typeof hmr !== 'object' || hmr.overlay !== false);
      },
    },
    async hotUpdate({ type, file, modules, timestamp, read, server }) {
      // An editor empties a file before it writes; this waits for the content.
      if (type !== 'delete') await Promise.resolve(read()).catch(() => {});
      if (session().plan.definitions.includes(file)) return server.restart();
      const [styled, others] = divide(modules, session());
      if (!(await updaters.get(this.environment)?.edit(file, styled, timestamp))) return undefined;
      const remaining = others.filter(({ id }) => !session().project.contains(id ?? ''));
      if (!file.endsWith('.html')) return remaining;
      // Vite reloads the page for an HTML file unless some script accepts the change.
      const template = this.environment.moduleGraph.createFileOnlyEntry(file);
      const url = `/${posix.relative(session().plan.root, file)}`;
      return [...remaining, Object.assign(template, { url, type: 'js', isSelfAccepting: true })];
    },
    // Without hot updates Vite calls only this hook, and the next page load must still get the edit.
    async watchChange(file) {
      const { environment } = this;
      if (environment.mode !== 'dev' || environment.config.server.hmr !== false) return;
      const [styled] = divide(
        [...(environment.moduleGraph.getModulesByFile(file) ?? [])],
        session(),
      );
      await updaters.get(environment)?.edit(file, styled, Date.now());
    },
    closeBundle() {
      updaters.get(this.environment)?.overlay.stop();
    },
  };
}
