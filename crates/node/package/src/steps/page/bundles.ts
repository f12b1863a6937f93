/** The tags that load the bundles, with their hashes if `subresourceIntegrity` asks for them. */

import { hash } from 'node:crypto';
import { appended, editTags, escaped, prepended, tagsOf } from '../../html.js';
import type { PagePlan } from '../../plan/page.js';
import type { Plan } from '../../plan/plan.js';
import { bytesOf, initialChunks, type Bundle, type Chunk } from '../output.js';

/** More would compete with what the page needs first. */
const MOST_PRELOADS = 10;

export function withSheets(html: string, bundle: Bundle, plan: Plan, page: PagePlan): string {
  const links = initialChunks(bundle)
    .filter(({ kind }) => kind === 'style')
    .map((it) => `<link rel="stylesheet" href=${address(it, plan)}${guards(it, bundle, page)}>`);
  return appended(html, 'head', links.join(''));
}

export function withScripts(html: string, bundle: Bundle, plan: Plan, page: PagePlan): string {
  const initial = initialChunks(bundle);
  const preloads = initial
    .filter(({ kind, isEntry }) => kind === 'module' && !isEntry)
    .slice(0, page.preloadInitial ? MOST_PRELOADS : 0)
    .map((it) => `<link rel="modulepreload" href=${address(it, plan)}${guards(it, bundle, page)}>`);
  const scripts = initial
    .filter(({ kind, isEntry }) => kind !== 'style' && isEntry)
    .toSorted((a, b) => turn(a) - turn(b))
    .map((chunk) => {
      const type = chunk.kind === 'module' ? 'type="module"' : 'defer';
      return `<script src=${address(chunk, plan)} ${type}${guards(chunk, bundle, page)}></script>`;
    });
  const loading = appended(html, 'body', [...preloads, ...scripts].join(''));
  return page.subresourceIntegrity ? withImportMap(loading, bundle, plan) : loading;
}

/** Deferred scripts and modules run in the order of their tags: polyfills, global scripts, the entry. */
function turn({ kind, name }: Chunk): number {
  if (kind === 'script') return 1;
  return name === 'main' ? 2 : 0;
}

function address({ file }: Chunk, { deployUrl }: Plan): string {
  return `"${escaped(deployUrl + encodeURI(file))}"`;
}

function guards(chunk: Chunk, bundle: Bundle, page: PagePlan): string {
  const cors = page.crossOrigin ? ` crossorigin="${escaped(page.crossOrigin)}"` : '';
  return page.subresourceIntegrity ? `${cors} integrity="${integrity(chunk, bundle)}"` : cors;
}

function integrity({ file }: Chunk, { files }: Bundle): string {
  return `sha384-${hash('sha384', bytesOf(files.get(file)), 'base64')}`;
}

/** An imported chunk has no tag, so an import map holds its hash. Its addresses start from the base. */
function withImportMap(html: string, bundle: Bundle, { deployUrl }: Plan): string {
  const imported = bundle.chunks.filter(({ kind, isEntry }) => kind === 'module' && !isEntry);
  if (imported.length === 0) return html;
  // In an import map a bare name is no address.
  const prefix = /^(\.{0,2}\/|\w+:)/.test(deployUrl) ? deployUrl : `./${deployUrl}`;
  const hashes = imported.map((it) => [prefix + encodeURI(it.file), integrity(it, bundle)]);
  const json = JSON.stringify({ integrity: Object.fromEntries(hashes.toSorted()) });
  const script = `<script type="importmap">${json.replaceAll('<', '\\u003c')}</script>`;
  if (!tagsOf(html).some(({ name }) => name === 'base')) return prepended(html, script);
  return editTags(html, (tag, name) => (name === 'base' ? tag + script : tag));
}
