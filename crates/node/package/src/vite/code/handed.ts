/**
 * A plugin that runs before ngcast may change a source. The project then takes that code in place
 * of the saved text. Without such a plugin none of this runs.
 */

import { existsSync, readFileSync } from 'node:fs';
import { setImmediate as nextTurn } from 'node:timers/promises';
import { createFilter, type FilterPattern, type Plugin, type Rolldown } from 'vite';
import { readText } from '../../files.js';
import type { Changes, Edit } from '../../native.js';
import type { Session } from '../session.js';

/** These leave an application's TypeScript as it is, until it has been compiled. */
export function isKnownPlugin({ name }: Plugin): boolean {
  return /^(ngcast|vite|vitest|builtin|native|alias)(:|-internal|$)/.test(name);
}

type Matcher = (file: string) => boolean;
type IdFilter = FilterPattern | { include?: FilterPattern; exclude?: FilterPattern };

/** For each hook that may have a source before the compiler does, the files that it asks for. */
function earlierHooks(plugins: readonly Plugin[]): Matcher[] {
  const own = plugins.findIndex(({ name }) => name === 'ngcast:sources');
  return plugins.flatMap((plugin, index) => {
    if (isKnownPlugin(plugin)) return [];
    const { load, transform } = plugin;
    const isFirst = index < own || (typeof transform === 'object' && transform.order === 'pre');
    const hooks = [load, isFirst ? transform : undefined].filter((hook) => hook !== undefined);
    return hooks.map((hook) => matcherOf(typeof hook === 'object' ? hook.filter : undefined));
  });
}

function matcherOf(filter: object = {}): Matcher {
  const { id } = filter as { id?: IdFilter };
  const isPair = id instanceof Object && ('include' in id || 'exclude' in id);
  return isPair ? createFilter(id.include, id.exclude) : createFilter(id as FilterPattern);
}

export class HandedCode {
  /** The development server's way to send again what was compiled against other code. */
  onStale: ((modules: string[]) => void) | undefined;
  readonly #session: Session;
  #hooks: Matcher[] = [];
  /** The files for which the project has a text that is not saved. */
  readonly #texts = new Map<string, string>();
  readonly #compiled = new Set<string>();
  readonly #edits: Edit[] = [];

  // To know when the code of every source that matters has come.
  readonly #arrived = new Set<string>();
  readonly #awaited = new Map<string, () => void>();
  readonly #followed = new Set<string>();
  #complete: Promise<unknown> = Promise.resolve();

  constructor(session: Session) {
    this.#session = session;
  }

  configure(plugins: readonly Plugin[]): void {
    this.#hooks = earlierHooks(plugins);
  }

  mayDiffer(module: string): boolean {
    return this.#hooks.some((matches) => matches(module));
  }

  /** Whether the project is known only once Vite has loaded its sources. */
  get isExpected(): boolean {
    const { project } = this.#session;
    const mayCome = (file: string): boolean => project.contains(file) && this.mayDiffer(file);
    return this.#hooks.length > 0 && project.watchedFiles().some(mayCome);
  }

  /** Resolves when `module` can be compiled. */
  async take(module: string, code: string, context: Rolldown.PluginContext): Promise<void> {
    if (this.#hooks.length === 0) return;
    this.#note(module, code);
    this.#arrived.add(module);
    this.#awaited.get(module)?.();
    // Each edit runs the project's passes, so those that come together share one.
    await nextTurn();
    this.#apply();
    // A build cannot take back a module, and a selector in another file decides what it becomes.
    if (!this.onStale) {
      await this.#awaitImports(module, context);
      this.#apply();
    }
    this.#compiled.add(module);
  }

  /** Call it with the files that were edited. Gives the sources that must be handed over anew. */
  forget(files: string[]): string[] {
    const { plan, project } = this.#session;
    this.#followed.clear();
    const deleted = files.filter((file) => this.#texts.has(file) && !existsSync(file));
    if (deleted.length > 0) project.edit(deleted.map((file) => ({ file })));
    for (const file of deleted) this.#texts.delete(file);
    const modules = files.map(
      (file) => plan.fileReplacements.find((pair) => pair.with === file)?.replace ?? file,
    );
    for (const module of modules) this.#arrived.delete(module);
    return modules.filter((module) => this.mayDiffer(module) && project.contains(module));
  }

  #note(module: string, code: string): void {
    const pair = this.#session.plan.fileReplacements.find(({ replace }) => replace === module);
    const file = pair?.with ?? module;
    // As it was loaded. Vite takes a file for UTF-8, whatever it is.
    const loaded = (): string => (pair ? readText(file) : readFileSync(file, 'utf8'));
    const text = existsSync(file) && code === loaded() ? undefined : code.replace(/^\uFEFF/, '');
    if (text === this.#texts.get(file)) return;
    if (text === undefined) this.#texts.delete(file);
    else this.#texts.set(file, text);
    this.#compiled.delete(module);
    this.#edits.push({ file, text });
  }

  #apply(): void {
    if (this.#edits.length === 0) return;
    const { modules, components }: Changes = this.#session.project.edit(this.#edits.splice(0));
    const changed = [...modules, ...components.map(({ module }) => module)];
    this.onStale?.(changed.filter((module) => this.#compiled.delete(module)));
  }

  /** Has Vite load the sources that `module` leads to, and waits until their code has come. */
  #awaitImports(module: string, context: Rolldown.PluginContext): Promise<unknown> {
    const { project } = this.#session;
    const isMissing = (file: string): boolean =>
      !this.#arrived.has(file) && project.contains(file) && this.mayDiffer(file);
    const arrival = (id: string): Promise<void> =>
      new Promise((resolve) => {
        this.#awaited.set(id, resolve);
        // Whoever imports the file reports its faults.
        context.load({ id }).then(
          () => resolve(),
          () => resolve(),
        );
      });
    const found = this.#session.reachedFrom([module], this.#followed);
    this.#complete = Promise.all([this.#complete, ...found.filter(isMissing).map(arrival)]);
    return this.#complete;
  }
}
