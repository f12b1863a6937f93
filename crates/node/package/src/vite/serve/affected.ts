/** Finds in Vite's module graph what an edit concerns, and makes Vite forget it. */

import { posix } from 'node:path';
import { isCSSRequest, type EnvironmentModuleGraph, type EnvironmentModuleNode } from 'vite';
import type { Edit } from '../watcher.js';

export function invalidateFile(graph: EnvironmentModuleGraph, file: string): void {
  for (const module of graph.getModulesByFile(file) ?? []) graph.invalidateModule(module);
}

/** The modules whose own output depends on the file. */
export function modulesOf(graph: EnvironmentModuleGraph, file: string): EnvironmentModuleNode[] {
  const nodes = [...(graph.getModulesByFile(file) ?? [])];
  // A Sass partial is no module of its own, but is imported by each sheet that uses it.
  return nodes.flatMap((node) => (node.id === null ? [...node.importers] : [node]));
}

/** Those modules and, if a file has come or gone, the ones whose imports may now lead elsewhere. */
export function affectedModules(
  graph: EnvironmentModuleGraph,
  edits: Map<string, Edit>,
): Set<EnvironmentModuleNode> {
  const affected = new Set([...edits.keys()].flatMap((file) => modulesOf(graph, file)));
  const names = new Set<string>();
  for (const [file, edit] of edits) if (edit !== 'change') names.add(importedAs(file));
  if (names.size === 0) return affected;
  for (const [file, nodes] of graph.fileToModulesMap) {
    if (!names.has(importedAs(file))) continue;
    for (const node of nodes) node.importers.forEach((importer) => affected.add(importer));
  }
  return affected;
}

/**
 * What files have in common if one import may lead to either: `/src/a` for `/src/a.ts` and
 * `/src/a/index.ts`. Sass looks in several folders, so `/lib/_a.scss` gives only `a`.
 */
function importedAs(file: string): string {
  const isSheet = isCSSRequest(file);
  if (!isSheet && !/\.([cm]?[jt]s|tsx)$/.test(file)) return file;
  const stem = file.replace(/(\/_?index)?\.\w+$/, '');
  return isSheet ? posix.basename(stem).replace(/^_/, '') : stem;
}

/** Whether Vite can replace it by itself, as it can a sheet that a script imports. */
export function isAccepted(module: EnvironmentModuleNode): boolean {
  const accepts = ({ acceptedHmrDeps }: EnvironmentModuleNode): boolean =>
    acceptedHmrDeps.has(module);
  if (module.type === 'css') return false;
  return module.isSelfAccepting === true || [...module.importers].some(accepts);
}
