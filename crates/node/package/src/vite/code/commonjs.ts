/**
 * A browser cannot load CommonJS. Vite converts that of packages as it pre-bundles them, and this
 * sends the application's own CommonJS files the same way.
 */

import { existsSync, readFileSync } from 'node:fs';
import { posix } from 'node:path';
import { parseAst, type DevEnvironment, type Plugin } from 'vite';

function isCommonJs(id: string): boolean {
  if (!/\.c?js$/.test(id) || id.includes('/node_modules/') || !existsSync(id)) return false;
  const code = readFileSync(id, 'utf8');
  if (!/\b(module\.exports|exports\s*[.[,)]|require\s*\()/.test(code)) return false;
  return !parseAst(code).body.some(({ type }) => /^(Import|Export)/.test(type));
}

export function localCommonJsPlugin(): Plugin {
  return {
    name: 'ngcast:local-commonjs',
    apply: 'serve',
    enforce: 'pre',
    async resolveId(specifier, importer, options) {
      const { depsOptimizer, config } = this.environment as DevEnvironment;
      if (!depsOptimizer || !importer || importer.includes('/node_modules/')) return undefined;
      const resolved = await this.resolve(specifier, importer, options);
      if (!resolved || !isCommonJs(resolved.id)) return resolved;
      const name = posix.relative(config.root, resolved.id).replaceAll('..', '_');
      const bundled = depsOptimizer.registerMissingImport(name, resolved.id);
      // Vite's search for dependencies reads on in the file itself.
      return 'scan' in options && options.scan
        ? resolved
        : depsOptimizer.getOptimizedDepId(bundled);
    },
  };
}
