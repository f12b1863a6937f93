// Inputs beyond, at and far below the limits of docs/limits.md.

const MANY = 100_000;
const ROW = '<li [class.on]="a" (click)="a = $event">@if (a) {<b title="x {{a}}">{{a.b}}</b>} some text</li>\n';
const numbered = (count, make) => Array.from({ length: count }, (_, index) => make(index)).join('');

/** Templates that must be refused. */
export const HOSTILE = {
  'nested elements': () => '<b>'.repeat(MANY),
  'nested blocks': () => '@if (a) {'.repeat(MANY),
  'nested ICUs': () => '{a, select, b {'.repeat(MANY),
  'nested brackets': () => `{{${'(['.repeat(MANY)}}}`,
  'prefix operators': () => `{{${'!'.repeat(MANY)}a}}`,
  'a chain of sums': () => `{{a${' + a'.repeat(MANY)}}}`,
  'a chain of members': () => `{{a${'?.a'.repeat(MANY)}}}`,
  'a chain of pipes': () => `{{a${' | p'.repeat(MANY)}}}`,
  'a chain of conditions': () => `{{${'a ? a : '.repeat(MANY)}a}}`,
  'errors on one line': () => '</b>{{ + }}'.repeat(MANY),
  '64 MB': () => ROW.repeat(64e6 / ROW.length),
};

/** Each is made at a tenth of its size too, which shows how the time grows. */
export const HUGE = {
  '10,000 attributes': (scale) => `<p ${numbered(1e4 * scale, (n) => `a${n}="x" [attr.b${n}]="a" `)}></p>`,
  '10,000 @let': (scale) => numbered(1e4 * scale, (n) => `@let v${n} = a; {{v${n}}}`),
  '10,000 @case': (scale) => `@switch (a) {${numbered(1e4 * scale, (n) => `@case (${n}) {x}`)}}`,
  '10 MB': (scale) => ROW.repeat((1e7 * scale) / ROW.length),
};

/** Templates that come close to a limit, and must be compiled. */
export const DEEP = {
  'nested elements': () => '<b i18n-title title="x">'.repeat(510) + '</b>'.repeat(510),
  'nested blocks': () => '@if (a) {'.repeat(510) + '}'.repeat(510),
  'nested brackets': () => `{{${'['.repeat(510)}a${']'.repeat(510)}}}`,
  'a chain of sums': () => `{{a${' + a'.repeat(2040)}}}`,
};

/** A statement with this many levels of brackets. TypeScript would take minutes to check it. */
export const nestedSource = (levels) =>
  `// @ts-nocheck\nexport const deep: unknown = ${'['.repeat(levels)}${']'.repeat(levels)};`;
