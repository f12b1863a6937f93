// Prints, as JSON, which selectors Angular matches on generated elements, and the security context of bindings.
import * as ng from 'angular-22.3';
import { randomSource } from '../../support/random.mjs';

const { pick, repeat } = randomSource(1);

function matchCase() {
  const parts = [
    'p',
    'P',
    '.x',
    '.Y',
    '#x',
    '[a]',
    '[A]',
    '[b]',
    '[a=x]',
    '[b="Y"]',
    '[a=*]',
    ':not(.x)',
    ':not(p[b])',
  ];
  const selectors = repeat(1, 10, () => repeat(1, 4, () => pick([...parts, ',', ' >', '[a^=x]'])).join(''));
  const attributes = repeat(0, 5, () => [pick(['a', 'A', 'b', 'id', 'class', ':n:a']), pick(['', 'x', 'y', 'Y  x'])]);
  const tag = pick(['p', 'P', ':svg:p', 'q']);
  const matcher = new ng.SelectorMatcher();
  selectors.forEach((selector, index) => matcher.addSelectables(ng.CssSelector.parse(selector), index));
  const texts = attributes.map(([name, value]) => ({ name, value }));
  const element = Object.create(ng.TmplAstElement.prototype);
  Object.assign(element, { name: tag, attributes: texts, inputs: [], outputs: [] });
  const found = new Set();
  matcher.match(ng.createCssSelectorFromNode(element), (_, index) => found.add(index));
  return { selectors, tag, attributes, found: [...found] };
}

const NAMES = `src href xlink:href srcdoc innerHtml outerHTML style formaction action codebase data attributeName values
  to from sandbox allow allowFullscreen referrerPolicy csp fetchPriority credentialless title srcset poster`.split(
  /\s+/,
);

function contextCases() {
  const parser = ng.makeBindingParser();
  const known = new ng.DomElementSchemaRegistry().allKnownElementNames().filter((name) => /^[:\w]+\w$/.test(name));
  const locals = new Set([...known.map((name) => ng.splitNsName(name)[1]), 'my-tag']);
  const tags = [...locals].flatMap((name) => [name, `:svg:${name}`, `:math:${name}`]);
  const context = (tag, name) => ng.core.SecurityContext[parser.calcPossibleSecurityContexts(tag, name, true)[0]];
  return tags.flatMap((tag) => NAMES.map((name) => [tag, name, context(tag, name)]));
}

process.stdout.write(JSON.stringify({ matches: Array.from({ length: 5000 }, matchCase), contexts: contextCases() }));
