/** A project's `i18n`, and the options that choose among its locales. */

import { BuildError } from '../errors.js';
import type { BuildOptions } from './options.js';
import type { Place } from './plan.js';

type Handling = 'warning' | 'error' | 'ignore';

interface WrittenLocale {
  translation?: string | string[];
  baseHref?: string;
  subPath?: string;
}

/** As in angular.json. */
export interface I18nOptions {
  sourceLocale?: string | (WrittenLocale & { code?: string });
  locales?: Record<string, string | string[] | WrittenLocale>;
}

export interface LocalePlan {
  /** Such as `fr-CA`. */
  code: string;
  /** Its translation files. The source locale has none. */
  files: string[];
  /** Its folder in the output. */
  subPath: string;
  /** What it adds to the application's base href. Empty if it leaves that alone. */
  baseHref: string;
}

export interface I18nPlan {
  /** The locale of the sources, if the project names it. */
  sourceLocale: string | undefined;
  /** Those that `localize` asks for. A development server has at most one, and tests have none. */
  locales: LocalePlan[];
  missing: Handling;
  duplicate: Handling;
  warnings: string[];
}

export const DEFAULT_LOCALE = 'en-US';

export function i18nPlan(place: Place, build: BuildOptions): I18nPlan {
  const { sourceLocale = {}, locales = {} } = place.project.i18n ?? {};
  const source = typeof sourceLocale === 'string' ? { code: sourceLocale } : sourceLocale;
  const sourceCode = source.code ?? DEFAULT_LOCALE;
  const known = [localePlan(place, sourceCode, { ...source, translation: [] })];
  for (const [code, written] of Object.entries(locales)) {
    if (code === sourceCode) {
      throw new BuildError(`"${code}" is the source locale, so it cannot have a translation`);
    }
    const isFiles = typeof written === 'string' || Array.isArray(written);
    known.push(localePlan(place, code, isFiles ? { translation: written } : written));
  }

  const warnings: string[] = [];
  let chosen = place.task === 'test' ? [] : choose(known, build.localize);
  if (place.task === 'serve' && chosen.length > 1) {
    warnings.push('The development server has one locale, so it leaves "localize" out.');
    chosen = [];
  }
  for (const { code, subPath, baseHref } of build.ssr ? chosen : []) {
    if (baseHref === `${subPath}/`) continue;
    warnings.push(`A server finds "${code}" by its "subPath", so set that instead of "baseHref".`);
  }
  return {
    sourceLocale: source.code,
    locales: chosen,
    missing: build.i18nMissingTranslation ?? 'warning',
    duplicate: build.i18nDuplicateTranslation ?? 'warning',
    warnings,
  };
}

function localePlan({ path }: Place, code: string, written: WrittenLocale | null): LocalePlan {
  const { translation, baseHref, subPath } = written ?? {};
  const refuse = (reason: string): BuildError => new BuildError(`the locale "${code}" ${reason}`);
  try {
    Intl.getCanonicalLocales(code);
  } catch {
    throw refuse('is no language tag, such as "fr" or "pt-BR"');
  }
  const files = [translation].flat();
  if (!files.every((file) => typeof file === 'string')) {
    throw refuse('needs a "translation": a file, or a list of files');
  }
  if (subPath !== undefined && baseHref !== undefined) {
    throw refuse('has both "subPath" and "baseHref"; keep one');
  }
  if (!/^[\w-]*$/.test(subPath ?? '')) {
    throw refuse('may have only letters, digits, "-" and "_" in its "subPath"');
  }
  return {
    code,
    files: files.map((file) => path(file)),
    subPath: subPath ?? code,
    baseHref: baseHref ?? `${subPath ?? code}/`,
  };
}

function choose(known: LocalePlan[], localize: BuildOptions['localize']): LocalePlan[] {
  const codes = localize === true ? known.map(({ code }) => code) : localize || [];
  const bySubPath = new Map<string, LocalePlan>();
  for (const code of new Set(codes)) {
    const locale = known.find((candidate) => candidate.code === code);
    if (!locale)
      throw new BuildError(`"localize" names "${code}", which the project's "i18n" lacks`);
    const rival = bySubPath.get(locale.subPath);
    if (rival) throw new BuildError(`"${rival.code}" and "${code}" have the same "subPath"`);
    bySubPath.set(locale.subPath, locale);
  }
  return [...bySubPath.values()];
}

/** `/shop` and `fr/` give `/shop/fr/`. A relative base stays relative. */
export function localizedBaseHref(
  base: string | undefined,
  { baseHref }: LocalePlan,
): string | undefined {
  if (baseHref === '') return base;
  const parts = [base ?? '', baseHref].map((part) => part.replace(/^\/|\/$/g, '')).filter(Boolean);
  const joined = parts.map((part) => `${part}/`).join('');
  const isRooted = base ? base.startsWith('/') : !/^https?:\/\//.test(joined);
  return isRooted ? `/${joined}` : joined;
}
