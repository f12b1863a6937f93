// Compares the DOM parser with Angular's on the kit's templates, on damaged copies of them and on token soup.
// usage: node markup.mjs KIT OUTLINE_BINARY COUNT
import { execFileSync } from 'node:child_process';
import { readFileSync, readdirSync } from 'node:fs';
import { registerHooks } from 'node:module';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { randomSource } from '../../support/random.mjs';

const [kit, binary, count] = process.argv.slice(2);

// The whitespace pass is not public, so the module is loaded with one more export.
const compiler = pathToFileURL(join(kit, 'node_modules/@angular/compiler/fesm2022/compiler.mjs')).href;
registerHooks({
  load(url, context, next) {
    const loaded = next(url, context);
    if (!url.endsWith('/compiler.mjs')) return loaded;
    return { ...loaded, source: `${loaded.source}\nexport { WhitespaceVisitor as Trimmer };` };
  },
});
const ng = await import(compiler);

const WHOLE = [
  ...'<p> <div></div> <li> <td> <tr> <tbody> <dt> <dd> <rt> <rtc> <option> <optgroup> <br> <hr> <BR/> <x-y/>'.split(' '),
  ...'<svg> <math> <foreignObject> <svg:g/> <a:b> <pre> <listing> <template> <P> <b> <!--c--> <!x> <?x?>'.split(' '),
  ...'&amp; &ngsp; &nbsp; &#32; &#x41; &#10; &#13; &#12ab; &#x1F600; & a é \u00a0 \u2003 \t \n \r\n \r'.split(' '),
  ' ', '  ', ' b c ', '< ', '>', '@', '@x', '{{a}}', '{{ "}}" }}', '{{ a &amp;&amp; b }}', '{{ a && b &lt; c }}',
  '{{ a //}}', "{{ a // ' }}", '{{ a <b>', '<![CDATA[ a  &amp; ]]>', '<style> a  &amp; </ STYLE >',
  '<textarea>\na &amp; b & {{c}}</textarea>', '<title> a  &lt; </title>', '<i ngPreserveWhitespaces>',
  '<i a b=c d = "&lt;{{e}}&" f=\'{{ "\\\'" }}\r\n\'>', '<i [a/b c]="d" x:y=z // c\n /* d */ (e)=f#g =h>',
  '@if (a; as b) {c}', '@else  if (";)") { }', '@case (1) @default{}', '@default never;', '@let a = ";" ;',
  '{n, plural, =0 { a  b } other {<b>{{n}} {g, select, x {@y}}}}', '{ n\r\n , select , }',
];
const HALVES = [
  ...'</p> </div> </li> </td> </svg> </pre> </b> </br> </i> </foreignObject> <div/> <div <style> <textarea> </'.split(' '),
  ...'<! <!- <!-- --> <![ <? < / = " \' ` \\ [ ] ( ) ; , { } {{ }} &x; &# &#1 &#; @if @let @case'.split(' '),
  '@if (a) {', '@let a = ', '{n, plural, ', 'x {', '<i a="', '<i [a', '<i :a>',
];

function generate(seed, corpus) {
  const random = randomSource(seed);
  if (seed % 10 === 0) {
    const letters = Array.from(random.pick(corpus)).slice(0, 1500);
    letters.splice(random.between(0, letters.length), random.between(0, 2), random.pick(HALVES));
    return letters.join('');
  }
  return random.repeat(1, 8, () => random.pick(random.chance(seed % 2 ? 0.05 : 0.4) ? HALVES : WHOLE)).join('');
}

const nodes = (list, raw) => list.map((item) => ` ${node(item, raw)}`).join('');

function node(item, raw) {
  if (item instanceof ng.Text) return `«${raw ? item.value : item.value.replaceAll('\uE500', ' ')}»`;
  if (item instanceof ng.Comment) return '(comment)';
  if (item instanceof ng.LetDeclaration) return `(@let ${item.name} ‹${item.value}›)`;
  if (item instanceof ng.Expansion) return `(icu ‹${item.switchValue}› ${item.type}${nodes(item.cases)})`;
  if (item instanceof ng.ExpansionCase) return `(case ${item.value}${nodes(item.expression)})`;
  if (item instanceof ng.Block) {
    return `(@${item.name}${item.parameters.map((it) => ` ‹${it.expression}›`).join('')}${nodes(item.children)})`;
  }
  const attributes = item.attrs.map((it) => ` ${it.name}=«${it.value}»`).join('');
  return `(${item.name}${attributes}${nodes(item.children, item.name === 'style')})`;
}

const parse = (source) => new ng.HtmlParser().parse(source, '', { tokenizeExpansionForms: true });

function outline(source) {
  const { rootNodes, errors } = parse(source);
  const offsets = errors.map((error) => Buffer.byteLength(source.slice(0, error.span.start.offset)));
  const line = errors.length
    ? offsets.toSorted((a, b) => a - b).map((offset) => `!${offset}`).join(' ')
    : nodes(ng.visitAll(new ng.Trimmer(true, undefined, false), rootNodes));
  return line.trimStart().replaceAll('\n', '\\n').replaceAll('\r', '\\r');
}

const folder = join(kit, 'templates');
const names = readdirSync(folder).filter((name) => name.endsWith('.html'));
const corpus = names.toSorted().map((name) => readFileSync(join(folder, name), 'utf8'));
const sources = [...corpus, ...Array.from({ length: Number(count) }, (_, seed) => generate(seed, corpus))];
const ours = execFileSync(binary, { input: sources.join('\0'), encoding: 'utf8', maxBuffer: 2 ** 30 }).split('\n');

/**
 * ngcast ends a half-typed construct early, so it has fewer errors than Angular, and finds those
 * that Angular read past. One must still be Angular's, unless a `{{` or a `@let` runs on into
 * markup, or an ICU message is broken.
 */
function agrees(source, official, ngcast) {
  if (official === ngcast) return true;
  if (!ngcast.startsWith('!')) return false;
  // A `@let` that runs on into markup, which Angular refuses when it parses the value.
  if (!official.startsWith('!')) return source.includes('@let') && ng.parseTemplate(source, '').errors !== null;
  const errors = ngcast.split(' ');
  const ranOn = (error) => /^(\{\{|@let)/.test(Buffer.from(source).subarray(Number(error.slice(1))).toString());
  if (errors.some((error) => official.split(' ').includes(error) || ranOn(error))) return true;
  return parse(source).errors.some((error) => error.msg.startsWith('Invalid ICU'));
}

const differences = sources
  .map((source, index) => ({ source, official: outline(source), ngcast: ours[index] }))
  .filter(({ source, official, ngcast }) => !agrees(source, official, ngcast))
  .toSorted((a, b) => a.source.length - b.source.length);
for (const difference of differences.slice(0, 10)) console.log(difference);
console.log(`${sources.length - differences.length} passed, ${differences.length} failed`);
process.exitCode = differences.length ? 1 : 0;
