/** Says that a long build is still at work, and how it ended. */

import type { Plan } from '../plan/plan.js';
import { startTicker } from '../ticker.js';
import type { BuilderContext } from './builder.js';

export class Progress {
  readonly #plan: Plan;
  readonly #context: BuilderContext;
  #started = performance.now();
  #stopTicker = (): void => {};

  constructor(plan: Plan, context: BuilderContext) {
    this.#plan = plan;
    this.#context = context;
  }

  start(): void {
    this.#started = performance.now();
    this.#context.reportRunning();
    if (this.#plan.build.progress === false) return;
    const { logger } = this.#context;
    this.#stopTicker = startTicker(`Building ${this.#plan.name}`, (text) => logger.info(text));
  }

  /** The words are the Angular CLI's, since editors' tasks and scripts wait for them. */
  end(isSuccess: boolean): void {
    this.#stopTicker();
    const outcome = isSuccess ? 'complete' : 'failed';
    const seconds = ((performance.now() - this.#started) / 1000).toFixed(3);
    this.#context.logger.info(`Application bundle generation ${outcome}. [${seconds} seconds]`);
  }
}
