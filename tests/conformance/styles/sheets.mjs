import { globSync, readFileSync } from 'node:fs';
import { randomSource } from '../../support/random.mjs';

/** The distinct sheets that the patterns name. */
export function realSheets(patterns) {
  const sheets = new Map(globSync(patterns).map((name) => [readFileSync(name, 'utf8'), name]));
  return [...sheets].map(([css, name]) => ({ name, css }));
}

const SIMPLE = String.raw`a .b #c * & .d--e:hover ::before [f] [g="h i:j"] [k~=l] .m\:n .o\31 .w-\[1px\] .é :host :HOST
  :nth-child(2n+1) /*c*/ ::content`.match(/\[g.*?\]|\S+/g);
// Inside a function these leave Angular with unbalanced parentheses, on which it may never finish.
const OUTERMOST = ['::ng-deep', '>>>', '/deep/', ':host()', ':host-context', '[s=","]'];
const FUNCTIONS = [':is', ':where', ':not', ':has', ':host', ':host-context', ':nth-child', '::slotted'];
const COMBINATORS = [' ', ' ', '  ', '>', ' > ', '+', ' ~ ', '\n', '\r\n  '];
const DECLARATIONS = [
  'color: red',
  '--a : var( --b, var(--global--c))',
  `content: "a;b:c,'"`,
  String.raw`content: '\'{}'`,
  'content: ":host >>> /* x */"',
  'background: url(data:image/png;base64,AA)',
  'animation: spin 1s ease, "ease" 2s,other',
  'animation:1s ease spin',
  "-webkit-animation-name: spin , 'ease'",
  '/* a\n b */ top: 0',
];
const STATEMENTS = [
  "@import 'a;b';",
  '@layer a, b;',
  '/*# sourceMappingURL=a */',
  '/* x */',
  '.a-#{$b} { c: d }',
  '@property --a{}',
];
const GROUPS = ['@media (a: b)', '@supports not (a)', '@layer a', '@container a', '@scope (.a)', '@page', '@other'];

/** Sheets that mix everything which scoping treats specially. */
export function generatedSheets(count) {
  const { below, pick, repeat } = randomSource(1);
  const simple = (depth) => {
    if (depth >= 2 || below(5) > 0) return pick(depth === 0 ? [...SIMPLE, ...OUTERMOST] : SIMPLE);
    const name = pick(FUNCTIONS);
    if (name === ':host') return `:host(${selector(3)})`;
    // Angular takes exponential time over deeper parentheses in these.
    return `${name}(${list(/host|nth/.test(name) ? 3 : depth + 1)})`;
  };
  const compound = (depth) => repeat(1, 2, () => simple(depth)).join('');
  const selector = (depth) => repeat(1, 3 - Math.min(depth, 1), () => compound(depth)).join(pick(COMBINATORS));
  const list = (depth) => repeat(1, 2, () => selector(depth)).join(pick([',', ', ', ' ,\n']));
  const body = (depth) => repeat(0, 3, () => (depth < 2 && below(4) === 0 ? rule(depth + 1) : `${pick(DECLARATIONS)};`));
  const block = (items) => `${pick(['', ' '])}{${items.join(pick(['', '\n  ']))}}`.replace(/;}$/, pick(['}', '; }']));
  const rule = (depth) =>
    pick([
      () => list(0) + block(body(depth)),
      () => list(0) + block(body(depth)),
      () => `:host(.p, .q) r${block(body(depth))}`,
      () => pick(GROUPS) + block(depth < 2 ? repeat(0, 2, () => rule(depth + 1)) : []),
      () => `@keyframes ${pick(['spin', "'ease'", 'ease'])}${block(['from{a:b}'])}`,
      () => pick(STATEMENTS),
    ])();
  const sheet = () => repeat(1, 3, () => rule(0)).join(pick(['', '\n']));
  return Array.from({ length: count }, (_, index) => ({ name: `generated ${index}`, css: sheet() }));
}
