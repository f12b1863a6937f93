/** `serviceWorker`: Angular's worker, and the manifest of the files that it keeps. */

import { hash } from 'node:crypto';
import { existsSync } from 'node:fs';
import { posix } from 'node:path';
import { pathToFileURL } from 'node:url';
import { BuildError } from '../errors.js';
import { readJson } from '../files.js';
import type { Plan } from '../plan/plan.js';
import { bytesOf, textOf, type Contents, type Output } from './output.js';

/** What `@angular/service-worker/config` reads the site through. Its paths start with a slash. */
interface Filesystem {
  list(folder: string): Promise<string[]>;
  read(path: string): Promise<string>;
  hash(path: string): Promise<string>;
}

interface ConfigModule {
  Generator: new (
    files: Filesystem,
    baseHref: string,
  ) => { process(config: object): Promise<object> };
}

/** From the name in the site to the file of the package. The last two remove a worker from browsers. */
const WORKERS = {
  'ngsw-worker.js': 'ngsw-worker.js',
  'safety-worker.js': 'safety-worker.js',
  'worker-basic.min.js': 'safety-worker.js',
};

export async function addServiceWorkers({ sites }: Output, plan: Plan): Promise<void> {
  if (!plan.serviceWorker) return;
  const worker = plan.packageFile('@angular/service-worker/ngsw-worker.js');
  const generator = plan.packageFile('@angular/service-worker/fesm2022/config.mjs');
  if (!worker || !generator) throw new BuildError('"serviceWorker" needs @angular/service-worker');
  if (!existsSync(plan.serviceWorker)) {
    throw new BuildError(`cannot find ${plan.serviceWorker}, which configures the service worker`);
  }
  const { Generator } = (await import(pathToFileURL(generator).href)) as ConfigModule;
  const written = readJson(plan.serviceWorker) as object;
  const config = plan.page ? { ...written, index: plan.page.output } : written;

  // The locales share their assets.
  const hashes = new Map<Contents | undefined, string>();
  for (const { browser, baseHref = '/' } of sites) {
    const contents = (path: string): Contents | undefined => browser.files.get(path.slice(1));
    const filesystem: Filesystem = {
      list: async () => [...browser.files.keys()].map((name) => `/${name}`),
      read: async (path) => textOf(contents(path)),
      async hash(path) {
        const found = hashes.get(contents(path)) ?? hash('sha1', bytesOf(contents(path)));
        hashes.set(contents(path), found);
        return found;
      },
    };
    const manifest = await new Generator(filesystem, baseHref).process(config);
    browser.files.set('ngsw.json', JSON.stringify({ ...manifest, ...fixedTime() }, null, 2));
    for (const [name, source] of Object.entries(WORKERS)) {
      browser.files.set(name, { copyOf: posix.join(worker, '..', source) });
    }
  }
}

/** The manifest says when it was made, which `applicationMaxAge` counts from. */
function fixedTime(): { timestamp?: number } {
  const seconds = process.env['SOURCE_DATE_EPOCH'];
  return seconds ? { timestamp: Number(seconds) * 1000 } : {};
}
