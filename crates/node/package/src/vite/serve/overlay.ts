/** Shows the development server's errors in the terminal and in Vite's overlay, and checks types. */

import { setTimeout as sleep } from 'node:timers/promises';
import { stripVTControlCharacters } from 'node:util';
import type { ViteDevServer } from 'vite';
import { isError } from '../../errors.js';
import type { Diagnostic } from '../../native.js';
import type { Session } from '../session.js';
import { StyleError, type Location } from '../styles/errors.js';

export const OVERLAY = '/@ngcast/overlay';

/**
 * The page's side. Vite's client takes any hot update for the end of an error: it closes the
 * overlay, or reloads the page if the update is its first. So the overlay hides from it meanwhile.
 */
export function overlayModule(isShown: boolean, version: number): string {
  return `import { ErrorOverlay } from '/@vite/client';
let overlay;
import.meta.hot.on('ngcast:errors', ({ error }) => {
  overlay?.close();
  overlay = error && ${isShown} ? document.body.appendChild(new ErrorOverlay(error)) : undefined;
});
import.meta.hot.on('vite:beforeUpdate', () => {
  const hidden = overlay;
  if (!hidden?.isConnected) return;
  hidden.remove();
  setTimeout(() => hidden === overlay && document.body.append(hidden));
});
import.meta.hot.send('ngcast:ready', { version: ${version} });
`;
}

/** What went wrong outside the compiler, such as in Sass or in resolving an import. */
export interface Failure {
  text: string;
  location?: Location;
}

export function failureOf(error: unknown): Failure {
  if (error instanceof StyleError) return { text: error.message, location: error.location };
  const { message = String(error), loc } = error as { message?: string; loc?: Location };
  const text = stripVTControlCharacters(message);
  if (!loc?.file) return { text };
  return { text: `${text}\n --> ${loc.file}:${loc.line}:${loc.column}`, location: loc };
}

/** TypeScript waits this long after an edit, so that the hot update has the processor first. */
const QUIET_MILLISECONDS = 150;

export class Overlay {
  readonly #server: ViteDevServer;
  readonly #session: Session;
  /** What the compiler finds without types. It is always up to date. */
  #untyped: Diagnostic[] = [];
  /** What only TypeScript finds. It stands until the next check has finished. */
  #typed: Diagnostic[] = [];
  #checkFailures: Failure[] = [];
  #failures: Failure[] = [];
  #logged = new Set<string>();
  #shown: string | undefined;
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

  get hasErrors(): boolean {
    return this.#shown !== undefined;
  }

  /** Takes the place of the earlier failures. */
  show(failures: Failure[]): void {
    this.#failures = failures;
    this.#untyped = this.#session.project.diagnostics();
    this.#publish();
  }

  /** Shows soon what TypeScript finds. */
  checkTypes(): void {
    const edit = ++this.#edits;
    const turn = Promise.all([this.#checking, sleep(QUIET_MILLISECONDS)]);
    this.#checking = turn.then(() => this.#check(edit));
  }

  /** Drops the checks that have not begun. */
  stop(): void {
    this.#edits++;
  }

  async #check(edit: number): Promise<void> {
    if (edit !== this.#edits) return;
    const [result] = await Promise.allSettled([this.#session.check()]);
    if (edit !== this.#edits) return;
    if (result.status === 'fulfilled') {
      const known = new Set(this.#untyped.map(({ text }) => text));
      this.#typed = result.value.filter(({ text }) => !known.has(text));
      this.#checkFailures = [];
    } else {
      this.#checkFailures = [{ text: `cannot check types: ${failureOf(result.reason).text}` }];
    }
    this.#publish();
  }

  #errors(): Failure[] {
    const errors = [...this.#untyped, ...this.#typed].filter(isError);
    const placed = errors.map(({ text, file, line, column }) => {
      return { text, location: { file, line, column } };
    });
    const all = [...placed, ...this.#failures, ...this.#checkFailures];
    // A partial that many sheets use fails each of them.
    return [...new Map(all.map((failure) => [failure.text, failure])).values()];
  }

  #publish(): void {
    const { logger } = this.#server.config;
    const warnings = [...this.#untyped, ...this.#typed].filter((found) => !isError(found));
    const errors = this.#errors();
    const isNew = ({ text }: Failure): boolean => !this.#logged.has(text);
    for (const { text } of warnings.filter(isNew)) logger.warn(`${text}\n`);
    for (const { text } of errors.filter(isNew)) logger.error(`${text}\n`);
    this.#logged = new Set([...warnings, ...errors].map(({ text }) => text));

    const error = this.#error();
    if (error?.frame === this.#shown) return;
    if (!error) logger.info('No errors.', { timestamp: true });
    this.#shown = error?.frame;
    this.#server.environments.client.hot.send('ngcast:errors', { error });
  }

  /** In the form that Vite's overlay takes. */
  #error(): { frame: string; [field: string]: unknown } | undefined {
    const errors = this.#errors();
    const [first] = errors;
    if (!first) return undefined;
    const frame = stripVTControlCharacters(errors.map(({ text }) => text).join('\n\n'));
    const [message] = frame.split('\n');
    return { plugin: 'ngcast', message, frame, stack: '', loc: first.location };
  }
}
