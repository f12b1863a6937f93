/** The text of the application's page, with the tags that Angular's own build would add. */

import { posix } from 'node:path';
import { unescape } from 'node:querystring';
import type { ResolvedConfig, Rolldown } from 'vite';
import { POLYFILLS, globalEntries } from './entries.js';
import { readText } from './files.js';
import { appended, attribute, editTags, escaped, tagsOf, withAttribute } from './html.js';
import { direction } from './locale.js';
import { OVERLAY } from './overlay.js';
import { scriptBundles } from './scripts.js';
import type { Workspace } from './workspace.js';

/** Stands where the tags go that Vite must not bundle with the entry, until their files have names. */
const EARLY_SCRIPTS = '<ngcast-scripts></ngcast-scripts>';

const VITE_TAG = /<(script type="module"|link rel="\w+") crossorigin (?:src|href)="([^"]*)">(?:<\/script>)?/g;

/** The elements whose addresses Vite would bundle or move. */
const LINKING = new Set('audio embed image img input link meta object script source track use video'.split(' '));

function url({ root, task }: Workspace, path: string): string {
  const inner = posix.relative(root, path);
  if (task === 'build') return encodeURI(inner.startsWith('../') ? inner : `/${inner}`);
  return encodeURI(inner.startsWith('../') ? posix.join('/@fs', path) : `/${inner}`);
}

/** What the page itself links is an asset or lies on another server, and stays as it is written. */
function unbundled(html: string): string {
  return editTags(html, (tag, name) => (LINKING.has(name) ? withAttribute(tag, 'vite-ignore', true) : tag));
}

/** Vite takes that attribute out and leaves its space, which a script that edits the page would not expect. */
function respaced(html: string): string {
  return editTags(html, (tag, name) => (LINKING.has(name) ? tag.replace(/^(<\w+) (?=[\s>])/, '$1') : tag));
}

function withBase(html: string, href: string): string {
  if (tagsOf(html).some(({ name }) => name === 'base')) {
    return editTags(html, (tag, name) => (name === 'base' ? withAttribute(tag, 'href', escaped(href)) : tag));
  }
  return editTags(html, (tag, name) => (name === 'head' ? `${tag}<base href="${escaped(href)}">` : tag));
}

async function withLocale(html: string, workspace: Workspace): Promise<string> {
  const { sourceLocale } = workspace;
  if (!sourceLocale) return html;
  const dir = await direction(workspace, sourceLocale);
  return editTags(html, (tag, name) =>
    name === 'html' ? withAttribute(withAttribute(tag, 'dir', dir), 'lang', escaped(sourceLocale)) : tag,
  );
}

/** Gives each script and style the nonce that the application's root element names for its own. */
export function withNonce(html: string): string {
  const [nonce] = tagsOf(html).flatMap(({ tag }) => attribute(tag, 'ngcspnonce') || []);
  if (!nonce) return html;
  const isGuarded = (tag: string, name: string): boolean =>
    name === 'link' ? /stylesheet|modulepreload/i.test(attribute(tag, 'rel') ?? '') : /^(script|style)$/.test(name);
  return editTags(html, (tag, name) =>
    isGuarded(tag, name) && attribute(tag, 'nonce') === undefined
      ? withAttribute(tag, 'nonce', nonce.replaceAll('"', '&quot;'))
      : tag,
  );
}

export async function pageSource(workspace: Workspace, config: ResolvedConfig): Promise<string> {
  const { index, build, entry } = workspace;
  const written = index ? unbundled(readText(index.input)) : '<!doctype html>\n<html><head></head><body></body></html>';
  const base = build.baseHref ?? (/^\/./.test(config.base) && !build.deployUrl ? config.base : undefined);
  const html = await withLocale(base === undefined ? written : withBase(written, base), workspace);
  const sheets = globalEntries(workspace, 'styles').filter(({ inject }) => inject);
  const links = sheets.map(({ path }) => `<link rel="stylesheet" href="${escaped(url(workspace, path))}">\n`);
  const scripts = `${EARLY_SCRIPTS}\n<script type="module" src="${escaped(url(workspace, entry))}"></script>\n`;
  return appended(appended(html, 'head', links.join('')), 'body', scripts);
}

/** Deferred scripts and modules run in the order of their tags: the page's own, polyfills, global scripts, the entry. */
function earlyScripts(workspace: Workspace, modules: string[], address: (name: string) => string): string[] {
  const classic = scriptBundles(workspace).filter(({ inject }) => inject);
  return [
    ...modules.map((name) => `<script type="module" src=${address(name)}></script>`),
    ...classic.map(({ fileName }) => `<script defer src=${address(fileName)}></script>`),
  ];
}

export function servedPage(html: string, workspace: Workspace, { base }: ResolvedConfig): string {
  const scripts = earlyScripts(workspace, [OVERLAY, POLYFILLS], (name) => `"${escaped(posix.join(base, name))}"`);
  return clientRendered(html).replace(EARLY_SCRIPTS, () => scripts.join('\n'));
}

/** Vite puts its tags in the head, and makes each a CORS request. */
export function builtPage(
  html: string,
  workspace: Workspace,
  { base }: ResolvedConfig,
  bundle: Rolldown.OutputBundle,
): string {
  const { crossOrigin = 'none', deployUrl } = workspace.build;
  const cors = crossOrigin === 'none' ? '' : ` crossorigin="${escaped(crossOrigin)}"`;
  const address = (name: string): string =>
    `"${escaped((base === './' ? deployUrl : undefined) ?? base) + name}"${cors}`;
  const chunks = Object.values(bundle).filter((file) => file.type === 'chunk');
  const polyfills = chunks.filter(({ facadeModuleId }) => facadeModuleId === POLYFILLS).map(({ fileName }) => fileName);
  const scripts = earlyScripts(workspace, polyfills, address);
  const rest = respaced(html).replace(VITE_TAG, (tag, kind: string, href: string) => {
    const name = href.slice(base.length);
    if (!href.startsWith(base) || !bundle[unescape(name)]) return tag;
    if (kind.startsWith('link')) return `<${kind} href=${address(name)}>`;
    scripts.push(`<${kind} src=${address(name)}></script>`);
    return '';
  });
  return rest.replace(EARLY_SCRIPTS, () => scripts.join('\n'));
}

/** Tells an application that can hydrate that no server has rendered this page. */
export function clientRendered(html: string): string {
  return editTags(html, (tag, name) => (name === 'body' ? withAttribute(tag, 'ngcm', true) : tag));
}
