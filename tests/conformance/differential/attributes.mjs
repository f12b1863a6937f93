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
const RARE_PROPERTIES = words(
  'outerHTML srcset data codebase formAction formaction poster cite ping background allow csp htmlFor maxLength ' +
    'attributeName attr.attributeName attr.to attr.values attr.HREF attr.data attr.srcdoc attr.innerHTML attr.viewBox ' +
    'attr.a.b attr.xml:lang xlink:href aria-x ARIA-label Class STYLE class.a.b class.camelCase style.width.% ' +
    'style.fontSize.em style.WebkitMask style.--a-b.px my-prop a.b $x data-x formControlName ngProjectAs i18nX',
);
const RARE_PLAIN = words('Title viewBox CLASS Style attr.x class.a style.b data-bind-x srcdoc innerHTML to xmlns:x a:b:c is');
const EVENTS = words('click click Click keydown.shift.a window:keyup.esc ngModelChange a$b keyup.enter valueChange my-event window:resize document:click body:scroll');
const STYLES = ['color: red', 'WIDTH:1px; backgroundColor: url(a;b)', "content: ';'; --myVar: 1;", ''];
const MARKS = ['', '', '="note"', '="meaning|note"', '="@@id"', '="a:b|`c`@@x"'];

export function attributes(random, { binding, action, interpolation, target }, isModern) {
  const { pick, chance, repeat, weighted } = random;
  const property = () => pick(chance(0.75) ? PROPERTIES : RARE_PROPERTIES);
  const plain = () => pick(chance(0.8) ? PLAIN : RARE_PLAIN);
  const mark = () => pick(MARKS);
  const text = () => pick(['x', 'a b', '', '&lt;é', ' \n ', 'http://a/b', '\\']);

  function translated() {
    const name = pick(['title', 'alt', 'aria-label', 'href', 'label', 'class']);
    // In DOM-only mode the official compiler loses the message of an ARIA attribute that is one interpolation alone.
    const lead = name === 'aria-label' ? 'x' : '';
    return fixed`${name}="${chance(0.5) ? text() : fixed`${lead}${interpolation()}`}" ${optional`i18n-${name}${mark()}`}`;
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
      [3, () => `${plain()}="${text()}"`],
      [1, () => pick(MARKERS)],
      [1.5, () => `class="${pick(['a', 'a  b', ' c ', ''])}"`],
      [1, () => `style="${pick(STYLES)}"`],
      [7, () => fixed`[${property()}]="${chance(0.02) ? '' : binding()}"`],
      [2.5, () => fixed`${(chance(0.5) ? plain() : property()).replace('/', '')}="${interpolation()}"`],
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
      [1, () => pick(['*dir', '*dir="let item"', '*dir="let a; key"', '*dir="a as item, key: b"', '*dir=""'])],
    ]);

  /** The source of a partial declaration's `host`. */
  function host() {
    const entries = (count, make, value) =>
      [...new Set(repeat(0, count, make))].map((name) => optional`"${name}": ${JSON.stringify(String(value()))}, `);
    const key = () => (chance(0.9) ? property() : pick(['@fade', ...(isModern ? ['animate.enter', 'animate.leave'] : [])]));
    const event = () => pick(chance(0.85) ? EVENTS : ['@fade.done', ...(isModern ? ['animate.leave'] : [])]);
    return fixed`host: { attributes: { ${entries(2, () => pick(PLAIN), text)}}, listeners: { ${entries(2, event, () => fixed`${action()}`)}}, properties: { ${entries(5, key, () => binding({}))}}${optional`${chance(0.3) ? ', classAttribute: "a b"' : ''}`}${optional`${chance(0.3) ? `, styleAttribute: ${JSON.stringify(pick(STYLES))}` : ''}`} }, `;
  }

  return {
    host,
    mark,
    list() {
      const all = repeat(0, pick([0, 1, 2, 2, 5]), () => optional` ${one()}`);
      const nameOf = (attribute) => attribute.toString().match(/[\w.:-]+/)[0];
      const isTranslated = (name) => all.some((attribute) => attribute.toString().includes(`i18n-${name}`));
      // Other names may repeat, but the official output for a repeated translated attribute is wrong.
      return all.filter((it, at) => !isTranslated(nameOf(it)) || all.findIndex((other) => nameOf(other) === nameOf(it)) === at);
    },
    structural: () => (chance(0.15) ? optional` ${structural()}` : ''),
  };
}
