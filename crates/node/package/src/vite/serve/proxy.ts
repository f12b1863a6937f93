/** Turns the file that `proxyConfig` names into Vite's `server.proxy`. */

import { pathToFileURL } from 'node:url';
import picomatch from 'picomatch';
import { isDynamicPattern } from 'tinyglobby';
import type { ProxyOptions } from 'vite';
import { readJson } from '../../files.js';

type Rule = ProxyOptions & { context?: string | string[]; pathRewrite?: Record<string, string> };
type Rules = Rule[] | Record<string, Rule>;

export async function readProxy(path: string): Promise<Record<string, ProxyOptions>> {
  const rules = path.endsWith('.json')
    ? (readJson(path) as Rules)
    : ((await import(pathToFileURL(path).href)) as { default: Rules }).default;
  const entries = Array.isArray(rules)
    ? rules.flatMap((rule) =>
        [rule.context ?? []].flat().map((context) => [context, rule] as const),
      )
    : Object.entries(rules);
  return Object.fromEntries(entries.map(([context, rule]) => [key(context), withRewrite(rule)]));
}

/** Vite takes a prefix or a regular expression, and tests the whole address. Angular takes a glob too, for the path. */
function key(context: string): string {
  if (context.startsWith('^') || !isDynamicPattern(context)) return context;
  const pathEnd = '(?![^?])';
  const glob = picomatch.makeRe(context).source.replace(/(?<!\\)\$/g, pathEnd);
  return `^[^?]*${pathEnd}(?<=${glob})`;
}

function withRewrite(rule: Rule): ProxyOptions {
  if (typeof rule !== 'object' || !rule.pathRewrite) return rule;
  const rewrites = Object.entries(rule.pathRewrite).map(
    ([pattern, text]) => [new RegExp(pattern), text] as const,
  );
  const rewrite = (path: string): string =>
    rewrites
      .map(([pattern, text]) => path.replace(pattern, text))
      .find((changed) => changed !== path) ?? path;
  return { ...rule, rewrite };
}
