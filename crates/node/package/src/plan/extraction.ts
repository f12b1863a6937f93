/** The options of `extract-i18n`. */

import { BuildError } from '../errors.js';
import { makePlan, type Plan } from './plan.js';
import type { Request } from './request.js';

/** As in angular.json. */
export interface ExtractOptions {
  buildTarget?: string;
  format?: string;
  outputPath?: string;
  outFile?: string;
  progress?: boolean;
  i18nDuplicateTranslation?: 'warning' | 'error' | 'ignore';
}

export type Format = 'xliff' | 'xliff2' | 'xmb' | 'json' | 'arb' | 'legacy-migrate';

/** From each name of a format to the format and the extension of its files. */
const FORMATS = new Map<string, [Format, string]>([
  ['xlf', ['xliff', 'xlf']],
  ['xlif', ['xliff', 'xlf']],
  ['xliff', ['xliff', 'xlf']],
  ['xlf2', ['xliff2', 'xlf']],
  ['xliff2', ['xliff2', 'xlf']],
  ['xmb', ['xmb', 'xmb']],
  ['json', ['json', 'json']],
  ['arb', ['arb', 'arb']],
  ['legacy-migrate', ['legacy-migrate', 'json']],
]);

/** The options of the official builder that ngcast does not honour. */
export const REFUSED: string[] = [];

export interface ExtractionPlan {
  /** The build whose browser code is searched, without what makes no messages. */
  build: Plan;
  format: Format;
  file: string;
  duplicate: 'warning' | 'error' | 'ignore';
}

export function extractionPlan(request: Request, options: ExtractOptions): ExtractionPlan {
  const { outputPath = '', outFile, i18nDuplicateTranslation = 'warning' } = options;
  const [format, extension] = FORMATS.get(options.format ?? 'xlf') ?? [];
  if (!format) {
    const known = [...FORMATS.keys()].join(', ');
    throw new BuildError(`there is no format "${options.format}"; choose from ${known}`);
  }
  if (request.project.projectType === 'library') {
    throw new BuildError(
      `"${request.name}" is a library; extract from an application that uses it`,
    );
  }
  const off = { optimization: false, localize: false, serviceWorker: false, watch: false };
  const noServer = { ssr: false, prerender: false, appShell: false, outputMode: undefined };
  const build = makePlan({
    ...request,
    typeCheck: false,
    build: { ...request.build, ...off, ...noServer, sourceMap: false, styles: [] },
  });
  const file = build.path(outputPath, outFile || `messages.${extension}`);
  return { build, format, file, duplicate: i18nDuplicateTranslation };
}
