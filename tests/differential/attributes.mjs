// Generates attributes, microsyntax and host bindings.
import { REFERENCES, VARIABLES } from './expressions.mjs';
import { fixed, optional } from './phrase.mjs';

const words = (text) => text.split(' ');
const PLAIN = words('id title value href src alt type role for tabindex aria-label data-x xlink:href xml:lang sandbox');
const MARKERS = words('disabled dir ngModel formControl formControlName="n" formField ngProjectAs="x-y[z].c" ngSkipHydration');
const PROPERTIES = words(
  'id title value href src srcdoc innerHTML innerHtml textContent for readonly tabindex className class style ' +
    'ngClass ngModel formField formControl aria-label ariaLabel sandbox action attr.role attr.href attr.src ' +
    'attr.aria-label attr.class attr.style attr.xlink:href attr.sandbox class.on class.is-off class.w-1/2 style.color ' +
    'style.width.px style.backgroundImage style.background-image style.--myVar style.--global--x style.top!important',
);
const EVENTS = words('click keyup.enter valueChange my-event window:resize document:click body:scroll');
const STYLES = ['color: red', 'WIDTH:1px; backgroundColor: url(a;b)', "content: ';'; --myVar: 1;", ''];
const MARKS = ['', '', '="note"', '="meaning|note"', '="@@id"', '="a:b|`c`@@x"'];

export function attributes(random, { binding, action, interpolation, target }, isModern) {
  const { pick, chance, repeat, weighted } = random;
  const mark = () => pick(MARKS);
  const text = () => pick(['x', 'a b', '', '&lt;é', ' \n ', 'http://a/b', '\\']);

  function translated() {
    const name = pick(['title', 'alt', 'aria-label', 'href', 'label', 'class']);
    return fixed`${name}="${chance(0.5) ? text() : interpolation()}" ${optional`i18n-${name}${mark()}`}`;
  }

  const animation = () =>
    weighted([
      [1, () => fixed`${pick(['[@fade]', 'bind-animate-fade'])}="${binding()}"`],
      [0.5, () => pick(['@fade', '[@fade]'])],
      [1, () => fixed`(@fade.${pick(['start', 'done'])})="${action()}"`],
      [isModern ? 1 : 0, () => `animate.${pick(['enter', 'leave'])}="a b"`],
      [isModern ? 1 : 0, () => fixed`[animate.${pick(['enter', 'leave'])}]="${binding({})}"`],
      [isModern ? 1 : 0, () => fixed`(animate.${pick(['enter', 'leave'])})="${action()}"`],
    ]);

  const one = () =>
    weighted([
      [3, () => `${pick(PLAIN)}="${text()}"`],
      [1, () => pick(MARKERS)],
      [1.5, () => `class="${pick(['a', 'a  b', ' c ', ''])}"`],
      [1, () => `style="${pick(STYLES)}"`],
      [7, () => fixed`[${pick(PROPERTIES)}]="${chance(0.02) ? '' : binding()}"`],
      [2.5, () => fixed`${pick(chance(0.5) ? PLAIN : PROPERTIES).replace('/', '')}="${interpolation()}"`],
      [4, () => fixed`(${pick(EVENTS)})="${action()}"`],
      [1, () => fixed`[(${pick(['value', 'ngModel', 'open'])})]="${target()}"`],
      [2.5, () => `#${pick(REFERENCES)}${chance(0.2) ? '="dir"' : ''}`],
      [1.5, translated],
      [1, animation],
      [0.3, () => pick([fixed`bind-id="${binding()}"`, fixed`on-click="${action()}"`, 'bindon-open="value"', 'ref-other'])],
    ]);

  const structural = () =>
    weighted([
      [2, () => fixed`*ngIf="${binding()}${optional`${pick(['', ' as item', '; else ref', '; let row'])}`}"`],
      [2, () => fixed`*ngFor="let ${pick(VARIABLES)} of ${binding()}${optional`${pick(['', '; index as b', '; trackBy: c; let c = odd'])}`}"`],
      [1, () => fixed`*ngTemplateOutlet="${binding()}; context: ${binding()}"`],
      [1, () => pick(['*dir', '*dir="let item"', '*dir="let a; key"'])],
    ]);

  /** The source of a partial declaration's `host`. */
  function host() {
    const entries = (count, key, value) =>
      [...new Set(repeat(0, count, key))].map((name) => optional`"${name}": ${JSON.stringify(String(value()))}, `);
    const property = () => pick(chance(0.9) ? PROPERTIES : ['@fade', ...(isModern ? ['animate.enter', 'animate.leave'] : [])]);
    const event = () => pick(chance(0.85) ? EVENTS : ['@fade.done', ...(isModern ? ['animate.leave'] : [])]);
    return fixed`host: { attributes: { ${entries(2, () => pick(PLAIN), text)}}, listeners: { ${entries(2, event, () => fixed`${action()}`)}}, properties: { ${entries(5, property, () => binding({}))}}${optional`${chance(0.3) ? ', classAttribute: "a b"' : ''}`}${optional`${chance(0.3) ? `, styleAttribute: ${JSON.stringify(pick(STYLES))}` : ''}`} }, `;
  }

  return {
    host,
    mark,
    list: () => repeat(0, pick([0, 1, 2, 2, 5]), () => optional` ${one()}`),
    structural: () => (chance(0.15) ? optional` ${structural()}` : ''),
  };
}
