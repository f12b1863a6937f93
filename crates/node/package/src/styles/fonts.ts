/** Puts the sheets of Google Fonts and Adobe Fonts in place of their addresses, which spares a request. */

import type { IncomingMessage } from 'node:http';
import https from 'node:https';
import { text } from 'node:stream/consumers';
import { BuildError } from '../errors.js';

/** From the host of a provider's sheets to the origin of its font files. */
const PROVIDERS = new Map([
  ['fonts.googleapis.com', 'https://fonts.gstatic.com'],
  ['use.typekit.net', 'https://use.typekit.net'],
]);

/** The providers choose the format of their fonts by the browser that asks. */
const BROWSER =
  'Mozilla/5.0 (X11; Linux x86_64) AppleWebKit/537.36 (KHTML, like Gecko) Chrome/120.0.0.0 Safari/537.36';
const TIMEOUT_MILLISECONDS = 30_000;

export interface FontSheet {
  css: string;
  /** Where its font files are. */
  origin: string;
}

/** Every locale and every rebuild asks for the same sheets. */
const downloads = new Map<string, Promise<string>>();

/** The sheet at the address, if that is a provider's. */
export async function fontSheet(address: string): Promise<FontSheet | undefined> {
  const url = /^(https?:)?\/\//i.test(address) && URL.parse(address.replace(/^[^/]*/, 'https:'));
  const origin = url && PROVIDERS.get(url.hostname);
  if (!url || !origin) return undefined;
  const pending = downloads.get(url.href) ?? download(url);
  downloads.set(url.href, pending);
  try {
    return { css: await pending, origin };
  } catch (error) {
    downloads.delete(url.href);
    throw new BuildError(
      `cannot inline the fonts of ${url.href}: ${(error as Error).message}\n` +
        'To leave them to the browser, set "optimization": { "fonts": false }.',
    );
  }
}

async function download(url: URL): Promise<string> {
  const proxy = process.env['HTTPS_PROXY'] ?? process.env['https_proxy'];
  const agent = proxy ? new (await import('https-proxy-agent')).HttpsProxyAgent(proxy) : undefined;
  const signal = AbortSignal.timeout(TIMEOUT_MILLISECONDS);
  const response = await new Promise<IncomingMessage>((resolve, reject) => {
    https
      .get(url, { agent, signal, headers: { 'user-agent': BROWSER } }, resolve)
      .on('error', reject);
  });
  const css = await text(response);
  if (response.statusCode !== 200) throw new Error(`the server answered ${response.statusCode}`);
  return css;
}
