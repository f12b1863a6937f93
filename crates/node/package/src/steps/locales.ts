/** Makes a site for each locale out of the one that was bundled. */

import { readText } from '../files.js';
import { dataModule } from '../i18n/data.js';
import { localeJson, readTranslations, reportUntranslated } from '../i18n/translations.js';
import { LOCALE_MARKER, binding, type InlinedScripts, type Scripts } from '../native.js';
import { localizedBaseHref, type LocalePlan } from '../plan/locale.js';
import type { Plan } from '../plan/plan.js';
import { textOf, type Bundle, type Output, type Site } from './output.js';

export async function inlineLocales(output: Output, plan: Plan): Promise<void> {
  const [site] = output.sites;
  if (!site || plan.i18n.locales.length === 0) return;
  const [browser, server] = await Promise.all([
    findMessages(site.browser),
    site.server && findMessages(site.server),
  ]);

  const translated = async (locale: LocalePlan, json: string): Promise<Site> => {
    const sides = await Promise.all([browser.inline(json), server?.inline(json)]);
    for (const side of sides) {
      if (side) reportUntranslated(plan, locale, side, output);
    }
    return {
      locale: locale.code,
      subPath: locale.subPath,
      baseHref: localizedBaseHref(site.baseHref, locale),
      browser: withScripts(site.browser, sides[0]),
      server: site.server && sides[1] && withScripts(site.server, sides[1]),
    };
  };
  // Rust's threads write one locale while this one reads the files of the next.
  const sites: Promise<Site>[] = [];
  for (const locale of plan.i18n.locales) {
    const translations = await readTranslations(plan, locale, output);
    sites.push(translated(locale, localeJson(translations, localeExpression(plan, locale))));
  }
  output.sites = await Promise.all(sites);
}

/** Workers and global scripts count too. */
function findMessages({ files }: Bundle): Promise<Scripts> {
  const scripts = [...files.keys()].flatMap((name) => {
    const code = /\.m?js$/.test(name) ? textOf(files.get(name)) : '';
    if (!code.includes('$localize') && !code.includes(LOCALE_MARKER)) return [];
    const map = files.get(`${name}.map`);
    return { name, code, map: map && textOf(map) };
  });
  return binding().findMessages(scripts);
}

/** Registers the locale's data, and gives its name. */
function localeExpression(plan: Plan, { code }: LocalePlan): string {
  const specifier = dataModule(plan, code);
  const path = specifier && plan.packageFile(`${specifier}.js`);
  if (!path) return JSON.stringify(code);
  return `(() => {\n${readText(path)}\n;return ${JSON.stringify(code)}})()`;
}

function withScripts(bundle: Bundle, { scripts }: InlinedScripts): Bundle {
  const files = new Map(bundle.files);
  for (const { name, code, map } of scripts) {
    files.set(name, code);
    if (map) files.set(`${name}.map`, map);
  }
  return { ...bundle, files, chunks: [...bundle.chunks] };
}
