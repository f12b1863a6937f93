// Usage: node generate.mjs OUT.json [COUNT] [SEED]
// Writes random templates with data, in the shape that the kit's render.mjs reads. Expressions are built by type, so
// that none throws.
import fs from 'node:fs';
import { randomSource } from '../../support/random.mjs';

const [out, count = 400, seed = 1] = process.argv.slice(2);

const { below, pick, repeat } = randomSource(Number(seed));
const some = (most, make) => repeat(0, most, make);

const STRINGS = ['', 'a', 'Ada lovelace', ' 12 ', '0x1f', '1e3', 'Zoë "<b>" & \'co\'', '李 ßeta-two', 'javascript:x', '/p?a=1&b', 'a\u00a0b\nc', 'red', 'x;top:0'];
const NUMBERS = [0, 1, 2, 3, -1, 0.1, 2.5, -7.25, 1e21, 1e-7, 123456789012];
const MARKUP = ['<b onclick="x()">b</b>', '<script>x()</script>', '<a href="javascript:x()" target="w">a</a>', '<img src="a.png" onerror=x alt="<">', '<p>p<x-y>y</x-y><!-- c -->', '<a href="tel:1" rel="opener me">t</a>', '&lt;&nbsp;'];

const scalar = () => pick([pick(STRINGS), pick(NUMBERS), true, false, null]);
const person = (_, id) => ({ id, name: pick(STRINGS), tags: some(3, () => pick(STRINGS)), boss: pick([null, { name: pick(STRINGS) }]) });
const data = () => ({
  s: pick(STRINGS),
  t: pick(STRINGS),
  n: pick(NUMBERS),
  m: pick(NUMBERS),
  v: scalar(),
  w: scalar(),
  list: some(4, scalar),
  people: some(3, person),
  user: pick([null, person(null, 9)]),
  object: Object.fromEntries(some(4, () => [pick(['b', 'a', 'Z', '10', '2', 'é']), scalar()])),
  markup: some(3, () => pick(MARKUP)).join(''),
});

// In a form, %type stands for an expression of that type. The first list of a type has its leaves.
const FORMS = {
  string: [
    ['s', 't', "'k'", "''", "'2'", 'this.s'],
    ['(%string + %any)', '(%any ? %string : %string)', '(typeof %any)', '`a${%any}b`', '(%string | uppercase)', '(%string | lowercase)',
      '(%string | titlecase)', '(%string | slice:%small)', '(%string | slice:%small:%small)', '(%list | json)', '(object | json)',
      "%list.join('-')", '%string.trim()', '%string.slice(%small)', '%string.substring(%small, %small)', '%string.charAt(%small)',
      "%string.padStart(5, 'ab')", "%string.replaceAll('a', 'o')", '(%number).toFixed(1)', "(user?.name ?? 'none')"],
  ],
  small: [['0', '1', '2', '-1', '-2', '9'], ['%small']],
  number: [
    ['n', 'm', '0', '2', '0.5'],
    ['(%any - %any)', '(%any * %number)', '(%number / %any)', '(%any % %number)', '(%number ** 2)', '(- %any)', '(+ %any)',
      '%list.length', '%string.length', '%string.indexOf(%string)', '%list.indexOf(%any)', 'list.reduce((sum, x) => sum + +x, 0)'],
  ],
  list: [
    ['list', '[]', '[1, 2, 2]'],
    ['[%any, %any]', '[...%list, %any]', '(%list | slice:%small)', '%list.slice(%small, %small)', "%string.split(' ')",
      '%list.concat(%list)', '%list.filter(x => x)', '%list.map((x, i) => x + i + n)', '(user?.tags ?? [])'],
  ],
  any: [
    ['v', 'w', 's', 'n', 'null', 'undefined', 'true', 'missing', 'object.a', 'user?.boss?.name', 'user?.tags[0]', 'people[1]?.name.length'],
    ['%string', '%string', '%number', '%number', '(%any + %any)', '(%any && %any)', '(%any || %any)', '(%any ?? %any)', '(!%any)',
      '(%any == %any)', '(%any != %any)', '(%any === %any)', '(%any < %any)', '(%any >= %any)', '(%list == %string)', '(%list + 1)',
      '(%any ? %any : %any)', '%list[%small]', '%list.at(%small)', '%string[%small]', 'object[%any]', '(%string in object)',
      '%list.includes(%any)', '%string.startsWith(%string)', 'list.some(x => x === v)', '$any(%any)', 'user?.name!.trim()',
      '({ ...object, a: %any }).a', '({ v, k: %any } | json)', '$safeNavigationMigration(user?.name)'],
  ],
};

function expression(type, locals, depth = 2) {
  if (type === 'any' && locals.length > 0 && below(3) === 0) return pick(locals);
  const form = pick(FORMS[type][depth > 0 && below(4) > 0 ? 1 : 0]);
  return form.replace(/%([a-z]+)/g, (_, inner) => expression(inner, locals, depth - 1));
}

const ANYWHERE = ['[title]="%any"', 'id="x{{ %any }}"', '[hidden]="%any"', '[tabIndex]="%small"', '[attr.data-x]="%any"', 'attr.data-y="{{ %any }}"', '[aria-label]="%any"', 'lang="en"', '(click)="v = 1"'];
const CLASSES = ['class="a b"', '[class.a]="%any"', '[class.c]="%any"', `[class]="{ a: %any, d: %any, 'e f': true }"`, `[class]="%any ? 'b g' : ['h']"`];
const NG_CLASSES = ['class="a b"', '[class.c]="%any"', `[ngClass]="{ a: %any, 'd e': %any }"`, `[ngClass]="%any ? 'f g' : ['h', 'i j']"`];
const STYLES = ['style="color: blue; top: 1px"', '[style.color]="%string"', '[style.width.px]="%number"', '[style.marginTop]="%any ? 1 : null"',
  `[style]="{ top: %small, fontSize: %any ? '2em' : undefined }"`, `[ngStyle]="{ 'height.%': %small, top: %any ? null : '3px' }"`];
const BY_TAG = {
  div: [],
  section: [],
  span: [],
  a: ['[href]="%any"', '[attr.target]="%any"'],
  button: ['[disabled]="%any"', '[name]="%any"'],
  input: ['[value]="%any"', '[checked]="%any"', '[placeholder]="%any"', '[readonly]="%any"'],
  img: ['[src]="%string"', '[alt]="%any"', '[width]="%number"'],
};

// In a form, @body stands for nodes that see the names declared so far; $a, $b and $c are fresh names.
const STRUCTURES = [
  ['@if (%any) {@body} @else if (%any) {@body} @else {@body}'],
  ['@if (%any; as $a) {@body}', '$a'],
  ['@for ($a of %list; track $index; let $b = $odd) {@body} @empty {none}', '$a', '$b', '$index', '$count', '$last'],
  ['@for ($a of people; track $a.id) {@body}', '$a.name', '$a.boss?.name', '$first', '$even'],
  ['@for ($a of object | keyvalue; track $a.key) {@body}', '$a.key', '$a.value'],
  ['@switch (%any) { @case (%any) {@body} @case (1) @case (null) {@body} @default {@body} }'],
  ['@let $a = %any; @body', '$a'],
  ['<div *ngIf="%any as $a; else $b">@body</div><ng-template #$b>otherwise</ng-template>', '$a'],
  ['<ng-container *ngFor="let $a of %list; index as $b; let $c = last">@body</ng-container>', '$a', '$b', '$c'],
  ['<div [ngSwitch]="%any"><i *ngSwitchDefault>@body</i><b *ngSwitchCase="%any">@body</b><u *ngSwitchCase="true">true</u></div>'],
  ['<ng-container *ngTemplateOutlet="$c; context: { $implicit: %any, k: %any }" /><ng-template #$c let-$a let-$b="k">@body</ng-template>', '$a', '$b'],
  ['<div [innerHTML]="markup"></div>'],
  ['<div [textContent]="%any"></div>'],
];

const fill = (form, locals) => form.replace(/%([a-z]+)/g, (_, type) => expression(type, locals));

function element(locals, depth) {
  const tag = pick(Object.keys(BY_TAG));
  const forms = [ANYWHERE, pick([CLASSES, NG_CLASSES]), STYLES, BY_TAG[tag]].flatMap((list) => list.filter(() => below(4) === 0));
  const byName = new Map(forms.map((form) => [form.split('=')[0], fill(form, locals)]));
  const start = `<${tag} ${[...byName.values()].join(' ')}>`;
  if (tag === 'input' || tag === 'img') return start;
  // A link or a button inside another would be taken apart by the HTML parser.
  return `${start}${nodes(locals, tag === 'a' || tag === 'button' ? 0 : depth - 1)}</${tag}>`;
}

let names = 0;
function structure(locals, depth) {
  const id = names++;
  const [form, ...declared] = pick(STRUCTURES).map((text) => text.replace(/\$([abc])\b/g, `$1${id}`));
  return form.split('@body').map((part) => fill(part, locals)).reduce((all, part) => all + nodes([...locals, ...declared], depth - 1) + part);
}

const text = (locals) => fill(pick([' {{ %any }} ', '{{ %string }}&amp;{{ %list }}', '\n  plain  &lt;text&gt; ', '[{{ %number }}]']), locals);

function nodes(locals, depth) {
  const node = () => (depth > 0 ? pick([text, element, structure]) : text)(locals, depth);
  return [node(), ...some(2, node)].join('');
}

const cases = Array.from({ length: Number(count) }, (_, index) => ({ name: `generated-${index}`, template: nodes([], 3), data: data() }));
fs.writeFileSync(out, JSON.stringify(cases));
