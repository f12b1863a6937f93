/** Small edits of a page that leave the rest of its text as it is. */

/** A comment, or a start tag with the text that follows it if that is not markup. */
const TAG =
  /<!--[^]*?-->|(<(script|style|title|textarea)\b(?:"[^"]*"|'[^']*'|[^"'>])*>)[^]*?<\/\2\s*>|<([a-z][\w:-]*)(?:"[^"]*"|'[^']*'|[^"'>])*>/gi;
const ATTRIBUTE = /\s+([^\s=/>]+)(?:\s*=\s*(?:"([^"]*)"|'([^']*)'|([^\s>]*)))?/g;

export function escaped(text: string): string {
  return text.replaceAll('&', '&amp;').replaceAll('"', '&quot;');
}

/** An attribute's value as a browser reads it, as far as addresses need. */
export function unescaped(text: string): string {
  return text.replaceAll('&quot;', '"').replace(/&(amp|#38|#x26);/gi, '&');
}

/** Replaces each start tag by what `edit` makes of it and of its name in lower case. */
export function editTags(html: string, edit: (tag: string, name: string) => string): string {
  return html.replace(TAG, (whole, rawTag?: string, rawName?: string, name?: string) => {
    if (rawTag && rawName) return edit(rawTag, rawName.toLowerCase()) + whole.slice(rawTag.length);
    return name ? edit(whole, name.toLowerCase()) : whole;
  });
}

/** Replaces each element of the name by what `edit` makes of its start tag and its text. */
export function editRawText(
  html: string,
  name: 'script' | 'style',
  edit: (tag: string, text: string) => string,
): string {
  return html.replace(TAG, (whole, rawTag?: string, rawName?: string) => {
    if (!rawTag || rawName?.toLowerCase() !== name) return whole;
    return edit(rawTag, whole.slice(rawTag.length, whole.lastIndexOf('</')));
  });
}

/** The start tags, in order. */
export function tagsOf(html: string): { tag: string; name: string }[] {
  const tags: { tag: string; name: string }[] = [];
  editTags(html, (tag, name) => (tags.push({ tag, name }), tag));
  return tags;
}

/** The value as it is written. `name` is in lower case. */
export function attribute(tag: string, name: string): string | undefined {
  const found = [...tag.matchAll(ATTRIBUTE)].find(([, key]) => key?.toLowerCase() === name);
  return found && (found[2] ?? found[3] ?? found[4] ?? '');
}

/** Sets an attribute to a value that is ready to stand in quotes. An empty `value` is written out, and `true` is not. */
export function withAttribute(tag: string, name: string, value: string | true): string {
  return withoutAttribute(tag, name).replace(
    /^<[\w:-]+/,
    (start) => `${start} ${name}${value === true ? '' : `="${value}"`}`,
  );
}

export function withoutAttribute(tag: string, name: string): string {
  return tag.replace(ATTRIBUTE, (whole, key: string) => (key.toLowerCase() === name ? '' : whole));
}

/** The attribute keeps its place, its value and its quotes. */
export function withRenamedAttribute(tag: string, name: string, other: string): string {
  return tag.replace(ATTRIBUTE, (whole, key: string) =>
    key.toLowerCase() === name ? whole.replace(key, other) : whole,
  );
}

/** Puts text at the start of the head, or of a fragment of a page. */
export function prepended(html: string, text: string): string {
  if (!tagsOf(html).some(({ name }) => name === 'head')) {
    return html.replace(/^(\s*<!doctype[^>]*>)?/i, (doctype) => doctype + text);
  }
  return editTags(html, (tag, name) => (name === 'head' ? tag + text : tag));
}

/** Puts text at the end of the head or the body. A fragment of a page, as a back end includes it, has neither. */
export function appended(html: string, parent: 'head' | 'body', text: string): string {
  // An end tag in a comment, a script or an attribute is none.
  const markup = html.replace(TAG, (whole) => ' '.repeat(whole.length));
  const ends = [...markup.matchAll(new RegExp(`</${parent}\\s*>`, 'gi'))];
  const afterDoctype = /^\s*<!doctype[^>]*>/i.exec(html)?.[0].length ?? 0;
  const at =
    parent === 'head' ? (ends[0]?.index ?? afterDoctype) : (ends.at(-1)?.index ?? html.length);
  return html.slice(0, at) + text + html.slice(at);
}
