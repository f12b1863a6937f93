/** Faults in the input, as exceptions. */

import { inspect } from 'node:util';
import type { Attempt, Diagnostic, Output } from './native.js';

/** The input has errors. Any other exception means a wrong call or environment. */
export class CompileError extends Error {
  override readonly name = 'CompileError';
  readonly diagnostics: Diagnostic[];

  constructor(diagnostics: Diagnostic[]) {
    super(describe(diagnostics));
    this.diagnostics = diagnostics;
    // Where ngcast noticed the fault is of no use to the author of the input.
    this.stack = '';
  }
}

export function describe(diagnostics: Diagnostic[]): string {
  return diagnostics.map(({ text }) => text).join('\n\n');
}

export function isError({ severity }: Diagnostic): boolean {
  return severity === 'error';
}

export function throwErrors(diagnostics: Diagnostic[]): void {
  const errors = diagnostics.filter(isError);
  if (errors.length > 0) throw new CompileError(errors);
}

/** The output, if there was anything to do. */
export function optionalOutput({ output, diagnostics }: Attempt): Output | undefined {
  throwErrors(diagnostics);
  return output;
}

export function requiredOutput({ output, diagnostics }: Attempt): Output {
  if (!output) throw new CompileError(diagnostics);
  return output;
}

/** The workspace cannot be built as it is. It prints as its message, with no stack. */
export class BuildError extends Error {
  override readonly name = 'BuildError';

  constructor(message: string) {
    super(message);
    this.stack = message;
  }

  [inspect.custom](): string {
    return this.message;
  }
}
