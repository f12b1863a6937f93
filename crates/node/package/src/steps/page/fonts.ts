/** Replaces the page's links to a font provider by the sheets that they lead to. */

import { attribute, editTags, escaped, prepended, tagsOf, unescaped } from '../../html.js';
import type { Plan } from '../../plan/plan.js';
import { finishSheet } from '../../styles/finish.js';
import { fontSheet } from '../../styles/fonts.js';

export async function withInlineFonts(html: string, plan: Plan): Promise<string> {
  const links = (rel: string): [tag: string, href: string][] =>
    tagsOf(html)
      .filter(({ tag, name }) => name === 'link' && attribute(tag, 'rel')?.toLowerCase() === rel)
      .map(({ tag }) => [tag, unescaped(attribute(tag, 'href') ?? '')]);
  const styles = new Map<string, string>();
  const origins = new Set<string>();
  for (const [tag, href] of links('stylesheet')) {
    const sheet = await fontSheet(href);
    if (!sheet) continue;
    const { css } = await finishSheet({ path: plan.path('fonts.css'), css: sheet.css }, plan);
    // A link with `onload` has a `media` only so as not to block, until it has loaded.
    const media = attribute(tag, 'onload') === undefined && attribute(tag, 'media');
    const start = media ? `<style media="${escaped(unescaped(media))}">` : '<style>';
    styles.set(tag, `${start}${css}</style>`);
    origins.add(sheet.origin);
  }
  for (const [, href] of links('preconnect')) origins.delete(href.replace(/\/$/, ''));
  const hints = [...origins].map(
    (origin) => `<link rel="preconnect" href="${origin}" crossorigin>`,
  );
  return prepended(
    editTags(html, (tag) => styles.get(tag) ?? tag),
    hints.join(''),
  );
}
