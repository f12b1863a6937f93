/** Words a failed build for its user, who has no use for the stacks of the tools. */

import { posix } from 'node:path';
import { BuildError } from '../../errors.js';
import { absolute, withoutQuery } from '../../files.js';
import { SheetFailed, type Location } from '../styles/errors.js';

const STACK_FRAME = /^\s+at .*(?::\d+:\d+\)?|\((?:<anonymous>|index \d+|native)\))$\n?/gm;

/** The query of a sheet's module, and the names of the plugins that a fault has come through. */
const OWN_NAMES = /\?inline&ngcast[\w-]*|\[postcss\] (ngcast:\w+: |(?=\[))/g;

/** The bundler gathers its faults in one error. */
export function cleanFailure(error: unknown): BuildError {
  const { errors = [error] } = error as { errors?: unknown[] };
  const causes = errors.filter((fault) => !(fault instanceof SheetFailed));
  const texts = (causes.length > 0 ? causes : errors).map((fault) =>
    placedText(fault).replace(STACK_FRAME, '').replace(OWN_NAMES, '').trim(),
  );
  return new BuildError([...new Set(texts)].join('\n\n'));
}

/** Less and PostCSS's plugins give their place beside the message. */
function placedText(fault: unknown): string {
  const { message = fault, loc } = Object(fault) as { message?: unknown; loc?: Partial<Location> };
  const text = String(message);
  if (!loc?.file || text.includes(posix.basename(absolute(withoutQuery(loc.file))))) return text;
  return `${loc.file}:${loc.line}:${loc.column}: ${text}`;
}
