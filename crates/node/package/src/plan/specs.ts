/** Which specs a `test` target has. */

import { statSync } from 'node:fs';
import { posix } from 'node:path';
import { escapePath, globSync, isDynamicPattern } from 'tinyglobby';
import { absolute, isWithin } from '../files.js';
import type { Plan } from './plan.js';

const SPECS = '**/*.{spec,test}.ts';

/** Glob patterns, from the workspace's folder. */
export interface SpecPatterns {
  include: string[];
  exclude: string[];
}

export function specPatterns(plan: Plan): SpecPatterns {
  const { exclude = [] } = plan.test ?? {};
  const include = plan.test?.include?.length ? plan.test.include : [SPECS];
  return {
    include: include.map((written) => patternOf(plan, written, specBeside)),
    exclude: ['**/node_modules/**', ...exclude.map((written) => patternOf(plan, written))],
  };
}

export function specFiles(plan: Plan): string[] {
  const { include, exclude } = specPatterns(plan);
  const found = globSync(include, { cwd: plan.root, ignore: exclude, expandDirectories: false });
  return found.map((file) => plan.path(file)).toSorted();
}

/** A pattern starts in the source root, unless it spells out the way there. It may name a folder. */
function patternOf(plan: Plan, written: string, chosen = (file: string) => file): string {
  const { root, sourceRoot } = plan;
  const pattern = written.replaceAll('\\', '/');
  const path = isWithin(sourceRoot, plan.path(pattern))
    ? plan.path(pattern)
    : absolute(sourceRoot, pattern);
  const literal = (file: string): string => escapePath(posix.relative(root, file));
  const stats = statSync(path, { throwIfNoEntry: false });
  if (stats?.isDirectory()) return posix.join(literal(path), SPECS);
  if (stats || !isDynamicPattern(pattern)) return literal(chosen(path));
  return posix.join(literal(sourceRoot), posix.relative(sourceRoot, path));
}

/** `cart.ts` stands for `cart.spec.ts`, if there is one. */
function specBeside(file: string): string {
  const specs = ['spec', 'test'].map((kind) => file.replace(/\.\w+$/, `.${kind}$&`));
  return specs.find((spec) => statSync(spec, { throwIfNoEntry: false })) ?? file;
}

/** The files that run before the specs. */
export function setupFiles(plan: Plan): string[] {
  const { setupFiles: files = [], providersFile } = plan.test ?? {};
  return [...files, ...(providersFile ? [providersFile] : [])].map((file) => plan.path(file));
}
