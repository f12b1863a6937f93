// Usage: node tests/conformance/check/mistakes.mjs NGCAST TSCONFIG [--seed N] [--count N] [--node-modules DIR] [--strict]
// Puts mistakes into a copy of a project's templates, and holds `ngcast check` against one run of the project's own ngc.
// --strict turns on `strictTemplates` and `strictNullChecks`, which finds many more in a lenient project.
import fs from 'node:fs';
import path from 'node:path';
import { parseArgs } from 'node:util';
import { randomSource } from '../../support/random.mjs';
import { compare, importFrom, official, ours, workingCopy } from './compare.mjs';

const { values, positionals: [ngcast, given] } = parseArgs({
  allowPositionals: true,
  options: {
    seed: { type: 'string', default: '1' },
    count: { type: 'string', default: '400' },
    'node-modules': { type: 'string' },
    strict: { type: 'boolean' },
  },
});
const root = workingCopy(path.dirname(given), values['node-modules'] ?? path.join(path.dirname(given), 'node_modules'));
const ng = await importFrom(root, '@angular/compiler');

const { below: random, pick } = randomSource(Number(values.seed));
const wrongValue = () => pick(['42', 'true', '[]', '[1]', 'this']);
const misspelt = (name) => pick([`${name}x`, `${name.slice(0, -1)}q`, 'nope']);
const edit = ({ start, end }, text) => ({ start: start.offset ?? start, end: end.offset ?? end, text });
const between = (start, end, text) => edit({ start, end }, text);

/** The mistakes that can be made at one node, by kind. */
function mistakesAt(node) {
  const { sourceSpan: span, nameSpan } = node;
  if (node instanceof ng.PropertyRead || node instanceof ng.SafePropertyRead) {
    const hasReceiver = !(node.receiver instanceof ng.ImplicitReceiver);
    const isSafe = node instanceof ng.SafePropertyRead;
    return {
      'misspelt member': edit(nameSpan, node.name === '$event' ? '$event.nope' : misspelt(node.name)),
      ...(hasReceiver && { 'safe access': between(node.receiver.sourceSpan.end, nameSpan.start, isSafe ? '.' : '?.') }),
    };
  }
  if (node instanceof ng.Call) {
    const last = node.args.at(-1)?.sourceSpan;
    return {
      'no call': between(node.receiver.sourceSpan.end, span.end, ''),
      'argument count': edit(node.argumentSpan, last ? pick(['', '1, 2, 3, 4, 5']) : '1'),
      ...(last && { 'wrong argument': edit(last, pick([wrongValue(), 'null'])) }),
    };
  }
  if (node instanceof ng.BindingPipe) {
    return { 'misspelt pipe': edit(nameSpan, misspelt(node.name)), 'pipe input': edit(node.exp.sourceSpan, wrongValue()) };
  }
  if (node instanceof ng.Binary && !(node instanceof ng.Unary)) return { 'wrong operand': edit(node.right.sourceSpan, pick([wrongValue(), 'null'])) };
  if (node instanceof ng.TmplAstBoundAttribute && node.sourceSpan.toString().startsWith('[') && node.valueSpan) {
    const isOneWay = node.type === ng.BindingType.Property;
    return {
      'missing input': edit(span, ''),
      'misspelt input': edit(node.keySpan, misspelt(node.keySpan.toString())),
      ...(isOneWay && { 'wrong type': edit(node.valueSpan, wrongValue()), null: edit(node.valueSpan, pick(['null', 'undefined'])) }),
    };
  }
  if (node instanceof ng.TmplAstIfBlockBranch && node.expression) return { 'lost guard': edit(node.expression.sourceSpan, 'this') };
  if (node instanceof ng.TmplAstForLoopBlock) return { 'not iterable': edit(node.expression.sourceSpan, wrongValue()) };
  return {};
}

const parse = (text) => ng.parseTemplate(text, 'template.html', { preserveWhitespaces: true, preserveLineEndings: true, leadingTriviaChars: [] });

function* nodesOf(value, seen = new Set()) {
  if (typeof value !== 'object' || value === null || value instanceof ng.ParseSourceSpan || seen.has(value)) return;
  seen.add(value);
  // Angular miscounts its positions after an entity in an attribute, so that an edit there would land elsewhere.
  if (/&#?\w+;/.test(value.valueSpan ?? value.handlerSpan ?? '')) return;
  // So it does by one in a `<textarea>` whose first line break is dropped.
  if (value.name === 'textarea' && /^<[^>]*>\r?\n/.test(value.sourceSpan)) return;
  yield value;
  for (const child of Object.values(value)) yield* nodesOf(child, seen);
}

/** Each template that a component of the project has: a whole file, or a plain template literal in one. */
function* templates() {
  const files = fs.globSync('**/*.ts', { cwd: root, exclude: ['node_modules', '**/*.spec.ts'] }).sort();
  for (const file of files.map((name) => path.join(root, name))) {
    const source = fs.readFileSync(file, 'utf8');
    for (const { indices } of source.matchAll(/\btemplate: `([^`\\$]*(?:\$(?!\{)[^`\\$]*)*)`/dg)) {
      yield { file, offset: indices[1][0], text: source.slice(...indices[1]) };
    }
    for (const [, url] of source.matchAll(/\btemplateUrl: ['"](.*?)['"]/g)) {
      const html = path.resolve(path.dirname(file), url);
      if (fs.existsSync(html)) yield { file: html, offset: 0, text: fs.readFileSync(html, 'utf8') };
    }
  }
}

const applied = (text, edits) => edits.toSorted((a, b) => b.start - a.start).reduce((now, it) => now.slice(0, it.start) + it.text + now.slice(it.end), text);

const all = [...new Map([...templates()].map((it) => [`${it.file}:${it.offset}`, { ...it, edits: [] }])).values()];
const byKind = Map.groupBy(
  all.flatMap((template) => [...nodesOf(parse(template.text).nodes)]
    .flatMap((node) => Object.entries(mistakesAt(node)).map(([kind, change]) => ({ kind, change, template })))),
  ({ kind }) => kind,
);

// Each kind is drawn equally often. A mistake must leave the syntax whole, since that would hide all the others.
let made = 0;
while (made < Number(values.count) && byKind.size) {
  const [kind, candidates] = pick([...byKind]);
  const [{ change, template }] = candidates.splice(random(candidates.length), 1);
  if (!candidates.length) byKind.delete(kind);
  const isFree = template.edits.length < 40 && template.edits.every(({ start, end }) => end < change.start || change.end < start);
  if (isFree && !parse(applied(template.text, [...template.edits, change])).errors) {
    template.edits.push(change);
    made++;
  }
}
for (const [file, inFile] of Map.groupBy(all, (template) => template.file)) {
  const edits = inFile.flatMap(({ offset, edits }) => edits.map((it) => between(it.start + offset, it.end + offset, it.text)));
  fs.writeFileSync(file, applied(fs.readFileSync(file, 'utf8'), edits));
}

const tsconfig = path.join(root, 'tsconfig.mistakes.json');
const strict = { compilerOptions: { strictNullChecks: true }, angularCompilerOptions: { strictTemplates: true } };
fs.writeFileSync(tsconfig, JSON.stringify({ extends: `./${path.basename(given)}`, ...(values.strict && strict) }));
compare(`${made} mistakes`, root, await official(tsconfig), ours(ngcast, tsconfig));
