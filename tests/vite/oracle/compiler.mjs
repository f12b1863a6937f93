import { createRequire } from 'node:module';
import { join, resolve } from 'node:path';
import { pathToFileURL } from 'node:url';

/** Angular's compiler, as installed in `folder` under `name`. */
export function loadCompiler(folder, name = '@angular/compiler') {
  return import(pathToFileURL(createRequire(join(resolve(folder), 'package.json')).resolve(name)).href);
}
