/** Which options a builder takes, by its schema. */

import { createRequire } from 'node:module';
import { posix } from 'node:path';
import { packageFile, readJson } from '../files.js';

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
export function refusesOption(builder: string, option: string): boolean {
  const { properties = {}, additionalProperties } = installedSchema(builder) ?? {};
  return additionalProperties === false && !(option in properties);
}

function installedSchema(builder: string): Schema | undefined {
  const [packageName = '', name = ''] = builder.split(':');
  // The package may be installed above the workspace, where a schematic's tree does not reach.
  const manifest = packageFile(process.cwd(), `${packageName}/package.json`);
  if (!manifest) return undefined;
  const { builders: listed } = readJson(manifest) as { builders?: string };
  if (!listed) return undefined;
  const list = posix.join(manifest, '..', listed);
  const entry = (readJson(list) as { builders?: Builders }).builders?.[name];
  if (typeof entry === 'string') return installedSchema(entry);
  return entry && (readJson(posix.join(list, '..', entry.schema)) as Schema);
}
