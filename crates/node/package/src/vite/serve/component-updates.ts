/** The modules with which Angular's runtime replaces a component's template and styles. */

import type { Connect, DevEnvironment, Plugin } from 'vite';
import { requiredOutput } from '../../errors.js';
import type { Component } from '../../native.js';
import type { Session } from '../session.js';
import { invalidateFile, modulesOf } from './affected.js';

/** Where Angular's runtime asks for a component's new definition. */
const UPDATE_PATH = '/@ng/component';

/** An update may import what its template uses, so it is named as if it lay beside its source. */
export const UPDATE_ID = /^(.*)\.([^.]+)\.ngcast-update\.js$/;

export function componentUpdatePlugin(session: () => Session): Plugin {
  const filter = { id: UPDATE_ID };
  return {
    name: 'ngcast:component-update',
    apply: 'serve',
    enforce: 'pre',
    resolveId: { filter, handler: (id) => id },
    load: {
      filter,
      async handler(id) {
        const [, module = '', className = ''] = UPDATE_ID.exec(id) ?? [];
        const { project, styles } = session();
        const pipeline = this.environment as DevEnvironment;
        const css = await styles.process(module, project.styles(module), pipeline);
        return requiredOutput(await project.emitHotUpdate(module, className, css)).code;
      },
    },
  };
}

export class ComponentUpdates {
  readonly #client: DevEnvironment;
  readonly #latest = new Map<string, { module: string; timestamp: number; code: string }>();
  #timestamp = 0;

  constructor(client: DevEnvironment) {
    this.#client = client;
  }

  async send({ id, module, className }: Component): Promise<void> {
    const file = `${module}.${className}.ngcast-update.js`;
    invalidateFile(this.#client.moduleGraph, file);
    const result = await this.#client.transformRequest(file);
    // A browser runs the module at one address only once.
    const timestamp = (this.#timestamp = Math.max(Date.now(), this.#timestamp + 1));
    this.#latest.set(id, { module, timestamp, code: result?.code ?? '' });
    this.#client.hot.send('angular:component-update', { id, timestamp });
  }

  /** They do not fit the code that a reload brings. */
  clear(): void {
    this.#latest.clear();
  }

  readonly middleware: Connect.NextHandleFunction = (request, response, next) => {
    const [path = '', search] = (request.url ?? '').split('?');
    if (!path.endsWith(UPDATE_PATH)) return next();
    const query = new URLSearchParams(search);
    const code = this.#code(encodeURIComponent(query.get('c') ?? ''), Number(query.get('t')));
    const type = 'text/javascript; charset=utf-8';
    response.writeHead(200, { 'Content-Type': type, 'Cache-Control': 'no-store' }).end(code);
  };

  /**
   * Every component also asks once as it loads, with a time of its own. It is up to date then,
   * unless it was edited on its way, and so has not been compiled since.
   */
  #code(id: string, timestamp: number): string {
    const update = this.#latest.get(id);
    if (!update) return '';
    const isFresh = modulesOf(this.#client.moduleGraph, update.module).some(
      ({ transformResult }) => transformResult !== null,
    );
    return update.timestamp === timestamp || !isFresh ? update.code : '';
  }
}
