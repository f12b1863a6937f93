/** The application's page, with the tags that load the bundles. */

import { readText } from '../files.js';
import { attribute, editTags, escaped, tagsOf, withAttribute } from '../html.js';
import { direction } from '../i18n/data.js';
import type { Plan } from '../plan/plan.js';
import { withAutoCsp } from './page/auto-csp.js';
import { withScripts, withSheets } from './page/bundles.js';
import { CriticalCss } from './page/critical-css.js';
import { withInlineFonts } from './page/fonts.js';
import type { Output, Site } from './output.js';

export async function addPages(output: Output, plan: Plan): Promise<void> {
  const { page, optimization } = plan;
  if (!page) return;
  let written = output.page ?? writtenPage(plan);
  if (optimization.inlineFonts) written = await withInlineFonts(written, plan);
  const critical = new CriticalCss(plan, output.warnings);
  for (const site of output.sites) {
    const completed = async (html: string): Promise<string> =>
      withScripts(await withSite(html, site, plan), site.browser, plan, page);
    const styled = withSheets(written, site.browser, plan, page);
    let client = await completed(
      optimization.inlineCritical ? await critical.inline(styled, site) : styled,
    );
    client = withNonce(plan.server ? clientRendered(client) : client);
    if (page.autoCsp) client = withAutoCsp(client, page.autoCsp.unsafeEval);
    site.pages = { client, server: await completed(styled) };
    site.browser.files.set(page.output, client);
  }
}

export function writtenPage({ page }: Plan): string {
  return page ? readText(page.input) : '<!doctype html>\n<html><head></head><body></body></html>';
}

/** The page as it is written, with the site's base and language. */
export function pageOf(plan: Plan, site: Pick<Site, 'baseHref' | 'locale'>): Promise<string> {
  return withSite(writtenPage(plan), site, plan);
}

async function withSite(
  html: string,
  { baseHref, locale }: Pick<Site, 'baseHref' | 'locale'>,
  plan: Plan,
): Promise<string> {
  const based = baseHref === undefined ? html : withBase(html, baseHref);
  return locale ? withLanguage(based, locale, await direction(plan, locale)) : based;
}

function withBase(html: string, href: string): string {
  if (tagsOf(html).some(({ name }) => name === 'base')) {
    return editTags(html, (tag, name) =>
      name === 'base' ? withAttribute(tag, 'href', escaped(href)) : tag,
    );
  }
  return editTags(html, (tag, name) =>
    name === 'head' ? `${tag}<base href="${escaped(href)}">` : tag,
  );
}

function withLanguage(html: string, locale: string, dir: string | undefined): string {
  return editTags(html, (tag, name) => {
    if (name !== 'html') return tag;
    return withAttribute(dir ? withAttribute(tag, 'dir', dir) : tag, 'lang', escaped(locale));
  });
}

/** Gives each script and style the nonce that the application's root element names for its own. */
export function withNonce(html: string): string {
  const [nonce] = tagsOf(html).flatMap(({ tag }) => attribute(tag, 'ngcspnonce') || []);
  if (!nonce) return html;
  const isGuarded = (tag: string, name: string): boolean =>
    name === 'link'
      ? /stylesheet|modulepreload/i.test(attribute(tag, 'rel') ?? '')
      : /^(script|style)$/.test(name);
  return editTags(html, (tag, name) =>
    isGuarded(tag, name) && attribute(tag, 'nonce') === undefined
      ? withAttribute(tag, 'nonce', nonce.replaceAll('"', '&quot;'))
      : tag,
  );
}

/** Tells an application that can hydrate that no server has rendered this page. */
export function clientRendered(html: string): string {
  return editTags(html, (tag, name) => (name === 'body' ? withAttribute(tag, 'ngcm', true) : tag));
}
