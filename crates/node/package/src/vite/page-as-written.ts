/**
 * Angular leaves a page as it is written: what it links is an asset or lies on another server.
 * Vite would bundle that, and would run the page's own styles through its CSS pipeline.
 */

import { attribute, editRawText, editTags, withAttribute } from '../html.js';
import { withRenamedAttribute, withoutAttribute } from '../html.js';

/** The elements whose addresses Vite would bundle or move. */
const LINKING = /^(audio|embed|image|img|input|link|meta|object|script|source|track|use|video)$/;

// Vite has no mark for leaving styles alone, so they wait in these attributes.
const HIDDEN_TEXT = 'ngcast-text';
const HIDDEN_STYLE = 'ngcast-style';

export function hiddenFromVite(html: string): string {
  const marked = editTags(html, (tag, name) => {
    const unstyled = withRenamedAttribute(tag, 'style', HIDDEN_STYLE);
    return LINKING.test(name) ? withAttribute(unstyled, 'vite-ignore', true) : unstyled;
  });
  return editRawText(marked, 'style', (tag, text) => {
    return `${withAttribute(tag, HIDDEN_TEXT, Buffer.from(text).toString('base64'))}</style>`;
  });
}

/** Vite takes its own mark out again. */
export function restoredAfterVite(html: string): string {
  const filled = editRawText(html, 'style', (tag, text) => {
    const hidden = Buffer.from(attribute(tag, HIDDEN_TEXT) ?? '', 'base64').toString();
    return `${withoutAttribute(tag, HIDDEN_TEXT)}${hidden}${text}</style>`;
  });
  return editTags(filled, (tag) => withRenamedAttribute(tag, HIDDEN_STYLE, 'style'));
}
