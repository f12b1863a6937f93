/** The application's page, with the tags that load the bundles. */

import { readText } from '../files.js';
import { appended, attribute, editTags, escaped, tagsOf, withAttribute } from '../html.js';
import { direction } from '../plan/locale.js';
import type { PagePlan } from '../plan/page.js';
import type { Plan } from '../plan/plan.js';
import { initialChunks, type Bundle, type Chunk, type Output, type Site } from './output.js';

/** More would compete with what the page needs first. */
const MOST_PRELOADS = 10;

export async function addPages({ sites }: Output, plan: Plan): Promise<void> {
  const { page } = plan;
  if (!page) return;
  for (const site of sites) {
    const html = withBundles(await pageOf(plan, site), site.browser, plan, page);
    const client = withNonce(plan.server ? clientRendered(html) : html);
    site.pages = { client, server: html };
    site.browser.files.set(page.output, client);
  }
}

/** The page as it is written, with the site's base and language. */
export async function pageOf(
  plan: Plan,
  { baseHref, locale }: Pick<Site, 'baseHref' | 'locale'>,
): Promise<string> {
  let html = '<!doctype html>\n<html><head></head><body></body></html>';
  if (plan.page) html = readText(plan.page.input);
  if (baseHref !== undefined) html = withBase(html, baseHref);
  return locale ? withLanguage(html, locale, await direction(plan, locale)) : html;
}

function withBundles(html: string, bundle: Bundle, plan: Plan, page: PagePlan): string {
  const cors = page.crossOrigin ? ` crossorigin="${escaped(page.crossOrigin)}"` : '';
  const address = ({ file }: Chunk): string => `"${escaped(plan.deployUrl + encodeURI(file))}"`;
  const initial = initialChunks(bundle);
  const sheets = initial
    .filter(({ kind }) => kind === 'style')
    .map((sheet) => `<link rel="stylesheet" href=${address(sheet)}${cors}>`);
  const preloads = initial
    .filter(({ kind, isEntry }) => kind === 'module' && !isEntry)
    .slice(0, page.preloadInitial ? MOST_PRELOADS : 0)
    .map((chunk) => `<link rel="modulepreload" href=${address(chunk)}${cors}>`);
  // Deferred scripts and modules run in the order of their tags.
  const turn = ({ kind, name }: Chunk): number => (kind === 'script' ? 1 : name === 'main' ? 2 : 0);
  const scripts = initial
    .filter(({ kind, isEntry }) => kind !== 'style' && isEntry)
    .toSorted((a, b) => turn(a) - turn(b))
    .map((chunk) => {
      const type = chunk.kind === 'module' ? 'type="module"' : 'defer';
      return `<script src=${address(chunk)} ${type}${cors}></script>`;
    });
  return appended(
    appended(html, 'head', sheets.join('')),
    'body',
    [...preloads, ...scripts].join(''),
  );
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

function withLanguage(html: string, locale: string, dir: string): string {
  return editTags(html, (tag, name) =>
    name === 'html' ? withAttribute(withAttribute(tag, 'dir', dir), 'lang', escaped(locale)) : tag,
  );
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
