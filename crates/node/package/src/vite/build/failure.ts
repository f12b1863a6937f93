/** Words a failed build for its user, who has no use for the stacks of the tools. */

import { BuildError } from '../../errors.js';

const STACK_FRAME = /^\s+at .*(?::\d+:\d+\)?|\((?:<anonymous>|index \d+|native)\))$\n?/gm;

const OWN_QUERY = /\?inline&ngcast[\w-]*/g;

/** The bundler gathers its faults in one error. */
export function cleanFailure(error: unknown): BuildError {
  const { errors = [error] } = error as { errors?: unknown[] };
  const messages = errors.map((fault) =>
    fault instanceof Object && 'message' in fault ? fault.message : fault,
  );
  const texts = messages.map((text) =>
    String(text).replace(STACK_FRAME, '').replace(OWN_QUERY, '').trim(),
  );
  return new BuildError([...new Set(texts)].join('\n\n'));
}
