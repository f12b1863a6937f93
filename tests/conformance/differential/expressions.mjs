// Generates bindings, actions and interpolations.
import { except, expr, fixed, optional, separated } from './phrase.mjs';

/** Few names, so that variables, references and members often hide one another. */
export const NAMES = ['a', 'b', 'c', 'item', 'row', 'ref', 'other', 'total'];
/** Declarations keep to their own names, since ngc rejects two of one name in a view. `total` is for `@let`. */
export const VARIABLES = ['a', 'item', 'row'];
export const REFERENCES = ['ref', 'other', 'row'];
const SPECIAL_NAMES = ['$index', '$count', '$first', '$last', '$odd', '$even', 'ctx', 'rf', 'this'];
const LITERALS = "1 0 1.5 1e21 1_000 .5 1e-7 0.10 007 '&lt;' '\\\\' '`' true false null undefined 'x' '' 'é\\n' 'it\\'s' '\\u00a0' /a+/ /b/g".split(' ');
const OPERATORS = '+ - * / % ** == != === !== < > <= >= && || ?? && || ?? in instanceof'.split(' ');
const WRITES = '= = = += -= *= /= %= **= &&= ||= ??='.split(' ');

export function expressions(random, isModern) {
  const { pick, chance, repeat, weighted } = random;
  const modern = (weight) => (isModern ? weight : 0);
  const name = () => expr`${pick(chance(0.12) ? SPECIAL_NAMES : NAMES)}`;

  /** `place` says whether `pipes` and the `event` are allowed, and whether this is `inArrow`. */
  function operand(depth, place) {
    if (depth <= 0) return place.event && chance(0.2) ? expr`$event` : chance(0.75) ? name() : expr`${pick(LITERALS)}`;
    const inner = () => any(depth - 1, place);
    const receiver = () => (chance(0.45) ? name() : chance(0.75) ? access(depth - 1, place) : expr`(${inner()})`);
    const spread = (make) => () => (isModern && chance(0.1) ? fixed`...${operand(depth - 1, place)}` : make());
    const key = () => pick(['k', 'l', "'m-n'", 'class']);
    const entry = () => (chance(0.15) ? fixed`${pick(NAMES)}` : fixed`${key()}: ${inner()}`);
    return weighted([
      [4, () => operand(0, place)],
      [8, () => access(depth, place, receiver)],
      [2, () => expr`[${separated(repeat(0, chance(0.05) ? 11 : 3, spread(inner)), ', ')}]`],
      [2, () => expr`{ ${separated(repeat(0, 3, spread(entry)), ', ')} }`],
      [2, () => expr`(${inner()})`],
      [0.5, () => expr`$any(${except(/^''$/, inner)})`],
      [modern(0.3), () => expr`$safeNavigationMigration(${except(/^''$/, inner)})`],
      [modern(0.7), () => expr`${optional`${chance(0.3) ? pick(NAMES) : ''}`}\`t${repeat(0, 2, () => optional`\${${inner()} } u`)}\``],
      [modern(1), () => expr`(${arrow(depth - 1, place)})`],
    ]);
  }

  function access(depth, place, receiver = () => (depth > 0 && chance(0.5) ? access(depth - 1, place) : name())) {
    const inner = () => any(depth - 1, place);
    const spread = () => (isModern && chance(0.06) ? '...' : '');
    const values = () => separated(repeat(0, 2, () => fixed`${spread()}${inner()}`), ', ');
    return weighted([
      [4, () => expr`${receiver()}.${pick(NAMES)}`],
      [3, () => expr`${receiver()}?.${pick(NAMES)}`],
      [1.5, () => expr`${receiver()}${pick(['', '?.'])}[${inner()}]`],
      [3, () => expr`${receiver()}${pick(['', '', '', '?.'])}(${values()})`],
      [0.7, () => expr`${receiver()}!`],
    ]);
  }

  function arrow(depth, place) {
    const parameters = pick(place.inArrow ? ['()', 'x'] : ['()', 'a', 'x', '(x, item)']);
    const inside = { ...place, pipes: false, inArrow: true };
    return expr`${parameters} => ${chance(0.15) ? write(depth, inside) : fixed`(${any(depth, inside)})`}`;
  }

  function any(depth, place) {
    if (depth <= 0) return operand(0, place);
    const side = () => operand(depth - 1, place);
    const pipeArguments = () => repeat(0, chance(0.1) ? 5 : 1, () => optional`:${side()}`);
    const operator = () => pick(isModern ? OPERATORS : OPERATORS.filter((it) => !/\*\*|^in/.test(it)));
    return weighted([
      [8, () => operand(depth, place)],
      [3, () => expr`${side()}${repeat(1, 2, () => optional` ${operator()} ${side()}`)}`],
      [0.4, () => regrouped(pick(['*', '+', '-', '&&', '||', '??']), side)],
      [1, () => expr`${except(/=>/, side)} ? ${side()} : ${side()}`],
      [1, () => expr`${pick(isModern ? ['!', '-', '+', '!!', 'typeof ', 'void '] : ['!', '-', '+'])}${side()}`],
      [place.pipes ? 3 : 0, () => expr`(${side()}${repeat(1, 2, () => optional` | ${pick(['p', 'q'])}${pipeArguments()}`)})`],
    ]);
  }

  const regrouped = (operator, side) => expr`${side()} ${operator} (${side()} ${operator} ${side()})`;
  const target = () => pick(['value', 'value', 'this.a', fixed`${name()}.b`, fixed`${name()}[${name()}]`]);

  function write(depth, place) {
    if (isModern && chance(0.15)) return chance(0.5) ? expr`${target()}++` : expr`--${target()}`;
    return expr`${target()} ${isModern ? pick(WRITES) : '='} ${any(depth, place)}`;
  }

  const depth = () => pick([0, 0, 1, 1, 1, 2, 2, 3]);
  const binding = (place = { pipes: true }) => any(depth(), place);
  const statement = () => (chance(0.3) ? write : any)(depth(), { event: true });
  return {
    binding,
    target: () => (chance(0.2) ? name() : target()),
    action: () => separated(repeat(1, chance(0.2) ? 3 : 1, statement), '; '),
    interpolation: (place) => {
      const hole = () => optional`{{ ${binding(place)}${chance(0.03) ? optional` // c` : ''} }}${pick(['', '', ' ', 'px', '&amp;'])}`;
      return fixed`${optional`${pick(['', '', 'x ', ' '])}`}${repeat(1, chance(0.03) ? 10 : chance(0.3) ? 3 : 1, hole)}`;
    },
  };
}
