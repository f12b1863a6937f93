/**
 * Passes the development server's requests to the thread that runs the server's code. That code
 * replaces globals, such as `Promise` under Zone.js, which Vite and Sass would not survive.
 */

import { randomUUID } from 'node:crypto';
import { request as forward, type IncomingMessage, type ServerResponse } from 'node:http';
import { pipeline } from 'node:stream';
import { Worker } from 'node:worker_threads';
import type { Connect, HotPayload, ViteDevServer } from 'vite';
import { editTags } from '../../html.js';
import type { Plan } from '../../plan/plan.js';
import { serverPage } from '../../ssr/manifests.js';
import { developmentPage } from '../serve/page.js';
import type { Question, Setup } from './worker.js';

/** They describe one connection, and HTTP/2 forbids them. */
const CONNECTION_HEADER = /^(:|connection$|keep-alive$|transfer-encoding$)/;

export class RenderingThread {
  readonly #vite: ViteDevServer;
  readonly #plan: Plan;
  /** The name of a header that only this object and its thread know. */
  readonly #secret = `x-${randomUUID()}`;
  #worker: Worker | undefined;
  #port: Promise<number> | undefined;

  constructor(vite: ViteDevServer, plan: Plan) {
    this.#vite = vite;
    this.#plan = plan;
  }

  readonly middleware: Connect.NextHandleFunction = (request, response, next) => {
    this.#port ??= this.#start();
    this.#port.then((port) => this.#pass(port, request, response, next)).catch(next);
  };

  async close(): Promise<void> {
    await this.#worker?.terminate();
  }

  /** Gives the port that the thread listens on. If it dies, the next request starts another. */
  #start(): Promise<number> {
    const { logger, server } = this.#vite.config;
    const { outputMode, entry } = this.#plan.server ?? {};
    const workerData: Setup = {
      secret: this.#secret,
      runsEntry: Boolean(outputMode && entry),
      certificates: server.https && [server.https.cert ?? []].flat().map(String),
    };
    const worker = new Worker(new URL('worker.js', import.meta.url), { workerData, execArgv: [] });
    this.#worker = worker;
    worker.on('exit', () => (this.#port = undefined));
    return new Promise((resolve, reject) => {
      worker.on('error', (error: Error) => {
        logger.error(error.stack ?? String(error));
        reject(error);
      });
      worker.on('message', (message: number | [id: number, Question]) => {
        if (typeof message === 'number') return resolve(message);
        const [id, question] = message;
        this.#answer(question).then(
          (value) => worker.postMessage({ id, value }),
          (error: Error) => worker.postMessage({ id, failure: error.message }),
        );
      });
    });
  }

  async #answer(question: Question): Promise<unknown> {
    if ('invoke' in question) {
      const answer = await this.#vite.environments.ssr.hot.handleInvoke(
        question.invoke as HotPayload,
      );
      // A plugin's error may hold functions, which cannot be posted.
      if (!('error' in answer)) return answer;
      const { name, message, stack } = answer.error as Error;
      return { error: { name, message, stack } };
    }
    const html = await developmentPage(this.#vite, this.#plan);
    if (question.page === 'client') return html;
    const unmarked = (tag: string, name: string): string =>
      name === 'body' ? tag.replace(/ ngcm\b/, '') : tag;
    return serverPage(editTags(html, unmarked), this.#plan);
  }

  #pass(
    port: number,
    request: Connect.IncomingMessage,
    response: ServerResponse,
    next: Connect.NextFunction,
  ): void {
    const host = request.headers.host ?? request.headers[':authority'];
    const headers = { ...endToEnd(request), host: String(host), [this.#secret]: '' };
    // Vite has taken the base off `url`.
    const options = { method: request.method, path: request.originalUrl, headers };
    const passed = forward({ ...options, host: '127.0.0.1', port }, (answer) => {
      const failure = answer.headers[this.#secret];
      if (typeof failure === 'string') {
        answer.resume();
        return next(failure ? new Error(decodeURIComponent(failure)) : undefined);
      }
      const all = { ...this.#vite.config.server.headers, ...endToEnd(answer) };
      pipeline(answer, response.writeHead(answer.statusCode ?? 500, all), () => {});
    });
    request.pipe(passed.on('error', next));
  }
}

function endToEnd({ headers }: IncomingMessage): IncomingMessage['headers'] {
  const entries = Object.entries(headers).filter(([name]) => !CONNECTION_HEADER.test(name));
  return Object.fromEntries(entries);
}
