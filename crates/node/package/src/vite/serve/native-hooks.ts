/**
 * A server calls every hook of Vite's native plugins for every module and import, each time on
 * another thread. These three have nothing to do for a source, which is most of what is served.
 */

import type { Plugin } from 'vite';

const SOURCE = /^(\/|[a-z]:\/).*\.ts$/i;

/** Their `load` and `transform` take only helpers, JSON and the stand-ins for missing modules. */
const NOT_FOR_SOURCES = new Set([
  'builtin:oxc-runtime',
  'builtin:vite-json',
  'builtin:vite-resolve',
]);

export function nativeHooksPlugin(): Plugin {
  return {
    name: 'ngcast:native-hooks',
    enforce: 'pre',
    configureServer({ environments }) {
      const all = new Set(Object.values(environments).flatMap(({ plugins }) => plugins));
      for (const plugin of all) {
        if (NOT_FOR_SOURCES.has(plugin.name)) passOverSources(plugin);
        if (plugin.name === 'builtin:oxc-runtime') resolveOnlyHelpers(plugin);
      }
    },
  };
}

function passOverSources(plugin: Plugin): void {
  const filter = { id: { exclude: SOURCE } };
  const narrowed = <Handler extends Function>(hook: Handler | { handler: Handler }) =>
    typeof hook === 'function' ? { handler: hook, filter } : { filter, ...hook };
  plugin.load &&= narrowed(plugin.load);
  plugin.transform &&= narrowed(plugin.transform);
}

/** It resolves `@oxc-project/runtime/helpers/typeof`, and what such a helper imports. */
function resolveOnlyHelpers({ resolveId }: Plugin): void {
  if (typeof resolveId !== 'object') return;
  const { handler } = resolveId;
  resolveId.handler = function (id, importer, options) {
    const isIdle = !id.startsWith('@oxc-project') && !importer?.startsWith('\0');
    return isIdle ? undefined : handler.call(this, id, importer, options);
  };
}
