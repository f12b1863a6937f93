/** `ng generate ngcast:revert`: gives each of ngcast's targets back to Angular's builder. */

import type { Targets } from '../plan/workspace.js';
import { KEPT, OFFICIAL } from './builders.js';
import { edit, findTargets, layers, readJson, references, setBuilder } from './workspace.js';
import type { Found, Rule, Tree } from './workspace.js';

export default function revert(): Rule {
  return (tree, { logger }) => {
    const targets = findTargets(tree);
    const switched = targets.filter(({ builder }) => builder.startsWith('ngcast:'));
    for (const found of switched) {
      const kept = targets.find(({ id }) => id === found.id + KEPT);
      const builder = kept?.builder ?? official(tree, found, targets);
      setBuilder(tree, found, builder);
      if (kept) removeCopy(tree, kept, found, targets);
      logger.info(`Switched ${found.id} to ${builder}.`);
    }
    const { targetDefaults = {} } = readJson<{ targetDefaults?: Targets }>(tree, '/nx.json') ?? {};
    for (const key of Object.keys(targetDefaults).filter((it) => it.startsWith('ngcast:'))) {
      edit(tree, '/nx.json', ['targetDefaults', key], undefined);
    }
    if (switched.length === 0) logger.info('No target uses ngcast.');
  };
}

function official(tree: Tree, found: Found, targets: Found[]): string {
  type Manifest = Record<'dependencies' | 'devDependencies', object | undefined>;
  const manifest = readJson<Manifest>(tree, '/package.json');
  const installed = Object.keys({ ...manifest?.dependencies, ...manifest?.devDependencies });
  const candidates = (OFFICIAL[found.builder.replace('ngcast:', '')] ?? []).filter((builder) => {
    return suits(tree, builder, found, targets);
  });
  const [first = found.builder] = candidates;
  return candidates.find((builder) => installed.includes(builder.split(':')[0] ?? '')) ?? first;
}

function suits(tree: Tree, builder: string, found: Found, targets: Found[]): boolean {
  if (found.builder === 'ngcast:library') {
    const isPackagr =
      layers(found).some(([options]) => options['project']) ||
      tree.exists(`${found.root}/ng-package.json`);
    return (builder === '@angular/build:library') !== isPackagr;
  }
  // `@angular/build` cannot serve or read what the older builder builds.
  const ids = references(found).map(({ id }) => id);
  const isOlder = targets.some(
    (it) => ids.includes(it.id) && it.builder.endsWith(':browser-esbuild'),
  );
  return !(isOlder && builder.startsWith('@angular/build:'));
}

function removeCopy(tree: Tree, kept: Found, found: Found, targets: Found[]): void {
  for (const other of targets) {
    for (const { path, renamed } of references(other).filter(({ id }) => id === kept.id)) {
      edit(tree, other.file, path, renamed(found.name));
    }
  }
  edit(tree, kept.file, kept.path, undefined);
}
