/** The thread in which the development server runs the server's code. `thread.ts` is its other end. */

import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import tls from 'node:tls';
import { parentPort, workerData } from 'node:worker_threads';
import { ModuleRunner, createNodeImportMeta } from 'vite/module-runner';
import * as names from '../../ssr/names.js';
import { RENDER_TIMEOUT, fromWeb, middlewareOf, trustViteHosts } from '../../ssr/runtime.js';
import type { ApplicationModule, Middleware, ServerModule } from '../../ssr/runtime.js';

export interface Setup {
  /** A header of each request. In a response it holds an error, or is empty if no route matched. */
  secret: string;
  /** Whether requests go through server.ts. */
  runsEntry: boolean;
  /** Those of the development server, if it speaks HTTPS. */
  certificates: string[] | undefined;
}

export type Question = { invoke: unknown } | { page: 'client' | 'server' };

type Answer = { id: number; value?: unknown; failure?: string };

const { secret, runsEntry, certificates } = workerData as Setup;

const waiting = new Map<number, (answer: Answer) => void>();
let lastId = 0;
parentPort?.on('message', (answer: Answer) => waiting.get(answer.id)?.(answer));

async function ask<Value>(question: Question): Promise<Value> {
  const id = ++lastId;
  const { value, failure } = await new Promise<Answer>((resolve) => {
    waiting.set(id, resolve);
    parentPort?.postMessage([id, question]);
  });
  waiting.delete(id);
  if (failure !== undefined) throw new Error(failure);
  return value as Value;
}

const runner = new ModuleRunner({
  transport: { invoke: (invoke) => ask({ invoke }) },
  hmr: false,
  createImportMeta: createNodeImportMeta,
});

/** An import evaluates anew whatever Vite has found stale since the last. */
const load = <Module>(name: string): Promise<Module> => runner.import<Module>(names.MODULES + name);

Reflect.set(globalThis, names.DEVELOPMENT_PAGES, {
  [names.CLIENT_PAGE]: { text: () => ask({ page: 'client' }) },
  [names.SERVER_PAGE]: { text: () => ask({ page: 'server' }) },
});

let application: ApplicationModule | undefined;

async function currentHandler(): Promise<Middleware> {
  const latest = await load<ApplicationModule>(names.APPLICATION);
  if (latest !== application) {
    latest.ɵdestroyAngularServerApp();
    application = latest;
  }
  if (runsEntry) {
    const server = await load<ServerModule>(names.SERVER);
    trustViteHosts(server);
    if (server.AngularAppEngine) server.AngularAppEngine.ɵallowStaticRouteRender = true;
    const handler = middlewareOf(server);
    if (handler) return handler;
  }
  const app = latest.ɵgetOrCreateAngularServerApp({ allowStaticRouteRender: true });
  const signal = AbortSignal.timeout(RENDER_TIMEOUT);
  return fromWeb((request) => app.handle(new Request(request, { signal })));
}

// A page that is being rendered may fetch from the development server.
if (certificates) tls.setDefaultCACertificates?.([...tls.getCACertificates(), ...certificates]);

const listener = createServer((request, response) => {
  // Only the development server, which has checked the request's host, may ask.
  if (!(secret in request.headers)) return void response.writeHead(403).end();
  delete request.headers[secret];
  if (certificates) Object.assign(request.socket, { encrypted: true });
  const giveBack = (error?: unknown): void => {
    const message = error ? String((error as Error).message || error) : '';
    if (response.headersSent) return void response.destroy();
    // A header has little room.
    response.setHeader(secret, encodeURIComponent(message.slice(0, 1500).toWellFormed())).end();
  };
  currentHandler()
    .then((handle) => handle(request, response, giveBack))
    .catch(giveBack);
});
listener.listen(0, '127.0.0.1', () => {
  parentPort?.postMessage((listener.address() as AddressInfo).port);
});
