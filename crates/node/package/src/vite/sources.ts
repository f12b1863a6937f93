/** Compiles the application's TypeScript, and resolves its imports as its tsconfig does. */

import { existsSync, readdirSync } from 'node:fs';
import { parse } from 'node:path';
import { normalizePath, transformWithOxc, type Plugin, type ViteDevServer } from 'vite';
import { optionalOutput, requiredOutput } from '../errors.js';
import { binding } from '../native.js';
import type { Session } from './session.js';
import { COMPONENT_STYLE } from './styles.js';
import { readText } from './workspace.js';

/** Vite asks for the text of a file or for its address with these queries. */
const SOURCE = { include: /\.[cm]?ts(\?|$)/, exclude: [/[?&](raw|url|worker|sharedworker)(&|$)/, COMPONENT_STYLE] };

export function withoutQuery(id: string): string {
  return id.replace(/\?.*/, '');
}

export function sourcesPlugin(session: () => Session): Plugin {
  let server: ViteDevServer | undefined;
  return {
    name: 'ngcast:sources',
    enforce: 'pre',
    configureServer(started) {
      server = started;
    },
    transform: {
      filter: { id: SOURCE },
      async handler(code, id) {
        const { project, styles } = session();
        const module = withoutQuery(id);
        if (!project.contains(module)) {
          // A web worker, say, belongs to another program and needs no Angular compiler.
          if (!code.includes('@angular/')) return { ...(await transformWithOxc(code, module)), moduleType: 'js' };
          project.addRoot(module);
        }
        try {
          const css = await styles.process(module, project.styles(module), server?.environments.client ?? this);
          return { map: { mappings: '' }, ...requiredOutput(await project.emit(module, css)), moduleType: 'js' };
        } catch (error) {
          session().hasFailedModule = true;
          throw error;
        }
      },
    },
  };
}

/** A step of its own, so that Vite composes its source map with the compiler's. */
export function optimizePlugin(session: () => Session): Plugin {
  return {
    name: 'ngcast:optimize',
    transform: {
      filter: { id: SOURCE, code: /ɵ|\basync\b/ },
      async handler(code, id) {
        const { workspace, output, lowersAsync } = session();
        const options = { shake: workspace.isOptimized, lowerAsync: lowersAsync, sourceMap: output.sourceMap };
        if (!options.shake && !options.lowerAsync) return undefined;
        const optimized = optionalOutput(await binding().optimize(id, code, options));
        return optimized && { map: { mappings: '' }, ...optimized };
      },
    },
  };
}

/** The compiler replaces TypeScript files itself. */
export function replacementsPlugin(session: () => Session): Plugin {
  return {
    name: 'ngcast:replacements',
    enforce: 'pre',
    applyToEnvironment: () => session().fileReplacements.some(({ replace }) => !SOURCE.include.test(replace)),
    load: {
      filter: { id: /\.([cm]?js|json)(\?import)?$/ },
      handler(id) {
        const pair = session().fileReplacements.find(({ replace }) => replace === withoutQuery(id));
        if (pair) this.addWatchFile(pair.with);
        return pair && readText(pair.with);
      },
    },
  };
}

export function pathsPlugin(session: () => Session): Plugin {
  let candidates: ((specifier: string) => string[]) | undefined;
  return {
    name: 'ngcast:paths',
    enforce: 'pre',
    resolveId: {
      filter: { id: /^[^./]/ },
      async handler(specifier, importer, options) {
        if (!importer || importer.includes('/node_modules/') || specifier.startsWith('\0')) return undefined;
        candidates ??= pathMapper(session().project.compilerOptions());
        const resolved = await Promise.all(candidates(specifier).map((path) => this.resolve(path, importer, options)));
        return resolved.find((found) => found && !found.id.endsWith('.d.ts') && existsSync(withoutQuery(found.id)));
      },
    },
  };
}

/** The files that `paths` and `baseUrl` offer for a specifier. An exact pattern wins, then the longest prefix. */
function pathMapper({ baseUrl, paths = {} }: { baseUrl?: string; paths?: Record<string, string[]> }) {
  const patterns = Object.entries(paths)
    .map(([pattern, targets]) => ({ parts: pattern.split('*'), targets }))
    .toSorted((a, b) => a.parts.length - b.parts.length || (b.parts[0]?.length ?? 0) - (a.parts[0]?.length ?? 0));
  const inBase = new Set(baseUrl ? readdirSync(baseUrl).flatMap((name) => [name, parse(name).name]) : []);
  return (specifier: string): string[] => {
    const match = patterns.find(({ parts: [start = '', end] }) =>
      end === undefined
        ? specifier === start
        : specifier.startsWith(start) && specifier.slice(start.length).endsWith(end),
    );
    const [start = '', end = ''] = match?.parts ?? [];
    const star = specifier.slice(start.length, specifier.length - end.length);
    const mapped = match?.targets.map((target) => target.replace('*', () => star)) ?? [];
    const based = inBase.has(specifier.split('/')[0] ?? '') ? [`${baseUrl}/${specifier}`] : [];
    return [...mapped, ...based].map(normalizePath);
  };
}
