/** Compiles the application's TypeScript, and puts one file in the place of another. */

import { transformWithOxc, type Plugin, type Rolldown, type ViteDevServer } from 'vite';
import { optionalOutput, requiredOutput } from '../../errors.js';
import { binding } from '../../native.js';
import { readText, withoutQuery } from '../../files.js';
import type { Session } from '../session.js';
import { COMPONENT_STYLE } from '../styles/components.js';
import { withStaticPlatform } from './bootstrap.js';

/** Vite asks for the text of a file or for its address with these queries. */
export const SOURCE = {
  include: /\.([cm]?ts|tsx)(\?|$)/,
  exclude: [/[?&](raw|url|worker|sharedworker)(&|$)/, COMPONENT_STYLE],
};

/** For a source outside the program. As under Angular, the application's tsconfig holds for it too. */
export async function withoutTypes(
  { project }: Session,
  code: string,
  id: string,
): Promise<Rolldown.SourceDescription> {
  const flag = (name: string): boolean | undefined => project.flagOption(name) ?? undefined;
  const compilerOptions = {
    target: project.textOption('target') ?? undefined,
    experimentalDecorators: flag('experimentalDecorators'),
    useDefineForClassFields: flag('useDefineForClassFields'),
    verbatimModuleSyntax: flag('verbatimModuleSyntax'),
  };
  const options = { jsx: 'preserve', tsconfig: { compilerOptions } } as const;
  const output = await transformWithOxc(code, withoutQuery(id), options);
  return { ...output, moduleType: 'js' };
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
        const { plan, project, styles, handed } = session();
        const module = withoutQuery(id);
        // A web worker, say, belongs to another program and needs no Angular compiler.
        if (!project.contains(module) && !code.includes('@angular/')) {
          return withoutTypes(session(), code, id);
        }
        await handed.take(module, code, this);
        if (!project.contains(module)) project.addRoot(module);
        try {
          const css = await styles.process(
            module,
            project.styles(module),
            server?.environments.client ?? this,
          );
          const output = requiredOutput(await project.emitForBundler(module, css));
          return {
            map: { mappings: '' },
            ...output,
            code: withStaticPlatform(plan, output.code),
            moduleType: 'js',
          };
        } catch (error) {
          session().failedModules.add(module);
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
        const { plan, output, lowersAsync } = session();
        const options = {
          shake: plan.optimization.scripts,
          lowerAsync: lowersAsync,
          sourceMap: output.sourceMap,
        };
        if (!options.shake && !options.lowerAsync) return undefined;
        const optimized = optionalOutput(await binding().optimize(id, code, options));
        return optimized && { map: { mappings: '' }, ...optimized };
      },
    },
  };
}

/** The compiler replaces TypeScript files itself, but the plugins before it must see the same text. */
export function replacementsPlugin(session: () => Session): Plugin {
  return {
    name: 'ngcast:replacements',
    enforce: 'pre',
    applyToEnvironment: () => session().plan.fileReplacements.length > 0,
    load: {
      filter: { id: /\.([cm]?[jt]s|json)(\?import)?$/ },
      handler(id) {
        const pair = session().plan.fileReplacements.find(
          ({ replace }) => replace === withoutQuery(id),
        );
        if (pair && !SOURCE.include.test(id)) this.addWatchFile(pair.with);
        return pair && readText(pair.with);
      },
    },
  };
}
