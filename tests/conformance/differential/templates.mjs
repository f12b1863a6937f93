// Generates templates: elements, text, blocks, projection, i18n and ICU messages.
import { NAMES, VARIABLES } from './expressions.mjs';
import { content, except, fixed, optional, separated } from './phrase.mjs';

const TAGS = 'div div span b a button iframe my-comp my-comp ng-container ng-container svg svg:g math pre'.split(' ');
const RARE_TAGS = 'form object video my-Comp DIV template select table td foreignObject svg:a svg:animate svg:set x:y'.split(' ');
const TEXTS = ['x', ' two  words ', '\n  ', ' ', '&nbsp;', '&ngsp;', 'é &lt; `$', ': \\ "q"', '\r\n', 'me@example.com'];
const TRIGGERS = ['idle', 'immediate', 'timer(1.5s)', 'timer(20)', 'hover(ref)', 'interaction(other)', 'viewport(ref)'];
const MODERN_TRIGGERS = ['idle(100ms)', "viewport({trigger: ref, rootMargin: '1px'})"];
const TRACKS = ['$index', 'item', '(item)', 'item!', '$any(item)', 'by($index)', 'this.key', '{k: item}', 'item + $index', 'item.id', 'by(item)', 'by($index, item)', 'this.by($index)', 'item?.a ?? key', '[item.a, key]', 'by()?.a()?.b'];

export function templates(random, { binding, interpolation }, attributes, isModern) {
  const { pick, chance, repeat, weighted } = random;
  const sometimes = (probability, make) => (chance(probability) ? optional`${make()}` : '');
  const gap = () => pick([' ', ' ', '', '\n', ' <!-- c --> ']);
  let lets = 0;

  /** `scope` has the levels left as `depth`, and says whether this is `inMessage` or `isForeign`. */
  const nodes = (scope) => repeat(scope.depth > 0 ? 1 : 0, 3, () => node({ ...scope, depth: scope.depth - 1 }));
  /** `total` is declared first in its view, so that any expression may read it. */
  const view = (scope) => [chance(0.15) ? content`@let total = ${except(/total/, binding)};` : '', nodes(scope)];
  const body = (scope) => fixed`{${view(scope)}}`;

  function node(scope) {
    const nested = (weight) => (scope.depth < 0 ? 0 : weight);
    return weighted([
      [2, () => content`${pick(TEXTS)}`],
      [4, () => content`${interpolation()}`],
      [0.3, () => content`<!-- c -->`],
      [1, () => content`<${pick(['input', 'input', 'img', 'br', 'link', 'base', 'embed'])}${attributes.structural()}${attributes.list()}${scope.isForeign ? ' /' : ''}>${pick([' ', 'x'])}`],
      [1.5, () => declaration()],
      [scope.inMessage ? 1.5 : 0.3, () => content`${icu(1)}`],
      [0.1, () => content`${pick(['<style>a { b: c }</style>', '<script>a</script>', '<textarea>{{a}} &lt;</textarea>'].slice(scope.inMessage ? 2 : 0))}`],
      [scope.inMessage ? 0 : 0.2, () => content`<p ngNonBindable${attributes.list()}>{{a}} <i [b]="c" #d (e)="f">g</i>@if (a) {b}</p>`],
      [nested(scope.inMessage ? 0 : 0.3), () => content`<div${attributes.structural()} ngNonBindable>${except(/i18n|@[^]*[\n\\]/, () => fixed`${nodes(scope)}`)}</div>`],
      [1, () => projection(scope)],
      [nested(8), () => element(scope, pick(chance(0.8) ? TAGS : RARE_TAGS))],
      [nested(2), () => element(scope, 'ng-template')],
      [nested(2), () => conditional(scope)],
      [nested(2), () => loop(scope)],
      [nested(1), () => choice(scope)],
      [nested(1), () => deferred(scope)],
      [nested(isModern ? 0.6 : 0), () => boundary(scope)],
    ]);
  }

  function declaration() {
    const name = `v${lets++}`;
    const later = [`<i (click)="a(${name})"></i>`, `@if (a) { {{ ${name} }} }`];
    const after = sometimes(0.5, () => pick([`{{ ${name} }}`, ...later]));
    return content`${sometimes(0.15, () => pick(later))}@let ${name} = ${binding()};${after}`;
  }

  function element(scope, tag) {
    const isMessage = !scope.inMessage && chance(0.2);
    const variable = (at) => optional` let-${at ? 'b' : pick(VARIABLES)}${pick(['', '="key"'])}`;
    const extras = [
      isMessage ? optional` i18n${attributes.mark()}` : '',
      tag === 'ng-template' ? repeat(0, 2, variable) : '',
      sometimes(0.02, () => ' ngPreserveWhitespaces'),
    ];
    const inside = nodes({ ...scope, inMessage: scope.inMessage || isMessage, isForeign: scope.isForeign || /svg|math|:/.test(tag) });
    return content`<${tag}${attributes.structural()}${attributes.list()}${extras}>${inside}</${tag}>`;
  }

  function projection(scope) {
    const select = sometimes(0.6, () => ` select="${pick(['a', '[b], .c', 'x-y:not(.z)', '*', '[k=V]'])}"`);
    const extra = sometimes(0.2, () => pick([' ngProjectAs="b"', ' class="c" id="d"', ' [a]="b"']));
    const fallback = scope.depth >= 0 && chance(0.4) ? nodes(scope) : '';
    return content`<ng-content${attributes.structural()}${select}${extra}>${fallback}</ng-content>`;
  }

  function conditional(scope) {
    const head = () => fixed`(${binding()}${sometimes(0.3, () => `; as ${pick(VARIABLES)}`)})`;
    const others = repeat(0, pick([0, 2]), () => optional`${gap()}@else if ${head()} ${body(scope)}`);
    return content`@if ${head()} ${body(scope)}${others}${sometimes(0.4, () => [gap(), '@else ', body(scope)])}`;
  }

  function loop(scope) {
    const item = pick(['item', 'item', 'row']);
    const track = pick(TRACKS).replaceAll('item', item);
    const aliases = sometimes(0.3, () => pick(['; let b = $index', '; let c = $count, other = $last', '; let b = $even; let ref = $first']));
    const empty = sometimes(0.3, () => [gap(), '@empty ', body(scope)]);
    return content`@for${pick([' ', '', '\n'])}(${item} of ${binding()};${pick([' ', '\n  '])}track ${track}${aliases}${pick(['', '', ';', ' '])}) ${body(scope)}${empty}`;
  }

  function choice(scope) {
    const label = () => fixed`@case (${binding()}) `;
    const stacked = () => sometimes(isModern && !scope.inMessage ? 0.2 : 0, label);
    const cases = repeat(1, 3, () => optional`${stacked()}${label()}${body(scope)}${gap()}`);
    if (chance(0.5)) cases.splice(random.between(0, cases.length), 0, optional`${stacked()}@default ${body(scope)}`);
    else if (isModern && !scope.inMessage && chance(0.3)) cases.push(optional`@default never${pick(['', '(a)'])};`);
    return content`@switch (${except(/\/a\+\//, binding)}) {${gap()}${cases}}`;
  }

  function deferred(scope) {
    const placeholderHasRoot = chance(0.3);
    const triggers = [...TRIGGERS, ...(isModern ? MODERN_TRIGGERS : []), ...(placeholderHasRoot ? ['hover', 'viewport'] : [])];
    const clause = () =>
      weighted([
        [4, () => `${pick(['', '', 'prefetch '])}on ${pick(triggers)}`],
        [2, () => fixed`${pick(['', 'prefetch ', 'hydrate '])}when ${binding()}`],
        [1, () => `hydrate ${pick(['never', 'on idle', 'on hover', 'on viewport', 'on timer(5ms)', 'on immediate, interaction'])}`],
      ]);
    const head = chance(0.8) ? optional`(${separated(repeat(1, pick([1, 2, 3]), clause), '; ')}) ` : '';
    const placeholder = () => [' @placeholder ', pick(['', '(minimum 1s) ']), placeholderHasRoot ? `{<p ${pick(['', '#ref', '*dir'])}></p>}` : body(scope)];
    const others = [
      sometimes(placeholderHasRoot ? 1 : 0.4, placeholder),
      sometimes(0.3, () => [' @loading ', pick(['', '(after 10ms) ', '(minimum 2s; after 1) ']), body(scope)]),
      sometimes(0.3, () => [' @error ', body(scope)]),
    ];
    return content`@defer ${head}${body(scope)}${chance(0.5) ? others : others.toReversed()}`;
  }

  // The official compiler lets the variables of an `@error` leak into the views around it, so each has a fresh name.
  function boundary(scope) {
    const handler = (isGuarded) => {
      const name = `e${lets++}`;
      const guard = isGuarded ? fixed`; when ${pick([`a(${name})`, binding({})])}` : '';
      const use = optional`${pick([`{{ ${name} }}`, `<i (click)="${name}()"></i>`, `@if (a) { {{ ${name} }} }`])}`;
      return optional` @error (let ${name}${pick(['', ' = $error', ' = $reset'])}${guard}) {${use}${nodes(scope)}}`;
    };
    const last = pick([() => '', () => handler(false), () => optional` @error {<i (click)="$reset()">{{ $error }}</i>}`]);
    return content`@boundary ${body(scope)}${repeat(0, 2, () => handler(true))}${last()}`;
  }

  function icu(depth) {
    const part = () =>
      weighted([
        [3, () => pick(['x', ' two  words ', '&lt;`', '#'])],
        [2, () => fixed` {{ ${pick([...NAMES, 'a | p', 'b?.c', 'c // i18n(ph="chosen")\n'])} }}`],
        [1.5, () => fixed`<b${pick(['', ' class="c"', ' title="t{{a}}"'])}>${parts()}</b>`],
        [0.3, () => '<br>x'],
        [depth > 0 ? 1 : 0, () => fixed` ${icu(depth - 1)}`],
      ]);
    const parts = () => repeat(0, 2, () => optional`${part()}`);
    const cases = repeat(1, 3, () => optional` ${pick(['=0', '=1', 'one', 'other', '2', 'male'])} {${parts()} }`);
    return fixed`{${pick([...NAMES, 'a | p', 'b?.c'])}, ${pick(['plural', 'select'])},${cases}}`;
  }

  return () => fixed`${view({ depth: pick([1, 1, 2, 2, 3]), inMessage: false })}`;
}
