/** Joins the compiled modules of entry points into a bundle of code and one of types for each. */

import '../deep-stacks.js';
import { isAbsolute } from 'node:path';
import { rolldown, type OutputOptions, type Plugin, type RolldownOutput } from 'rolldown';
import { createFakeJsPlugin } from 'rolldown-plugin-dts';
import { BuildError } from '../errors.js';
import type { Output } from '../native.js';
import type { EntryPoint } from './plan.js';

export interface Module extends Output {
  /** What takes the place of the code, with a source map that leads into that. */
  lowered?: Output;
}

/** Entry points that are bundled together, since they have modules in common. */
export interface Group {
  entries: EntryPoint[];
  /** The JavaScript, or the declarations, of each of their sources. */
  modules: Map<string, Module>;
}

export interface Bundled {
  /** By their names in the package. */
  files: Map<string, string | Uint8Array>;
  /** The packages that it imports. */
  imports: string[];
  warnings: string[];
}

export interface BundleContext {
  destination: string;
  /** The source that a specifier in the source `from` names. */
  resolve(from: string, specifier: string): string | null;
}

/** What a library's bundle has by its nature. */
const EXPECTED_WARNINGS = new Set(['EMPTY_BUNDLE', 'UNUSED_EXTERNAL_IMPORT', 'THIS_IS_UNDEFINED']);

/** Nothing is shaken out of the code: only the application knows what it needs. */
export function bundleCode(group: Group, context: BundleContext): Promise<Bundled> {
  // As a step of its own, so that the bundler joins the two source maps.
  const lowering: Plugin = {
    name: 'ngcast:lowering',
    transform: (_, id) => group.modules.get(id)?.lowered,
  };
  return bundle(group, context, {
    folder: 'fesm2022',
    extension: 'mjs',
    idOf: (source) => source,
    plugins: [...group.modules.values()].some((it) => it.lowered) ? [lowering] : [],
    treeshake: false,
    output: { sourcemap: true, comments: { legal: true, annotation: true, jsdoc: false } },
  });
}

export function bundleTypes(group: Group, context: BundleContext): Promise<Bundled> {
  const sourcemap = [...group.modules.values()].some(({ map }) => map !== undefined);
  return bundle(group, context, {
    folder: 'types',
    extension: 'd.ts',
    // The plugin knows declarations by their name.
    idOf: (source) => source.replace(/(\.d)?\.([cm]?)tsx?$|$/, '.d.$2ts'),
    plugins: [createFakeJsPlugin({ sourcemap, cjsDefault: false, sideEffects: false })],
    treeshake: true,
    output: { sourcemap, comments: { legal: true, annotation: false, jsdoc: true } },
  });
}

interface Kind {
  folder: string;
  extension: string;
  /** The bundler's name for a source's module. */
  idOf(source: string): string;
  plugins: Plugin[];
  treeshake: boolean;
  output: OutputOptions;
}

async function bundle(group: Group, context: BundleContext, kind: Kind): Promise<Bundled> {
  const warnings: string[] = [];
  const build = await rolldown({
    input: Object.fromEntries(group.entries.map((it) => [it.bundle, kind.idOf(it.file)])),
    // A pattern spares a call into JavaScript for each import of a package.
    external: /^(?![./\0]|[a-z]:[\\/])/i,
    plugins: [modulesPlugin(group, context, kind), ...kind.plugins],
    treeshake: kind.treeshake,
    context: 'this',
    tsconfig: false,
    platform: 'neutral',
    checks: { circularDependency: false, pluginTimings: false },
    experimental: { attachDebugInfo: 'none' },
    onLog(level, { code = '', message }) {
      if (level === 'warn' && !EXPECTED_WARNINGS.has(code)) warnings.push(message);
    },
  });
  try {
    const { output } = await build.generate({
      ...kind.output,
      format: 'es',
      dir: `${context.destination}/${kind.folder}`,
      entryFileNames: `[name].${kind.extension}`,
      chunkFileNames: `${group.entries[0]?.bundle}-[name]-[hash].${kind.extension}`,
      hoistTransitiveImports: false,
    });
    return { ...collected(output, kind.folder), warnings };
  } finally {
    await build.close();
  }
}

function collected(output: RolldownOutput['output'], folder: string): Omit<Bundled, 'warnings'> {
  const files: Bundled['files'] = new Map();
  for (const item of output) {
    files.set(`${folder}/${item.fileName}`, item.type === 'chunk' ? item.code : item.source);
  }
  return { files, imports: output.flatMap((item) => (item.type === 'chunk' ? item.imports : [])) };
}

/** The bundler reads no file, and finds each where TypeScript found it. */
function modulesPlugin({ modules }: Group, context: BundleContext, { idOf }: Kind): Plugin {
  const sources = new Map([...modules.keys()].map((source) => [idOf(source), source]));
  return {
    name: 'ngcast:modules',
    resolveId: {
      order: 'pre',
      handler(specifier, importer) {
        if (specifier.startsWith('\0')) return undefined;
        const from = importer && sources.get(importer);
        if (!from) return isAbsolute(specifier) ? specifier : undefined;
        const source = context.resolve(from, specifier);
        if (source && modules.has(source)) return idOf(source);
        throw new BuildError(
          `${from} imports ${specifier}, which is no TypeScript or JSON source of the library`,
        );
      },
    },
    load(id) {
      const module = modules.get(sources.get(id) ?? '');
      if (!module) return undefined;
      const { code, map } = module;
      if (/\.d\.[cm]?ts$/.test(id)) return { code, map };
      return { code, map, moduleType: id.endsWith('.json') ? 'json' : 'js' };
    },
  };
}
