/** The text of the page that the development server sends. */

import { posix } from 'node:path';
import type { ResolvedConfig } from 'vite';
import { appended, editTags, escaped, withAttribute } from '../../html.js';
import type { Plan } from '../../plan/plan.js';
import { clientRendered, pageOf, withNonce } from '../../steps/page.js';
import { POLYFILLS } from '../code/polyfills.js';
import { OVERLAY } from './overlay.js';

/** Stands where the tags go whose addresses Vite must leave alone. */
const EARLY_SCRIPTS = '<ngcast-scripts></ngcast-scripts>';

/** The elements whose addresses Vite would bundle or move. */
const LINKING = new Set(
  'audio embed image img input link meta object script source track use video'.split(' '),
);

function url({ root }: Plan, path: string): string {
  const inner = posix.relative(root, path);
  return escaped(encodeURI(inner.startsWith('../') ? posix.join('/@fs', path) : `/${inner}`));
}

/** What the page itself links is an asset or lies on another server, and stays as it is written. */
function unbundled(html: string): string {
  return editTags(html, (tag, name) =>
    LINKING.has(name) ? withAttribute(tag, 'vite-ignore', true) : tag,
  );
}

/** The page before Vite's plugins see it. */
export async function pageSource(plan: Plan, { base }: ResolvedConfig): Promise<string> {
  const baseHref = plan.baseHref ?? (/^\/./.test(base) && !plan.deployUrl ? base : undefined);
  const html = unbundled(await pageOf(plan, { baseHref, locale: plan.locale }));
  const sheets = plan.styles.filter(({ inject }) => inject).flatMap(({ files }) => files);
  const links = sheets.map((path) => `<link rel="stylesheet" href="${url(plan, path)}">\n`);
  const scripts = `${EARLY_SCRIPTS}\n<script type="module" src="${url(plan, plan.entry)}"></script>\n`;
  return appended(appended(html, 'head', links.join('')), 'body', scripts);
}

/** Deferred scripts and modules run in the order of their tags: polyfills, global scripts, the entry. */
export function servedPage(html: string, plan: Plan, { base }: ResolvedConfig): string {
  const address = (name: string): string => `"${escaped(posix.join(base, name))}"`;
  const classic = plan.scripts.filter(({ inject }) => inject);
  const scripts = [
    ...[OVERLAY, POLYFILLS].map((name) => `<script type="module" src=${address(name)}></script>`),
    ...classic.map(({ name }) => `<script defer src=${address(`${name}.js`)}></script>`),
  ];
  return withNonce(clientRendered(html).replace(EARLY_SCRIPTS, () => scripts.join('\n')));
}
