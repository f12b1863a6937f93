/**
 * The development server's answer to edits: replace templates and styles in place, or else reload
 * the page. Whatever has failed waits, and is tried again after each edit of any file, because
 * nobody knows which file a failed sheet or import was looking for.
 */

import { posix } from 'node:path';
import type { DevEnvironment, EnvironmentModuleNode, ViteDevServer } from 'vite';
import { CompileError, isError } from '../../errors.js';
import { TYPESCRIPT_FILE } from '../../files.js';
import type { Changes, Component } from '../../native.js';
import { takes } from '../../plan/assets.js';
import type { GlobalBundle } from '../../plan/globals.js';
import type { Session } from '../session.js';
import type { Edit } from '../watcher.js';
import { affectedModules, invalidateFile, isAccepted } from './affected.js';
import { globalSheet } from './bundles.js';
import { ComponentUpdates, UPDATE_ID } from './component-updates.js';
import { OVERLAY, Overlay, failureOf, type Failure } from './overlay.js';

const EDITS: Record<Edit, string> = { add: 'new', change: 'changed', unlink: 'deleted' };

export class Updater {
  readonly overlay: Overlay;
  readonly componentUpdates: ComponentUpdates;
  /** It changes with each message that a loading page would miss. */
  version = Date.now();
  readonly #server: ViteDevServer;
  readonly #client: DevEnvironment;
  readonly #session: Session;
  #queue = Promise.resolve();

  // What the page has not had yet.
  readonly #components = new Map<string, Component>();
  readonly #sheets = new Set<GlobalBundle>();
  /** The addresses of the modules that could not be served. */
  readonly #modules = new Set<string>();
  #needsReload = false;
  #failures: Failure[] = [];

  constructor(server: ViteDevServer, session: Session) {
    this.#server = server;
    this.#client = server.environments.client;
    this.#session = session;
    this.overlay = new Overlay(server, session);
    this.componentUpdates = new ComponentUpdates(this.#client);
    this.#client.hot.on('ngcast:ready', ({ version }: { version: number }, page) => {
      if (version !== this.version) page.send({ type: 'full-reload' });
    });
    session.handed.onStale = (modules) => {
      void this.#inTurn(() => this.#apply({ modules, components: [], isRelevant: true }));
    };
    // Angular's runtime says this where it cannot replace a component.
    this.#client.hot.on('angular:invalidate', () => this.#reload());
  }

  edit(edits: Map<string, Edit>): Promise<void> {
    return this.#inTurn(async () => {
      for (const [file, edit] of edits) this.#detail(EDITS[edit], file);
      // A tsconfig that is broken fails every update until it is mended.
      const changes = this.#session.update([...edits.keys()]);
      const isConcerned = this.#noteFiles(edits);
      if (!isConcerned && !changes.isRelevant && !this.overlay.hasErrors) return;
      await this.#apply(changes);
    });
  }

  moduleFailed(url: string, error: unknown): void {
    void this.#inTurn(async () => {
      this.#modules.add(url);
      this.#fail(error);
    });
  }

  sheetFailed(sheet: GlobalBundle, error: unknown): void {
    void this.#inTurn(async () => {
      this.#sheets.add(sheet);
      this.#fail(error);
    });
  }

  #inTurn(work: () => Promise<void>): Promise<void> {
    return (this.#queue = this.#queue.then(work).catch((error: unknown) => this.#fail(error)));
  }

  #fail(error: unknown): void {
    this.#note(error);
    this.overlay.show(this.#failures);
  }

  /** The overlay has the compiler's own faults already. */
  #note(error: unknown): void {
    if (!(error instanceof CompileError)) this.#failures.push(failureOf(error));
  }

  /** Takes note of what the compiler does not follow. Gives whether there is any such thing. */
  #noteFiles(edits: Map<string, Edit>): boolean {
    const { assets, scripts, page } = this.#session.plan;
    const isCopied = (file: string): boolean =>
      file === page?.input ||
      scripts.some(({ files }) => files.includes(file)) ||
      assets.some((rule) => takes(rule, posix.relative(rule.input, file)));
    if ([...edits.keys()].some(isCopied)) this.#needsReload = true;

    for (const { moduleGraph } of Object.values(this.#server.environments)) {
      for (const module of affectedModules(moduleGraph, edits)) {
        moduleGraph.invalidateModule(module);
        if (moduleGraph === this.#client.moduleGraph) this.#noteModule(module, edits);
      }
    }
    const isWaiting = this.#needsReload || this.#components.size + this.#sheets.size > 0;
    return isWaiting || [...edits.keys()].some((file) => TYPESCRIPT_FILE.test(file));
  }

  #noteModule(module: EnvironmentModuleNode, edits: Map<string, Edit>): void {
    const { project, styles, plan } = this.#session;
    const file = module.file ?? '';
    const users = styles.sheet(module.id)?.users;
    if (users) {
      for (const user of users) this.#noteComponents(project.components(user));
    } else if (module.type === 'css') {
      const bundles = plan.styles.filter(({ files }) => files.includes(file));
      for (const bundle of bundles) this.#sheets.add(bundle);
    } else if (project.contains(file) && module.id === file) {
      // The compiler says what an edit of a source comes to, but not where Vite finds its imports.
      if (edits.get(file) !== 'change') this.#needsReload = true;
    } else if (!isAccepted(module) && !UPDATE_ID.test(file)) {
      this.#needsReload = true;
    }
  }

  #noteComponents(components: Component[]): void {
    for (const component of components) {
      this.#components.set(component.id, component);
      this.#invalidate(component.module);
    }
  }

  /** A later page load then gets the module as it is now. */
  #invalidate(file: string): void {
    for (const { moduleGraph } of Object.values(this.#server.environments)) {
      invalidateFile(moduleGraph, file);
    }
  }

  async #apply({ modules, components }: Changes): Promise<void> {
    for (const module of modules) {
      this.#detail('compiling again', module);
      this.#invalidate(module);
    }
    this.#noteComponents(components);
    const isInPlace = this.#session.output.hmr || this.#components.size + this.#sheets.size === 0;
    if (modules.length > 0 || !isInPlace) this.#needsReload = true;

    this.#failures = [];
    const attempt = (work: Promise<void>): Promise<void> =>
      work.catch((error: unknown) => this.#note(error));
    await Promise.all([...this.#modules].map((url) => attempt(this.#retryModule(url, modules))));
    await Promise.all([
      ...[...this.#sheets].map((sheet) => attempt(this.#replaceSheet(sheet))),
      ...[...this.#components.values()].map((it) => attempt(this.#replaceComponent(it))),
    ]);
    const isSound =
      this.#failures.length === 0 && !this.#session.project.diagnostics().some(isError);
    if (this.#needsReload && isSound) this.#reload();
    this.overlay.show(this.#failures);
    this.overlay.checkTypes();
  }

  /** A browser does not ask again for a module that has failed, so the page must reload. */
  async #retryModule(url: string, changed: string[]): Promise<void> {
    const file = this.#client.moduleGraph.urlToModuleMap.get(url)?.file ?? '';
    // An edit may have removed the import that led to it. If not, the reload shows the fault again.
    const mayBeUnused = changed.length > 0 && !this.#session.project.contains(file);
    if (!mayBeUnused) await this.#client.transformRequest(url);
    this.#modules.delete(url);
    this.#needsReload = true;
  }

  async #replaceSheet(sheet: GlobalBundle): Promise<void> {
    await globalSheet(this.#server, this.#session.plan, sheet);
    this.#sheets.delete(sheet);
    if (this.#needsReload) return;
    const path = `/${encodeURI(sheet.name)}.css`;
    const timestamp = this.#nextVersion();
    const update = { type: 'css-update', path, acceptedPath: path, timestamp } as const;
    this.#client.hot.send({ type: 'update', updates: [update] });
    this.#log(`replaced ${sheet.name}.css`);
  }

  async #replaceComponent(component: Component): Promise<void> {
    const { project, styles } = this.#session;
    const { id, module, className } = component;
    if (this.#needsReload) {
      // A fault in its styles holds the reload back, and stays in sight.
      await styles.process(module, project.styles(module), this.#client);
    } else {
      await this.componentUpdates.send(component);
      this.#log(`replaced ${className}`);
    }
    this.#components.delete(id);
  }

  #reload(): void {
    this.#needsReload = false;
    this.componentUpdates.clear();
    if (this.#server.config.server.hmr === false) return;
    this.#nextVersion();
    for (const { hot } of Object.values(this.#server.environments)) {
      hot.send({ type: 'full-reload' });
    }
    this.#log('page reload');
  }

  #nextVersion(): number {
    invalidateFile(this.#client.moduleGraph, OVERLAY);
    return (this.version = Math.max(Date.now(), this.version + 1));
  }

  /** With `verbose`, the log tells why the page reloads. */
  #detail(what: string, file: string): void {
    const { serve, build, root } = this.#session.plan;
    if (serve.verbose ?? build.verbose) this.#log(`${what}: ${posix.relative(root, file)}`);
  }

  #log(text: string): void {
    this.#server.config.logger.info(text, { timestamp: true });
  }
}
