/**
 * `security.autoCsp`: a strict Content Security Policy that allows the page's scripts by their
 * hashes. A hash cannot stand for a script with an address, so an inline one loads that.
 */

import { hash } from 'node:crypto';
import { attribute, editRawText, editTags, prepended, tagsOf, unescaped } from '../../html.js';

const RUNNABLE = /^\s*(|module|(text|application)\/(x-)?(java|ecma|j|live)script.*)\s*$/i;

export function withAutoCsp(html: string, allowsEval: boolean): string {
  const hashes = new Set<string>();
  const inline = (tag: string, text: string): string => {
    // A browser hashes the text after it has changed each line ending to a line feed.
    if (text) hashes.add(`'sha256-${hash('sha256', text.replace(/\r\n?/g, '\n'), 'base64')}'`);
    return `${tag}${text}</script>`;
  };
  const guarded = editRawText(html, 'script', (tag, text) => {
    const isLoaded = attribute(tag, 'src') && RUNNABLE.test(attribute(tag, 'type') ?? '');
    return isLoaded ? inline('<script>', loader(tag)) : inline(tag, text);
  });
  // A browser that knows `strict-dynamic` ignores the two after the hashes, which are for older ones.
  const sources = ["'strict-dynamic'", ...hashes, 'https:'];
  if (hashes.size > 0) sources.push("'unsafe-inline'");
  if (allowsEval) sources.push("'unsafe-eval'");
  const policy = `script-src ${sources.join(' ')};object-src 'none';base-uri 'self';`;
  return withMeta(guarded, `<meta http-equiv="Content-Security-Policy" content="${policy}">`);
}

/** Scripts that are not `async` run in the order in which they were added, as their tags did. */
function loader(tag: string): string {
  const names = ['src', 'type', 'integrity', 'crossorigin', 'referrerpolicy', 'nomodule', 'id'];
  const data = tag.match(/(?<=\s)data-[\w.-]+/gi) ?? [];
  const attributes = [...names, ...data].flatMap((name) => {
    const value = attribute(tag, name.toLowerCase());
    return value === undefined ? [] : [[name, unescaped(value)]];
  });
  const list = JSON.stringify(attributes).replaceAll('<', '\\u003c');
  return (
    `{const s=document.createElement("script");for(const[n,v]of${list})s.setAttribute(n,v);` +
    `s.async=${attribute(tag, 'async') !== undefined};document.currentScript.after(s)}`
  );
}

/** The encoding must be named in the first kilobyte, which a long policy could fill. */
function withMeta(html: string, meta: string): string {
  const [first] = tagsOf(html).filter(({ name }) => name === 'script' || name === 'meta');
  if (!first || first.name !== 'meta' || !attribute(first.tag, 'charset'))
    return prepended(html, meta);
  return editTags(html, (tag) => (tag === first.tag ? tag + meta : tag));
}
