/** `ng add ngcast`: switches each target that ngcast can run, and says why it leaves the others. */

import { link } from '../index.js';
import type { Targets } from '../plan/workspace.js';
import { KEPT, OFFICIAL } from './builders.js';
import { ownOptions, refusesOption } from './options.js';
import { edit, findTargets, layers, readJson, references, setBuilder } from './workspace.js';
import type { Found, Rule, Tree } from './workspace.js';

/** The builders that have no counterpart, by the end of their names. Others are none of our business. */
const FOREIGN: [RegExp, string][] = [
  [/:karma$/, 'ngcast runs Vitest, not Karma'],
  [/:(jest|web-test-runner)$/, 'ngcast runs Vitest'],
  [
    /:(webpack-)?(browser|server)$/,
    'it builds with webpack; migrate to the application builder first',
  ],
  [
    /:(application|dev-server|unit-test|extract-i18n|ng-packagr-lite)$/,
    'ngcast does not know what it adds',
  ],
];

export default function ngAdd(): Rule {
  return async (tree, { logger }) => {
    const refusal = await versionRefusal(tree);
    if (refusal) return logger.info(`Left every target: ${refusal}.`);
    const targets = findTargets(tree);
    if (targets.length === 0)
      throw new Error('found no targets in angular.json or in a project.json');
    const reasons = new Map(targets.map((found) => [found.id, whyLeft(found, targets)]));
    const switched = targets.filter((found) => counterpart(found) && !reasons.get(found.id));
    const others = targets.filter(
      (it) => !switched.includes(it) && !it.builder.startsWith('ngcast:'),
    );

    for (const found of switched) {
      const builder = `ngcast:${counterpart(found)}`;
      setBuilder(tree, found, builder);
      copyNxDefaults(tree, found.builder, builder);
      logger.info(`Switched ${found.id} to ${builder}.`);
    }
    for (const { id, builder } of others) {
      if (reasons.get(id)) logger.info(`Left ${id} with ${builder}: ${reasons.get(id)}.`);
    }
    for (const found of switched) {
      const users = keepFor(tree, found, others);
      if (users.length > 0)
        logger.info(`Kept ${found.id + KEPT} as it was, for ${users.join(', ')}.`);
    }
    logger.info(
      switched.length > 0 ? 'To switch back: ng generate ngcast:revert' : 'Nothing to switch.',
    );
  };
}

/** The compiler knows which versions of Angular it supports, and says so even of an empty file. */
async function versionRefusal(tree: Tree): Promise<string | undefined> {
  const manifest = readJson<{ version: string }>(tree, '/node_modules/@angular/core/package.json');
  if (!manifest) return undefined;
  try {
    await link('empty.mjs', { contents: '', angularVersion: manifest.version });
    return undefined;
  } catch (error) {
    return (error as Error).message;
  }
}

function counterpart({ builder }: Found): string | undefined {
  return Object.keys(OFFICIAL).find((name) => OFFICIAL[name]?.includes(builder));
}

function whyLeft(found: Found, targets: Found[]): string | undefined {
  const name = counterpart(found);
  if (!name) return FOREIGN.find(([pattern]) => pattern.test(found.builder))?.[1];
  if (found.name.endsWith(KEPT)) return 'other targets need it';

  const options = layers(found).flatMap(([layer]) => Object.entries(layer));
  if (options.some(([key, value]) => key === 'runner' && value !== 'vitest')) {
    return 'ngcast runs Vitest, not Karma';
  }
  // One that fails today as well, as in a configuration left from an older Angular, is no loss.
  const own = ownOptions(name);
  const isLost = (key: string): boolean =>
    !own.includes(key) && !refusesOption(found.builder, key);
  const unknown = new Set(options.map(([key]) => key).filter(isLost));
  if (unknown.size > 0) return `ngcast has no option ${[...unknown].join(', ')}`;

  for (const { id } of references(found)) {
    const build = targets.find((it) => it.id === id && it !== found);
    if (!build || build.builder.startsWith('ngcast:')) continue;
    const rest = targets.filter((it) => it !== found);
    const isLeft = !counterpart(build) || whyLeft(build, rest);
    if (isLeft) return `it runs ${id}, which stays with ${build.builder}`;
  }
  return undefined;
}

/**
 * Another tool's target, such as Storybook's, reads the options of the build that it names and
 * expects Angular's builder there. It gets a copy of that target. Gives the ids of such targets.
 */
function keepFor(tree: Tree, found: Found, others: Found[]): string[] {
  const users = new Set<string>();
  for (const other of others) {
    for (const { path, renamed } of references(other).filter(({ id }) => id === found.id)) {
      edit(tree, other.file, path, renamed(found.name + KEPT));
      users.add(other.id);
    }
  }
  if (users.size > 0) edit(tree, found.file, found.path.with(-1, found.name + KEPT), found.target);
  return [...users];
}

/** Nx's caching and the order of its tasks may be set by the name of the executor. */
function copyNxDefaults(tree: Tree, from: string, to: string): void {
  const { targetDefaults = {} } = readJson<{ targetDefaults?: Targets }>(tree, '/nx.json') ?? {};
  const defaults = targetDefaults[from];
  if (!defaults || targetDefaults[to]) return;
  edit(tree, '/nx.json', ['targetDefaults', to], {
    ...defaults,
    executor: defaults.executor && to,
  });
}
