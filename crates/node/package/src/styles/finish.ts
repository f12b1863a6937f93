/**
 * The last step of plain CSS: it is lowered for the browsers, and a build minifies it. esbuild does
 * that, as for Angular, since it leaves alone what it cannot prove to mean the same.
 */

import { isAbsolute } from 'node:path';
import { pathToFileURL } from 'node:url';
import { build, transform } from 'esbuild';
import type { BuildOptions, Message, OutputFile, Plugin } from 'esbuild';
import { fontSheet } from './fonts.js';
import type { Plan } from '../plan/plan.js';

export interface FinishedSheet {
  css: string;
  map?: string;
  warnings: string[];
}

/** A sheet after Sass and PostCSS. */
export interface Sheet {
  path: string;
  css: string;
  /** Its source map, as JSON. */
  map?: string;
}

function described({ text, location }: Message): string {
  return location ? `${location.file}: ${text}\n  ${location.lineText.trim().slice(0, 200)}` : text;
}

/** A component's sheet. Its nesting is always flattened, since scoping needs whole selectors. */
export async function finishSheet(
  sheet: Sheet,
  plan: Pick<Plan, 'browsers' | 'optimization' | 'root' | 'sourceMaps'>,
): Promise<FinishedSheet> {
  const options = {
    sourcemap: sheet.map !== undefined && 'external',
    sourcesContent: plan.sourceMaps.sourcesContent,
    target: plan.browsers,
    minify: plan.optimization.styles,
    legalComments: 'none',
    // Scoping cannot see into the `:is()` that would stand for a list of parents.
    supported: { nesting: false, 'is-pseudo-class': false },
  } as const;
  // Only a bundle follows imports, and writes a map's sources from the workspace's folder.
  const { inlineFonts } = plan.optimization;
  if (sheet.map || (inlineFonts && sheet.css.includes('@import'))) {
    const placed = { ...options, absWorkingDir: plan.root, outfile: 'component.css' };
    const finished = await bundled([sheet], inlineFonts, placed);
    return { ...finished, css: finished.css.trimEnd() };
  }
  const settings = { ...options, loader: 'css', sourcefile: sheet.path } as const;
  const { code, warnings } = await transform(sheet.css, settings);
  return { css: code.trimEnd(), warnings: warnings.map(described) };
}

/** A bundle of global sheets. Imports from other servers move to its top, where they must be. */
export function joinSheets(name: string, sheets: Sheet[], plan: Plan): Promise<FinishedSheet> {
  const { optimization, sourceMaps } = plan;
  return bundled(sheets, optimization.inlineFonts, {
    absWorkingDir: plan.root,
    outfile: `${name}.css`,
    target: plan.browsers,
    minify: optimization.styles,
    legalComments: optimization.removeSpecialComments ? 'none' : 'inline',
    sourcemap: sourceMaps.styles && 'external',
    sourcesContent: sourceMaps.sourcesContent,
  });
}

async function bundled(
  sheets: Sheet[],
  inlinesFonts: boolean,
  options: BuildOptions,
): Promise<FinishedSheet> {
  const given: Plugin = {
    name: 'sheets',
    setup(bundler) {
      bundler.onResolve({ filter: /^/ }, async ({ path, importer, kind }) => {
        const sheet = importer === '<stdin>' ? sheets[Number(path)] : undefined;
        if (sheet) return { path: sheet.path, pluginData: forEsbuild(sheet) };
        const fonts = inlinesFonts && kind === 'import-rule' && (await fontSheet(path));
        return fonts
          ? { path, namespace: 'fonts', pluginData: fonts.css }
          : { path, external: true };
      });
      bundler.onLoad({ filter: /^/ }, ({ pluginData }) => ({
        contents: pluginData,
        loader: 'css',
      }));
    },
  };
  const { outputFiles, warnings } = await build({
    ...options,
    stdin: { contents: sheets.map((_, index) => `@import "${index}";`).join(''), loader: 'css' },
    bundle: true,
    write: false,
    logLevel: 'silent',
    plugins: [given],
  });
  return { ...cssAndMap(outputFiles), warnings: warnings.map(described) };
}

/** What esbuild has made of one sheet. */
export function cssAndMap(files: OutputFile[]): Pick<Sheet, 'css' | 'map'> {
  const text = (end: string): string | undefined =>
    files.find(({ path }) => path.endsWith(end))?.text;
  return { css: text('.css') ?? '', map: text('.map') };
}

/** esbuild reads a map's sources as addresses, and would take the `C:` of a path for a scheme. */
export function forEsbuild({ css, map }: Sheet): string {
  if (!map) return css;
  const { sources = [], ...others } = JSON.parse(map) as { sources?: string[] };
  const addresses = sources.map((it) => (isAbsolute(it) ? pathToFileURL(it).href : it));
  return withInlineMap({ css, map: JSON.stringify({ ...others, sources: addresses }) });
}

export function withInlineMap({ css, map }: Pick<Sheet, 'css' | 'map'>): string {
  if (!map) return css;
  return withMapLink(css, `data:application/json;base64,${Buffer.from(map).toString('base64')}`);
}

export function withMapLink(css: string, address: string): string {
  return `${css}\n/*# sourceMappingURL=${address} */`;
}
