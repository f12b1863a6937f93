// Generated text that remembers its structure, so that a failing template can be made smaller.

/** A piece of text. Its parts are strings, phrases and arrays of those. */
class Phrase {
  constructor(kind, parts) {
    this.kind = kind;
    this.parts = parts.flat(Infinity);
  }

  toString() {
    return this.parts.join('');
  }
}

const tag = (kind) => (strings, ...values) => new Phrase(kind, strings.map((text, at) => [text, values[at] ?? '']));

/** Content: it may be removed, or replaced by content inside it. */
export const content = tag('content');
/** An expression: it may become a name, or an expression inside it. */
export const expr = tag('expression');
/** Anything else that may be removed. */
export const optional = tag('optional');
/** A part that has to stay. */
export const fixed = tag('fixed');

export const separated = (items, separator) => items.map((item, at) => (at ? optional`${separator}${item}` : item));

/** Calls `make` until its text does not match. */
export function except(pattern, make) {
  const phrase = make();
  return pattern.test(phrase.toString()) ? except(pattern, make) : phrase;
}

function nearest(phrase, kind) {
  return phrase.parts.flatMap((part) => (part instanceof Phrase ? (part.kind === kind ? part : nearest(part, kind)) : []));
}

/** The phrases that differ from this one by one simplification, the boldest first. */
export function* simplifications(phrase) {
  if (phrase.kind === 'content' || phrase.kind === 'optional') yield fixed``;
  if (phrase.kind === 'expression' && phrase.toString() !== 'a') yield fixed`a`;
  if (phrase.kind === 'content' || phrase.kind === 'expression') yield* nearest(phrase, phrase.kind);
  for (const [at, part] of phrase.parts.entries()) {
    if (!(part instanceof Phrase)) continue;
    for (const simpler of simplifications(part)) yield new Phrase(phrase.kind, phrase.parts.with(at, simpler));
  }
}
