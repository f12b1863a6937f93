/** The build's end of a thread that runs a server's bundle. */

import { once } from 'node:events';
import { Worker } from 'node:worker_threads';
import type { Calls, Setup } from './worker.js';

export class Renderer {
  readonly #worker: Worker;
  /** Rejects when the application throws outside any call, or ends its thread. */
  readonly #death: Promise<never>;

  constructor(setup: Setup, usesSourceMaps: boolean) {
    this.#worker = new Worker(new URL('worker.js', import.meta.url), {
      workerData: setup,
      execArgv: usesSourceMaps ? ['--enable-source-maps'] : [],
      env: { ...process.env, NG_ALLOWED_HOSTS: 'localhost' },
    });
    this.#death = new Promise((_resolve, reject) => {
      this.#worker.on('error', reject);
      this.#worker.on('exit', () => reject(new Error('the application ended the process')));
    });
    this.#death.catch(() => {});
  }

  /** One at a time. */
  async call<Name extends keyof Calls>(
    name: Name,
    argument: Parameters<Calls[Name]>[0],
  ): Promise<Awaited<ReturnType<Calls[Name]>>> {
    this.#worker.postMessage([name, argument]);
    const [answer] = await Promise.race([this.#death, once(this.#worker, 'message')]);
    if ('failure' in answer) throw new Error(String(answer.failure));
    return answer.value;
  }

  async close(): Promise<void> {
    await this.#worker.terminate();
  }
}
