/** Joins a session to a run of Vitest: its cache, its watch mode and its result. */

import type { DevEnvironment, Plugin, ViteDevServer } from 'vite';
import { absolute } from '../../files.js';
import { affectedModules } from '../serve/affected.js';
import type { Session } from '../session.js';
import { onEdit, repeatDroppedEvents, type Edit } from '../watcher.js';
import { typeReporter } from './types.js';

interface VitestContext {
  vitest: { vite: ViteDevServer; config: { reporters: unknown[] }; logger: Console };
  project: { vite: ViteDevServer };
  defineCacheKeyGenerator?: (generator: () => false) => void;
  experimental_defineCacheKeyGenerator?: (generator: () => false) => void;
}

/**
 * Each project has a server, and a second if it runs in a browser, but only the top one watches.
 * They are made from separate calls of the plugin, so they meet here.
 */
const running = new Map<DevEnvironment, Session>();
const watched = new WeakSet<ViteDevServer['watcher']>();
/** A project in several browsers is several to Vitest, with one server. */
const checking = new WeakSet<ViteDevServer>();

/** The sources whose JavaScript an edit has changed. */
function changedSources(
  client: DevEnvironment,
  session: Session,
  edits: Map<string, Edit>,
): string[] {
  const { modules, components } = session.update([...edits.keys()]);
  const sources = [...modules, ...components.map(({ module }) => module), ...session.failedModules];
  session.failedModules.clear();
  for (const module of affectedModules(client.moduleGraph, edits)) {
    const users = session.styles.sheet(module.id)?.users;
    if (users) client.moduleGraph.invalidateModule(module);
    sources.push(...(users ?? []));
  }
  return sources;
}

/** Vitest follows imports, but a module also depends on templates, styles and other modules. */
function reportChangedSources({ watcher }: ViteDevServer): void {
  if (watched.has(watcher)) return;
  watched.add(watcher);
  repeatDroppedEvents(watcher);
  let isReporting = false;
  onEdit(watcher, (path, edit) => {
    if (isReporting) return;
    const edits = new Map([[absolute(path), edit]]);
    const sources = [...running].flatMap(([client, session]) => {
      try {
        return changedSources(client, session, edits);
      } catch (error) {
        // A tsconfig that is broken fails every update until it is mended.
        client.logger.error((error as Error).message);
        return [];
      }
    });
    isReporting = true;
    for (const source of new Set(sources)) if (!edits.has(source)) watcher.emit('change', source);
    isReporting = false;
  });
}

export function vitestPlugin(
  session: () => Session,
): Plugin & { configureVitest(context: VitestContext): void } {
  return {
    name: 'ngcast:vitest',
    enforce: 'pre',
    configureServer({ environments, config }) {
      const { ngcastRoot } = config as { ngcastRoot?: boolean };
      if (session().plan.task === 'test' && !ngcastRoot)
        running.set(environments.client, session());
    },
    configureVitest(context) {
      const { vitest, project } = context;
      if (session().plan.task !== 'test') return;
      // Vitest's cache knows a module by its own text alone.
      (context.defineCacheKeyGenerator ?? context.experimental_defineCacheKeyGenerator)?.(
        () => false,
      );
      reportChangedSources(vitest.vite);
      if (!session().plan.typeCheck || checking.has(project.vite)) return;
      checking.add(project.vite);
      vitest.config.reporters.push(typeReporter(session(), project.vite, vitest.logger));
    },
    closeBundle() {
      running.delete(this.environment as DevEnvironment);
    },
  };
}
