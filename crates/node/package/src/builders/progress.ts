/** Says that a long build is still at work, and how it ended. */

import type { Plan } from '../plan/plan.js';
import type { BuilderContext } from './builder.js';

const INTERVAL_MILLISECONDS = 5000;

export class Progress {
  readonly #plan: Plan;
  readonly #context: BuilderContext;
  #started = performance.now();
  #timer: NodeJS.Timeout | undefined;

  constructor(plan: Plan, context: BuilderContext) {
    this.#plan = plan;
    this.#context = context;
  }

  start(): void {
    this.#started = performance.now();
    this.#context.reportRunning();
    if (this.#plan.build.progress === false) return;
    const tell = (): void =>
      this.#context.logger.info(`Building ${this.#plan.name}... [${this.#seconds(0)} seconds]`);
    this.#timer = setInterval(tell, INTERVAL_MILLISECONDS).unref();
  }

  /** The words are the Angular CLI's, since editors' tasks and scripts wait for them. */
  end(isSuccess: boolean): void {
    clearInterval(this.#timer);
    const outcome = isSuccess ? 'complete' : 'failed';
    this.#context.logger.info(
      `Application bundle generation ${outcome}. [${this.#seconds(3)} seconds]`,
    );
  }

  #seconds(digits: number): string {
    return ((performance.now() - this.#started) / 1000).toFixed(digits);
  }
}
