/** The modules that tell `@angular/ssr` what the build has made. */

import { hash } from 'node:crypto';
import { realpathSync } from 'node:fs';
import { createRequire } from 'node:module';
import { isAbsolute, posix } from 'node:path';
import { pathToFileURL } from 'node:url';
import { readJson, readText } from '../files.js';
import { attribute, editTags, tagsOf } from '../html.js';
import { DEFAULT_LOCALE } from '../plan/locale.js';
import type { Plan } from '../plan/plan.js';
import { initialChunks, textOf, type Bundle, type Files, type Site } from '../steps/output.js';
import { withNonce } from '../steps/page.js';
import { APPLICATION } from './names.js';

type Location = Pick<Site, 'locale' | 'subPath'>;

/** For the server as a whole: where each locale's application is. */
export function engineManifest(plan: Plan, sites: Location[], baseHref = plan.baseHref): string {
  const fields = {
    basePath: (baseHref || '/').replace(/(.)\/$/, '$1'),
    allowedHosts: plan.server?.allowedHosts,
    supportedLocales: Object.fromEntries(
      sites.map((it) => [it.locale ?? DEFAULT_LOCALE, it.subPath]),
    ),
  };
  const entryPoints = sites.map(({ subPath }) => {
    const file = JSON.stringify(`./${posix.join(subPath, APPLICATION)}`);
    return `    ${JSON.stringify(subPath)}: () => import(${file}),\n`;
  });
  return moduleOf(fields, `  entryPoints: {\n${entryPoints.join('')}  },\n`);
}

/** For one locale. `assets` is JavaScript. */
export function appManifest(fields: object, assets: string): string {
  const bootstrap = `() => import('./${APPLICATION}').then((module) => module.default)`;
  return moduleOf(fields, `  bootstrap: ${bootstrap},\n  assets: ${assets},\n`);
}

/** Each asset's text becomes a module, which is added to `files` and loaded on demand. */
export function lazyAssets(assets: Map<string, string>, files: Files): string {
  const lines = [...assets].map(([name, text]) => {
    const file = `assets-chunks/${hash('sha256', name).slice(0, 16)}.mjs`;
    files.set(file, `export default ${JSON.stringify(text)};\n`);
    const facts = `size: ${Buffer.byteLength(text)}, hash: '${hash('sha256', text)}'`;
    const load = `() => import('./${file}').then((module) => module.default)`;
    return `    ${JSON.stringify(name)}: { ${facts}, text: ${load} },\n`;
  });
  return `{\n${lines.join('')}  }`;
}

function moduleOf(fields: object, code: string): string {
  const lines = Object.entries(fields).map(
    ([key, value]) => `  ${key}: ${JSON.stringify(value)},\n`,
  );
  return `export default {\n${lines.join('')}${code}};\n`;
}

/** The page to render on, with the script that records events until the application has hydrated. */
export function serverPage(html: string, plan: Plan): string {
  const contract = plan.packageFile('@angular/core/event-dispatch-contract.min.js');
  const start = '<script type="text/javascript" id="ng-event-dispatch-contract">';
  const script = contract ? `${start}${readText(contract)}</script>` : '';
  return withNonce(editTags(html, (tag, name) => (name === 'body' ? tag + script : tag)));
}

/** From each lazy module to the files that a page which shows it should preload. */
export function preloads(browser: Bundle, { root, deployUrl }: Plan): Record<string, string[]> {
  const initial = new Set(initialChunks(browser).map(({ file }) => file));
  const entries = browser.chunks.flatMap(({ kind, file, imports, facade, sources }) => {
    if (kind !== 'module' || initial.has(file)) return [];
    const needed = [file, ...imports].filter((name) => !initial.has(name) && name.endsWith('.js'));
    const addresses = needed.map((name) => deployUrl + encodeURI(name));
    // A lazy module that others import too may lie in a shared chunk, which has no facade.
    const modules = facade ? [facade] : [...sources.keys()].filter(isAbsolute);
    return modules.map((path) => [posix.relative(root, path), addresses] as const);
  });
  return Object.fromEntries(entries);
}

interface SheetCompiler {
  compileSheet(css: string, options: { href: string }): unknown;
  encodePlan(sheet: unknown): unknown;
}

/**
 * The fields with which the server inlines each page's critical CSS. A recent `@angular/ssr` takes
 * sheets that its own beasties has compiled; an older one parses those that are added to `assets`.
 */
export async function criticalCss(
  { files, chunks }: Bundle,
  plan: Plan,
  page: string,
  assets: Map<string, string>,
): Promise<object> {
  if (!plan.optimization.inlineCritical) return {};
  const sheets = chunks.filter(({ kind }) => kind === 'style').map(({ file }) => file);
  const manifest = realpathSync(plan.packageFile('@angular/ssr/package.json') ?? '');
  const { dependencies = {} } = readJson(manifest) as { dependencies?: object };
  if (!('beasties' in dependencies)) {
    for (const name of sheets) assets.set(name, textOf(files.get(name)));
    return { inlineCriticalCss: true };
  }
  const path = createRequire(manifest).resolve('beasties/compiler');
  const { compileSheet, encodePlan } = (await import(pathToFileURL(path).href)) as SheetCompiler;
  const criticalCssPlans = sheets.map((name) => {
    const href = plan.deployUrl ? plan.deployUrl + name : `/${name}`;
    return encodePlan(compileSheet(textOf(files.get(name)), { href }));
  });
  const [nonce] = tagsOf(page).flatMap(({ tag }) => attribute(tag, 'ngcspnonce') || []);
  return { criticalCssPlans, nonce };
}
