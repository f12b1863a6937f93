/** Joins the watcher, the requests that fail and the page's client to the `Updater`. */

import { statSync } from 'node:fs';
import { posix } from 'node:path';
import { unescape } from 'node:querystring';
import type { Connect, Environment, Logger, Plugin, ViteDevServer } from 'vite';
import { absolute, isWithin } from '../../files.js';
import type { Session } from '../session.js';
import * as watching from '../watcher.js';
import { isAccepted, modulesOf } from './affected.js';
import { bundlesMiddleware } from './bundles.js';
import { graphUrl } from './gate.js';
import { watchInstalled } from './installed.js';
import { OVERLAY, overlayModule } from './overlay.js';
import { Updater } from './updater.js';

/** Saves this close together are one edit, as are those of a checkout or a library's build. */
const BATCH_MILLISECONDS = 5;
/** An editor empties a file before it writes. */
const EMPTY_FILE_MILLISECONDS = 100;

function followEdits(server: ViteDevServer, session: Session, updater: Updater): () => void {
  const edits = new Map<string, watching.Edit>();
  let timer: NodeJS.Timeout | undefined;
  let isBusy = false;
  const flush = async (): Promise<void> => {
    if (isBusy || edits.size === 0) return;
    const batch = new Map(edits);
    edits.clear();
    isBusy = true;
    await updater.edit(batch);
    watchOutsideRoot(server, session);
    if (session.plan.definitions.some((file) => batch.has(file))) await server.restart();
    isBusy = false;
    await flush();
  };
  watching.onEdit(server.watcher, (path, edit) => {
    const file = absolute(path);
    // A file that was made and then written to is still new.
    if (edit !== 'change' || !edits.has(file)) edits.set(file, edit);
    const isEmpty = edit === 'change' && statSync(file, { throwIfNoEntry: false })?.size === 0;
    clearTimeout(timer);
    timer = setTimeout(flush, isEmpty ? EMPTY_FILE_MILLISECONDS : BATCH_MILLISECONDS);
  });
  return () => {
    clearTimeout(timer);
    edits.clear();
  };
}

/** Vite watches its root by itself, and a library of the workspace may lie outside. */
function watchOutsideRoot({ watcher }: ViteDevServer, { plan, project }: Session): void {
  const files = [
    ...project.watchedFiles(),
    ...plan.assets.map(({ input }) => input),
    ...plan.styleIncludePaths,
    ...[...plan.styles, ...plan.scripts].flatMap((bundle) => bundle.files),
  ];
  watcher.add(files.filter((file) => !isWithin(plan.root, file)));
  watching.watchTestResults(watcher, files);
}

/** Vite would show a module's error until the next hot update, and never try the module again. */
function failuresMiddleware(updater: Updater): Connect.ErrorHandleFunction {
  return (error: Error, request, response, next) => {
    if (request.headers.accept?.includes('text/html')) return next(error);
    updater.moduleFailed(graphUrl(unescape(request.url ?? '')), error);
    response.writeHead(500, { 'Content-Type': 'text/plain; charset=utf-8' }).end(error.message);
  };
}

/** Vite compiles a module ahead of the browser. The browser's own request then reports its error. */
function withoutEarlyFailures(logger: Logger): void {
  const error = logger.error.bind(logger);
  logger.error = (text, options) => {
    if (!text.includes('Pre-transform error: ')) error(text, options);
  };
}

export function hotPlugin(session: () => Session): Plugin {
  const running = new WeakMap<Environment, { updater: Updater; stop(): void }>();
  const filter = { id: new RegExp(`^${OVERLAY}$`) };
  return {
    name: 'ngcast:hot',
    enforce: 'pre',
    configureServer(server) {
      const current = session();
      if (current.plan.task !== 'serve') return undefined;
      const started = Date.now();
      const updater = new Updater(server, current);
      server.middlewares.use(updater.componentUpdates.middleware);
      server.middlewares.use(
        bundlesMiddleware(server, current.plan, (...failed) => updater.sheetFailed(...failed)),
      );

      withoutEarlyFailures(server.config.logger);
      watchOutsideRoot(server, current);
      watching.repeatDroppedEvents(server.watcher);
      watching.reportEarlyEdits(server.watcher, () => current.project.watchedFiles(), started);
      const isWatching = current.plan.serve.watch !== false && server.config.server.watch !== null;
      const stops = [
        followEdits(server, current, updater),
        isWatching ? watchInstalled(server, () => updater.overlay.hasErrors) : () => {},
        () => updater.overlay.stop(),
      ];
      running.set(server.environments.client, { updater, stop: () => stops.forEach((it) => it()) });
      updater.overlay.show([]);
      updater.overlay.checkTypes();
      return () => void server.middlewares.use(failuresMiddleware(updater));
    },
    applyToEnvironment: () => session().plan.task === 'serve',
    resolveId: { filter, handler: (id) => id },
    load: {
      filter,
      handler() {
        const { hmr } = this.environment.config.server;
        const isShown = typeof hmr !== 'object' || hmr.overlay !== false;
        return overlayModule(isShown, running.get(this.environment)?.updater.version ?? 0);
      },
    },
    /** Leaves to Vite only the modules that accept its updates. */
    hotUpdate({ file }) {
      const { moduleGraph, name } = this.environment;
      const accepted = modulesOf(moduleGraph, file).filter(isAccepted);
      if (name !== 'client' || !file.endsWith('.html')) return accepted;
      // Vite announces a reload for an HTML file unless some script accepts the change.
      const url = `/${posix.relative(session().plan.root, file)}`;
      const template = moduleGraph.createFileOnlyEntry(url);
      return [...accepted, Object.assign(template, { url, type: 'js', isSelfAccepting: true })];
    },
    closeBundle() {
      running.get(this.environment)?.stop();
    },
  };
}
