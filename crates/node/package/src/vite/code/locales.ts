/**
 * The locale's part in Vite. A build is translated after bundling. The development server hands
 * its one translation to `$localize` instead, which then covers libraries and hot updates too.
 */

import type { Environment, Plugin } from 'vite';
import { BuildError } from '../../errors.js';
import { TYPESCRIPT_FILE } from '../../files.js';
import { dataModule, dataWarnings } from '../../i18n/data.js';
import * as files from '../../i18n/translations.js';
import { LOCALE_MARKER, binding } from '../../native.js';
import type { Plan } from '../../plan/plan.js';
import type { Session } from '../session.js';
import { idFilter, resolvesTo } from './made-up.js';

const TRANSLATIONS = '/@ngcast/translations';
export const LOCALIZE = '@angular/localize/init';

/** The polyfills with those that the locale needs, and the statement that then names it. */
export function withLocale(plan: Plan, polyfills: string[]): [string[], string] {
  const naming = (value: string): string => `(globalThis.$localize ??= {}).locale = ${value};\n`;
  if (plan.task === 'build' && plan.i18n.locales.length > 0) {
    const others = polyfills.filter((name) => !name.startsWith('@angular/localize'));
    return [others, naming(LOCALE_MARKER)];
  }
  const all = [...polyfills];
  if ([plan.build.localize ?? []].flat().some(Boolean)) all.push(LOCALIZE);
  // The package is named here so that Vite finds it when it looks for dependencies.
  if (plan.i18n.locales[0]?.files.length) all.push('@angular/localize', TRANSLATIONS);
  const { locale } = plan;
  if (!locale) return [all, ''];
  const data = dataModule(plan, locale);
  return [data ? [...all, data] : all, naming(JSON.stringify(locale))];
}

export function localesPlugins(session: () => Session): Plugin[] {
  const warnings: Plugin = {
    name: 'ngcast:locales',
    configResolved({ logger }) {
      const { plan } = session();
      const codes = [...plan.i18n.locales.map(({ code }) => code), plan.i18n.sourceLocale ?? []];
      for (const text of plan.i18n.warnings) logger.warnOnce(text);
      for (const text of dataWarnings(plan, codes.flat())) logger.warnOnce(text);
    },
  };
  return [warnings, hashesPlugin(session), developmentPlugin(session)];
}

function translationFiles({ i18n }: Plan): string[] {
  return i18n.locales.flatMap((locale) => locale.files);
}

/** The bundler names the files before they are translated, so it is told what will change them. */
function hashesPlugin(session: () => Session): Plugin {
  let digest = '';
  return {
    name: 'ngcast:translated-hashes',
    apply: 'build',
    applyToEnvironment: () => session().plan.i18n.locales.length > 0,
    buildStart() {
      for (const path of translationFiles(session().plan)) this.addWatchFile(path);
      digest = files.translationsDigest(session().plan);
    },
    augmentChunkHash: () => digest,
  };
}

function developmentPlugin(session: () => Session): Plugin {
  let read: Promise<files.Translations | undefined> | undefined;
  const translations = (environment: Environment): NonNullable<typeof read> => {
    const { plan } = session();
    const [locale] = plan.i18n.locales;
    return (read ??= reporting(environment, async (faults) => {
      return locale && files.readTranslations(plan, locale, faults);
    }));
  };
  const filter = idFilter(TRANSLATIONS);
  return {
    name: 'ngcast:translations',
    apply: 'serve',
    applyToEnvironment: () => translationFiles(session().plan).length > 0,
    configureServer({ watcher }) {
      read = undefined;
      watcher.add(translationFiles(session().plan));
    },
    resolveId: resolvesTo(TRANSLATIONS, session),
    load: {
      filter,
      async handler() {
        return translationsModule(await translations(this.environment));
      },
    },
    // Only to report what a build would report.
    transform: {
      filter: { id: TYPESCRIPT_FILE, code: '$localize' },
      async handler(code, name) {
        const { plan } = session();
        const scripts = await binding().findMessages([{ name, code }]);
        const json = files.localeJson(await translations(this.environment), '');
        await reporting(this.environment, async (faults) => {
          for (const locale of plan.i18n.locales) {
            files.reportUntranslated(plan, locale, await scripts.inline(json), faults);
          }
        });
      },
    },
    hotUpdate({ file }) {
      if (!translationFiles(session().plan).includes(file)) return undefined;
      read = undefined;
      // A server keeps what its modules have translated, until it evaluates them again.
      const { moduleGraph, config } = this.environment;
      for (const [id, module] of moduleGraph.idToModuleMap) {
        const isTranslated = module.transformResult?.code.includes('$localize');
        if (filter.id.test(id) || (isTranslated && config.consumer === 'server')) {
          moduleGraph.invalidateModule(module);
        }
      }
      this.environment.hot.send({ type: 'full-reload' });
      return [];
    },
  };
}

async function reporting<Result>(
  { logger }: Environment,
  work: (faults: files.Faults) => Promise<Result>,
): Promise<Result> {
  const faults: files.Faults = { warnings: [], errors: [] };
  const result = await work(faults);
  for (const text of faults.warnings) logger.warnOnce(text);
  if (faults.errors.length > 0) throw new BuildError(faults.errors.join('\n'));
  return result;
}

/** What is missing has been reported in the terminal, so it keeps its source text quietly. */
function translationsModule(translations: files.Translations = new Map()): string {
  const texts = [...translations].map(([id, { text }]) => [id, text]);
  return `import { loadTranslations, ɵtranslate } from '@angular/localize';
loadTranslations(Object.fromEntries(${JSON.stringify(texts)}));
$localize.translate = (parts, values) => {
  try {
    return ɵtranslate($localize.TRANSLATIONS, parts, values);
  } catch {
    return [parts, values];
  }
};
`;
}
