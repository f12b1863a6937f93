/** Puts the rules that a page needs at first into it, and lets the rest load without blocking it. */

import { createRequire } from 'node:module';
import { posix } from 'node:path';
import { unescape } from 'node:querystring';
import { attribute, editTags, escaped, tagsOf, unescaped, withAttribute } from '../../html.js';
import { direction } from '../../i18n/data.js';
import type { Plan } from '../../plan/plan.js';
import { textOf, type Site } from '../output.js';

export class CriticalCss {
  readonly #plan: Plan;
  readonly #warnings: string[];
  /** Most locales come to the same page here. */
  readonly #done = new Map<string, string>();

  constructor(plan: Plan, warnings: string[]) {
    this.#plan = plan;
    this.#warnings = warnings;
  }

  async inline(page: string, site: Site): Promise<string> {
    const sheets = this.#sheets(page, site);
    // What a fragment of a page will stand in is not known.
    const isWhole = tagsOf(page).some(({ name }) => name === 'head');
    if (sheets.size === 0 || !isWhole) return page;
    const html = await this.#withSelectedAttributes(page, site, [...sheets.values()]);
    const result = this.#done.get(html) ?? (await this.#process(html, sheets));
    this.#done.set(html, result);
    return result;
  }

  /** The text of each sheet that the page links and the build has made, by its address. */
  #sheets(html: string, { browser }: Site): Map<string, string> {
    const sheets = new Map<string, string>();
    for (const { tag, name } of tagsOf(html)) {
      const href = unescaped((name === 'link' && attribute(tag, 'href')) || '');
      const file = posix.join('.', unescape(href.replace(this.#plan.deployUrl, '')));
      if (browser.chunks.some((chunk) => chunk.kind === 'style' && chunk.file === file)) {
        sheets.set(href, textOf(browser.files.get(file)));
      }
    }
    return sheets;
  }

  /** The site's language and direction, where a rule such as `[dir=rtl] body` may depend on them. */
  async #withSelectedAttributes(html: string, { locale }: Site, sheets: string[]): Promise<string> {
    if (!locale) return html;
    const dir = (await direction(this.#plan, locale)) ?? 'ltr';
    const selectsLanguage = sheets.some((css) => /[[:]\s*lang\b/i.test(css));
    return editTags(html, (tag, name) => {
      if (name !== 'html') return tag;
      const directed = withAttribute(tag, 'dir', dir);
      return selectsLanguage ? withAttribute(directed, 'lang', escaped(locale)) : directed;
    });
  }

  async #process(html: string, sheets: Map<string, string>): Promise<string> {
    // Its declarations describe the CommonJS build.
    const Beasties = createRequire(import.meta.url)(
      'beasties',
    ) as typeof import('beasties').default;
    const warn = (text: string): void => void this.#warnings.push(`critical CSS: ${text}`);
    const beasties = new Beasties({
      logger: { warn, error: warn },
      logLevel: 'warn',
      compress: this.#plan.optimization.styles,
      inlineFonts: true,
      // The page's own styles stay as they are.
      reduceInlineStyles: false,
      mergeStylesheets: false,
      // An `onload` attribute would break a Content Security Policy, which can allow a script.
      preload: 'media-script',
      noscriptFallback: true,
    });
    Object.assign(beasties, { getCssAsset: async (href: string) => sheets.get(href) });
    return beasties.process(html);
  }
}
