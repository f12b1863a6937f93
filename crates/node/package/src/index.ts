/** ngcast's Node API: compile a template, link a library, transform and check a project. */

import { resolve } from 'node:path';
import { requiredOutput } from './errors.js';
import { binding, typescriptFolder } from './native.js';
import type {
  Changes,
  Diagnostic,
  Edit,
  LinkOptions,
  NativeProject,
  Output,
  ProjectOptions,
  Style,
} from './native.js';
import type { Directive, ProtoView } from './proto-view.js';

export { CompileError } from './errors.js';
export type {
  Changes,
  Component,
  Diagnostic,
  Edit,
  LinkOptions,
  Output,
  ProjectOptions,
  Style,
} from './native.js';
export type * from './proto-view.js';

export interface CompileOptions {
  /** What diagnostics call the template. */
  name?: string;
  /** The directives in scope. */
  directives?: Directive[];
  dialect?: 'angular' | 'classic';
}

/** Compiles a template to its ProtoView, or throws a `CompileError`. */
export function compile(
  template: string,
  options: CompileOptions = {},
): { protoView: ProtoView; warnings: Diagnostic[] } {
  const { name = 'template.html', directives, dialect } = options;
  const attempt = binding().compile(
    name,
    template,
    directives && JSON.stringify({ directives }),
    dialect,
  );
  return {
    protoView: JSON.parse(requiredOutput(attempt).code) as ProtoView,
    warnings: attempt.diagnostics,
  };
}

/** Links the partial declarations in a library's file, or in `contents` under that name. Rejects with a `CompileError`. */
export async function link(
  path: string,
  options: LinkOptions & { contents?: Uint8Array | string } = {},
): Promise<Output> {
  const { contents, ...rest } = options;
  return requiredOutput(
    await binding().link(
      path,
      typeof contents === 'string' ? Buffer.from(contents) : contents,
      rest,
    ),
  );
}

/** Every fault of a project, those that need types included. */
export async function check(tsconfig: string): Promise<Diagnostic[]> {
  const project = new Project(tsconfig, { checkOnly: true });
  try {
    return await project.check();
  } finally {
    await project.close();
  }
}

/** A TypeScript project that is analysed once and then kept up to date. */
export class Project {
  readonly #native: NativeProject;

  constructor(tsconfig: string, options: ProjectOptions = {}) {
    this.#native = new (binding().Project)(resolve(tsconfig), options);
  }

  /** The style sheets of a module's components. */
  styles(module: string): Style[] {
    return this.#native.styles(resolve(module));
  }

  /**
   * A module's JavaScript. `css` has the preprocessed text of each of its `styles`; without it they are taken as they
   * are. Rejects with a `CompileError`.
   */
  async transform(module: string, css?: string[]): Promise<Output> {
    return requiredOutput(await this.#native.emit(resolve(module), css));
  }

  /**
   * Reads again the files that were created, edited or deleted. A file that comes with a `text`
   * has that instead, saved or not, until it is named without one.
   */
  update(files: (string | Edit)[]): Changes {
    const edits = files.map((edit) => (typeof edit === 'string' ? { file: edit } : edit));
    return this.#native.edit(edits.map((edit) => ({ ...edit, file: resolve(edit.file) })));
  }

  /** The faults that show without types. */
  diagnostics(): Diagnostic[] {
    return this.#native.diagnostics();
  }

  /** Every fault. TypeScript stays running for the next call, until `close`. */
  check(): Promise<Diagnostic[]> {
    return this.#native.check(typescriptFolder());
  }

  /** Stops TypeScript. */
  close(): Promise<void> {
    return this.#native.close();
  }
}
