/** Which options a builder takes, by its schema. */

import { createRequire } from 'node:module';
import { posix } from 'node:path';
import { readJson, type Tree } from './workspace.js';

/** From each name to a builder, or to the name of the one that it stands for. */
type Builders = Record<string, string | { schema: string } | undefined>;

interface Schema {
  properties?: object;
  additionalProperties?: unknown;
}

const require = createRequire(import.meta.url);

/** `name` is such as `application`. */
export function ownOptions(name: string): string[] {
  const { builders } = require('../../builders.json') as {
    builders: Record<string, { schema: string }>;
  };
  const { properties = {} } = require(`../../${builders[name]?.schema}`) as Schema;
  return Object.keys(properties);
}

/** Whether a builder such as `@angular/build:application` is installed and fails on the option. */
export function refusesOption(tree: Tree, builder: string, option: string): boolean {
  const { properties = {}, additionalProperties } = installedSchema(tree, builder) ?? {};
  return additionalProperties === false && !(option in properties);
}

function installedSchema(tree: Tree, builder: string): Schema | undefined {
  const [packageName = '', name = ''] = builder.split(':');
  const folder = `/node_modules/${packageName}`;
  const { builders: listed } = readJson<{ builders?: string }>(tree, `${folder}/package.json`) ?? {};
  if (!listed) return undefined;
  const list = posix.join(folder, listed);
  const entry = readJson<{ builders?: Builders }>(tree, list)?.builders?.[name];
  if (typeof entry === 'string') return installedSchema(tree, entry);
  return entry && readJson<Schema>(tree, posix.join(list, '..', entry.schema));
}
