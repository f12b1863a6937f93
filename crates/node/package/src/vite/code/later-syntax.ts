/** Standard decorators and `using`, which neither the compiler nor the bundler rewrites. TypeScript does. */

import { Visitor, parseSync, type Plugin } from 'vite';
import { withoutQuery } from '../../files.js';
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

/** An `@` that may start a decorator, and is not one of a comment's tags. */
const DECORATOR = /(^|[\n{};)]|\b(export|default))[ \t]*@[\w$(]/;

/** For a source that the compiler has not seen, such as a worker's, once its types are gone. */
export function leftDecoratorsPlugin(session: () => Session, isInWorker = false): Plugin {
  return {
    name: 'ngcast:left-decorators',
    enforce: 'pre',
    transform: {
      filter: { id: SOURCE, code: DECORATOR },
      handler(code, id) {
        if (!isInWorker && session().project.contains(withoutQuery(id))) return undefined;
        let found = false;
        new Visitor({ Decorator: () => void (found = true) }).visit(parseSync('a.js', code).program);
        return found ? withoutLaterSyntax(session(), code) : undefined;
      },
    },
  };
}

export function withoutLaterSyntax({ project }: Session, code: string): Promise<Output> {
  return project.lower(code.replace(LATER_SYNTAX, ''), typescriptFolder());
}
