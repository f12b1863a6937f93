/**
 * The last step of plain CSS: it is lowered for the browsers, and a build minifies it. esbuild does
 * that, as for Angular, since it leaves alone what it cannot prove to mean the same.
 */

import { build, transform, type Message, type Plugin } from 'esbuild';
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
}

function described({ text, location }: Message): string {
  return location
    ? `${location.file.replace(/^sheet:/, '')}: ${text}\n  ${location.lineText.trim().slice(0, 200)}`
    : text;
}

/** A component's sheet. Its nesting is always flattened, since scoping needs whole selectors. */
export async function finishSheet(
  css: string,
  path: string,
  plan: Pick<Plan, 'browsers' | 'optimization'>,
): Promise<FinishedSheet> {
  const { code, warnings } = await transform(css, {
    loader: 'css',
    sourcefile: path,
    target: plan.browsers,
    minify: plan.optimization.styles,
    legalComments: 'none',
    supported: { nesting: false, 'is-pseudo-class': false },
  });
  return { css: code.trimEnd(), warnings: warnings.map(described) };
}

/** A bundle of global sheets. Imports from other servers move to its top, where they must be. */
export async function joinSheets(
  name: string,
  sheets: Sheet[],
  plan: Plan,
): Promise<FinishedSheet> {
  const given: Plugin = {
    name: 'sheets',
    setup(bundler) {
      bundler.onResolve({ filter: /^/ }, ({ path, importer }) => {
        const sheet = importer === '<stdin>' ? sheets[Number(path)] : undefined;
        if (!sheet) return { path, external: true };
        return { path: sheet.path, namespace: 'sheet', pluginData: sheet.css };
      });
      bundler.onLoad({ filter: /^/ }, ({ pluginData }) => ({
        contents: pluginData,
        loader: 'css',
      }));
    },
  };
  const { outputFiles, warnings } = await build({
    stdin: { contents: sheets.map((_, index) => `@import "${index}";`).join(''), loader: 'css' },
    absWorkingDir: plan.root,
    outfile: `${name}.css`,
    bundle: true,
    write: false,
    logLevel: 'silent',
    target: plan.browsers,
    minify: plan.optimization.styles,
    legalComments: plan.optimization.removeSpecialComments ? 'none' : 'inline',
    plugins: [given],
  });
  return { css: outputFiles[0]?.text ?? '', warnings: warnings.map(described) };
}
