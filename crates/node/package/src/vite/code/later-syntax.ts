/** Standard decorators and `using`, which neither the compiler nor the bundler rewrites. TypeScript does. */

import type { Plugin } from 'vite';
import { typescriptFolder, type Output } from '../../native.js';
import type { Session } from '../session.js';
import { SOURCE } from './sources.js';

export const LATER_SYNTAX = /^"ngcast:later-syntax";$/m;

export function laterSyntaxPlugin(session: () => Session): Plugin {
  return {
    name: 'ngcast:later-syntax',
    enforce: 'pre',
    transform: {
      filter: { id: SOURCE, code: LATER_SYNTAX },
      handler: (code) => withoutLaterSyntax(session(), code),
    },
  };
}

export function withoutLaterSyntax({ project }: Session, code: string): Promise<Output> {
  return project.lower(code.replace(LATER_SYNTAX, ''), typescriptFolder());
}
