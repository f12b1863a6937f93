/** Shows the development server's errors in the terminal and in Vite's overlay, and checks types in the background. */

import { setTimeout as sleep } from 'node:timers/promises';
import { stripVTControlCharacters } from 'node:util';
import type { ViteDevServer } from 'vite';
import { describe, isError } from '../../errors.js';
import type { Diagnostic } from '../../native.js';
import type { Session } from '../session.js';

export const OVERLAY = '/@ngcast/overlay';

/** Vite's own messages can only add an overlay, and clear one by an update that may reload the page. */
export function overlayModule(isShown: boolean): string {
  return `import { ErrorOverlay } from '/@vite/client';
import.meta.hot.on('ngcast:errors', ({ error }) => {
  document.querySelectorAll('vite-error-overlay').forEach((overlay) => overlay.close());
  if (error && ${isShown}) document.body.append(new ErrorOverlay(error));
});
import.meta.hot.send('ngcast:ready');
`;
}

/** TypeScript waits this long after an edit, so that the hot update has the processor first. */
const QUIET_MILLISECONDS = 150;

export class Overlay {
  readonly #server: ViteDevServer;
  readonly #session: Session;
  #diagnostics: Diagnostic[] = [];
  /** What went wrong outside the compiler, such as in Sass. */
  #failures: string[] = [];
  #logged = new Set<string>();
  #hasShown = false;
  #edits = 0;
  #checking: Promise<void> = Promise.resolve();

  constructor(server: ViteDevServer, session: Session) {
    this.#server = server;
    this.#session = session;
    server.environments.client.hot.on('ngcast:ready', (_, client) => {
      const error = this.#error();
      if (error) client.send('ngcast:errors', { error });
    });
  }

  /** Shows what is wrong now, and soon after what TypeScript finds. */
  refresh(failures: string[] = []): void {
    const edit = ++this.#edits;
    [this.#diagnostics, this.#failures] = [this.#session.project.diagnostics(), failures];
    this.#publish();
    this.#checking = Promise.all([this.#checking, sleep(QUIET_MILLISECONDS)]).then(() =>
      this.#check(edit),
    );
  }

  /** Drops the checks that have not begun. */
  stop(): void {
    this.#edits++;
  }

  async #check(edit: number): Promise<void> {
    if (edit !== this.#edits) return;
    const [result] = await Promise.allSettled([this.#session.check()]);
    if (edit !== this.#edits) return;
    if (result.status === 'fulfilled') this.#diagnostics = result.value;
    else this.#failures.push(`cannot check types: ${String(result.reason)}`);
    this.#publish();
    this.#logged = new Set(this.#diagnostics.map(({ text }) => text).concat(this.#failures));
  }

  #publish(): void {
    const { logger } = this.#server.config;
    const failures = this.#failures.map((text) => ({ text, severity: 'error' }));
    for (const { text, severity } of [...this.#diagnostics, ...failures]) {
      if (!this.#logged.has(text)) logger[severity === 'error' ? 'error' : 'warn'](`${text}\n`);
      this.#logged.add(text);
    }
    const error = this.#error();
    if (error || this.#hasShown)
      this.#server.environments.client.hot.send('ngcast:errors', { error });
    this.#hasShown = error !== undefined;
  }

  #error(): object | undefined {
    const errors = this.#diagnostics.filter(isError);
    const [first] = errors;
    const frame = stripVTControlCharacters(
      [describe(errors), ...this.#failures].join('\n\n').trim(),
    );
    if (!frame) return undefined;
    const message = first ? `${first.code}: ${first.message}` : frame.split('\n')[0];
    return { plugin: 'ngcast', message, frame, stack: '', loc: first };
  }
}
