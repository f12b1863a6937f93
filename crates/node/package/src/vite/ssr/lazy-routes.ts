/**
 * Tells the server which module each lazy route loads, so that its page can preload the chunk.
 * `{ path, loadComponent: () => import('./a') }` gets the property `ɵentryName: 'src/a.ts'`.
 */

import { posix } from 'node:path';
import { Visitor, parseSync, type ESTree, type Plugin } from 'vite';
import { TYPESCRIPT_FILE } from '../../files.js';
import type { Session } from '../session.js';

interface LazyRoute {
  /** Where the property that loads it ends. */
  end: number;
  specifier: string;
}

export function lazyRoutesPlugin(session: () => Session): Plugin {
  return {
    name: 'ngcast:lazy-routes',
    apply: 'build',
    applyToEnvironment: ({ name }) => name === 'ssr',
    transform: {
      filter: { id: TYPESCRIPT_FILE, code: /\bload(Component|Children)\b/ },
      async handler(code, id) {
        const pieces: string[] = [];
        let copied = 0;
        for (const { end, specifier } of lazyRoutes(code)) {
          const module = await this.resolve(specifier, id);
          if (!module || module.external) continue;
          const name = JSON.stringify(posix.relative(session().plan.root, module.id));
          pieces.push(code.slice(copied, end), `, ɵentryName: ${name}`);
          copied = end;
        }
        // No line moves, so the source map still holds.
        return { code: pieces.join('') + code.slice(copied), map: null };
      },
    },
  };
}

function lazyRoutes(code: string): LazyRoute[] {
  const imports: ESTree.ImportExpression[] = [];
  const loaders: ESTree.Span[] = [];
  const visitor = new Visitor({
    ImportExpression: (node) => void imports.push(node),
    ObjectExpression({ properties }) {
      const named = (...names: string[]): ESTree.Span | undefined =>
        properties.find(
          (it) => 'key' in it && it.key.type === 'Identifier' && names.includes(it.key.name),
        );
      const loader = named('loadComponent', 'loadChildren');
      if (loader && named('path')) loaders.push(loader);
    },
  });
  visitor.visit(parseSync('routes.js', code).program);
  return loaders
    .toSorted((a, b) => a.end - b.end)
    .flatMap(({ start, end }) => {
      // A loader that chooses among modules has none that is sure to be needed.
      const [only, another] = imports.filter((node) => start <= node.start && node.end <= end);
      const specifier = only?.source.type === 'Literal' ? only.source.value : undefined;
      return typeof specifier === 'string' && !another ? [{ end, specifier }] : [];
    });
}
