/** Resolves the application's imports as the `paths` and `baseUrl` of its tsconfig do. */

import { existsSync, readdirSync } from 'node:fs';
import { parse } from 'node:path';
import { normalizePath, type Plugin } from 'vite';
import type { PathOptions } from '../../native.js';
import { withoutQuery } from '../../files.js';
import { matchesPattern } from '../../pattern.js';
import type { Session } from '../session.js';

/** Gives the files that a specifier may stand for. */
export type PathMapper = (specifier: string) => string[];

export function pathsPlugin(session: () => Session): Plugin {
  return {
    name: 'ngcast:paths',
    enforce: 'pre',
    resolveId: {
      filter: { id: /^[^./]/ },
      async handler(specifier, importer, options) {
        if (!importer || importer.includes('/node_modules/') || specifier.startsWith('\0'))
          return undefined;
        const candidates = session().pathMapper(specifier);
        const resolved = await Promise.all(
          candidates.map((path) => this.resolve(path, importer, options)),
        );
        return resolved.find(
          (found) => found && !found.id.endsWith('.d.ts') && existsSync(withoutQuery(found.id)),
        );
      },
    },
  };
}

/** An exact pattern wins, then the longest prefix. */
export function pathMapper({ baseUrl, paths = {} }: PathOptions): PathMapper {
  const patterns = Object.entries(paths)
    .map(([pattern, targets]) => ({ parts: pattern.split('*'), targets }))
    .toSorted(
      (a, b) =>
        a.parts.length - b.parts.length || (b.parts[0]?.length ?? 0) - (a.parts[0]?.length ?? 0),
    );
  const inBase = new Set(
    baseUrl ? readdirSync(baseUrl).flatMap((name) => [name, parse(name).name]) : [],
  );
  return (specifier) => {
    const match = patterns.find(({ parts }) => matchesPattern(parts, specifier));
    const [start = '', end = ''] = match?.parts ?? [];
    const star = specifier.slice(start.length, specifier.length - end.length);
    const mapped = match?.targets.map((target) => target.replace('*', () => star)) ?? [];
    const based = inBase.has(specifier.split('/')[0] ?? '') ? [`${baseUrl}/${specifier}`] : [];
    return [...mapped, ...based].map(normalizePath);
  };
}
