/** The text of the page that the development server sends. */

import { posix } from 'node:path';
import type { ResolvedConfig } from 'vite';
import { appended, escaped } from '../../html.js';
import type { Plan } from '../../plan/plan.js';
import { clientRendered, pageOf, withNonce } from '../../steps/page.js';
import { POLYFILLS } from '../code/polyfills.js';
import { hiddenFromVite, restoredAfterVite } from '../page-as-written.js';
import { moduleUrl } from './bundles.js';
import { OVERLAY } from './overlay.js';

/** Stands where the tags go whose addresses Vite must leave alone. */
const EARLY_SCRIPTS = '<ngcast-scripts></ngcast-scripts>';

/** The page before Vite's plugins see it. */
export async function pageSource(plan: Plan, { base }: ResolvedConfig): Promise<string> {
  const baseHref = plan.baseHref ?? (base !== '/' ? base : undefined);
  const html = hiddenFromVite(await pageOf(plan, { baseHref, locale: plan.locale }));
  const links = plan.styles
    .filter(({ inject }) => inject)
    .map(
      ({ name }) => `<link rel="stylesheet" href=${address(base, `${name}.css`)} vite-ignore>\n`,
    );
  // Vite adds the base to this one.
  const entry = `<script type="module" src=${address('/', moduleUrl(plan, plan.entry))}></script>`;
  return appended(appended(html, 'head', links.join('')), 'body', `${EARLY_SCRIPTS}\n${entry}\n`);
}

function address(base: string, name: string): string {
  return `"${escaped(posix.join(base, encodeURI(name)))}"`;
}

/** Deferred scripts and modules run in the order of their tags: polyfills, global scripts, the entry. */
export function servedPage(html: string, plan: Plan, { base }: ResolvedConfig): string {
  const classic = plan.scripts.filter(({ inject }) => inject);
  const scripts = [
    ...[OVERLAY, POLYFILLS].map(
      (name) => `<script type="module" src=${address(base, name)}></script>`,
    ),
    ...classic.map(({ name }) => `<script defer src=${address(base, `${name}.js`)}></script>`),
  ];
  const page = html.replace(EARLY_SCRIPTS, () => scripts.join('\n'));
  return withNonce(clientRendered(restoredAfterVite(page)));
}
