// Each case uses `async` in a way that a lowering can get wrong. What it returns, throws and logs
// must be the same, in the same order, once it is lowered.
class Base {
  constructor(early) { this.early = early?.(); }
  stored = 1;
  get v() { return this.stored; }
  set v(value) { this.stored = value; }
  get fixed() { return 1; }
  name(...all) { return [this.stored, ...all]; }
  static create() { return this.name; }
}

const outcome = (call) => {
  try {
    return call().then((value) => ['resolved', value], (error) => ['rejected', error.name ?? error]);
  } catch (error) {
    return ['threw at the call', error.name];
  }
};

/** An endless iterator that logs each call. `overrides` replace its methods. */
const source = (log, overrides = {}, symbol = Symbol.asyncIterator) => ({
  [symbol]: () => {
    let count = 0;
    const logged = (name, done) => (input) => (log(name, input), { value: ++count, done });
    return { next: logged('next', false), return: logged('return', true), throw: logged('throw', false), ...overrides };
  },
});
const fail = (reason) => () => { throw reason; };

/** Makes all calls at once, so that they queue. */
const drive = (generator, ...calls) =>
  Promise.all(calls.map(([method, input]) => outcome(() => generator[method](input))));
const [NEXT, RETURN, THROW] = [['next', 'in'], ['return', 'out'], ['throw', 'error']];

export default {
  superAssignments: () => new (class extends Base {
    async run() {
      super.v = 2; super.v += await 3; super.v++; --super['v']; super.v **= 2; super.v ||= 0; super.v &&= super.v + 1;
      const before = super.v;
      [super.v] = [7]; ({ a: super.v = super.v + 1 } = {});
      for (super.v of [super.v * 2]);
      for await (super.v of [super.v + 1]);
      super.fresh = 4;
      return [before, this.stored, Object.hasOwn(this, 'fresh')];
    }
  })().run(),
  superCalls: () => new (class extends Base {
    async run() { return [super.name(await 1), super.name?.(2), super.none?.(), super.name`a`, super[await 'name'](), typeof super.none]; }
  })().run(),
  superReadOnly: () => new (class extends Base { async run() { super.fixed = 2; } })().run(),
  superInDefault: () => new (class extends Base { async run(a = super.v) { return a; } })().run(),
  superInArrows: () => new (class extends Base { run() { return (async () => (() => async () => ++super.v)()())(); } })().run(),
  superInField: () => new (class extends Base { run = async () => super.name(await 1); })().run(),
  superInStatic: () => (class Own extends Base { static async run() { return super.create(); } }).run(),
  superInStaticBlock: () => (class Own extends Base { static { this.result = (async () => super.create())(); } }).result,
  superInObject: () => ({ __proto__: { who() { return this.me; } }, me: 1, async run() { return super.who(); } }).run(),
  superInGenerator: () => new (class extends Base { async *run() { yield (super.v += 2); } })().run().next(),
  superOfInnerClass: () => new (class extends Base {
    async run() { return new (class extends Array { field = super.concat(1).length; [super.v]() { return super.join; } })().field; }
  })().run(),
  superCallInArrow: () => new (class extends Base {
    constructor() { const made = (async () => { super(); return this.stored; })(); this.made = made; }
  })().made,
  thisBeforeSuper: () => new (class extends Base {
    constructor() { super(async () => { await 0; return [this.stored, super.name(1), super.none?.(), super.name`a`, await (async () => super.name(this.v))()]; }); }
  })().early,
  thisTooEarly: () => new (class extends Base { constructor() { super(() => outcome(async () => this)); } })().early,
  thisInDefault: () => new (class { v = 9; run(get = async () => this.v) { return get(); } })().run(),
  thisInOwnDefault: () => new (class { v = 9; run = async (a = this.v, b = () => this.v) => [a, b()]; })().run(),
  thisInComputedKey: () => ({ key: 'k', async run() { return Object.keys(new (class { [this.key] = this; [await 'j'] = 1; })()); } }).run(),
  thisIsPrimitive: () => (async function () { return typeof this; }).call(1),
  privateMembers: () => new (class { #a = 1; async #b() { return ++this.#a; } async run() { return [await this.#b(), #a in this]; } })().run(),
  newTarget: () => new (class Own { constructor() { this.made = (async () => [new.target === Own, new new.target.Other().v])(); } static Other = Base; })().made,
  newTargetOfAsync: async function () { return new.target; },
  failingParameters: () => Promise.all([
    outcome(() => ({ async f({ a }) { return a; } }).f()),
    outcome(() => (async ([a]) => a)(null)),
    outcome(() => (async function (a = b, b) { return a + b; })()),
    outcome(() => (async function* ({ a }) { yield a; })().next()),
  ]),
  lengthsAndNames: () => {
    const arrow = async (a, { b }, c = 1, d) => [a, b, c, d];
    async function declared(a, ...rest) { return [a, rest]; }
    const object = { async method(a, b) { return a + b; }, async *generator([a]) { yield a; } };
    return [arrow, declared, object.method, object.generator].map((it) => [it.name, it.length]);
  },
  restAndDefaults: () => Promise.all([(async (a, b = 2, ...c) => [a, b, c])(1, undefined, 3, 4), (async (...all) => all)()]),
  parameterRedeclared: () => (async function (a, b) { var a; var b = b + 1; return [a, b]; })(1, 2),
  argumentsOfFunction: () => (async function (a, b = arguments.length) { await 0; return [a, b, ...arguments]; })(1, undefined, 3),
  argumentsInArrows: () => (function () { return (async () => [{ arguments }.arguments[0], await (async (a = arguments[1]) => a)(), (function () { return arguments.length; })()])(5); })(1, 2),
  ownName: () => (async function again(n) { return n ? again(n - 1) : again.name; })(2),
  hoisted: () => { return later(); async function later() { return 1; } },
  precedence: async () => [-await 1, (await 2) ** 2, await 1 + await 2, typeof await 1, (await { a: 1 }).a, await 0 ? 1 : await 2, `${await 1}`, [...await [1]], new (await Base)().v, await await 1],
  objectBody: async () => ({ a: await 1 }),
  awaitInHeritage: async () => new (class extends (await Base) {})().v,
  innerGenerator: async () => [...(function* (a) { yield a; yield* [2]; })(await 1)],
  thenables: async (log) => [await { then(resolve) { log('then'); resolve(1); } }, await outcome(async () => await { get then() { throw 'bad'; } })],
  finallyOverrides: async (log) => { try { await Promise.reject('a'); } catch (error) { return log(error); } finally { log(await 'end'); } },
  shadowedGlobals: () => { const [Promise, Proxy] = []; return ({ async run() { return [Promise, Proxy, typeof super.toString]; } }).run(); },
  loopBindings: async () => {
    const getters = []; let a; const object = {};
    for await (const { length = 0 } of ['a', Promise.resolve('bc')]) getters.push(() => length);
    for await (var b of [1]); for await ([a] of [[2]]); for await (object.c of [3]) { const object = 0; log(object); }
    function log() {}
    return [getters.map((get) => get()), a, b, object];
  },
  loopLabels: async (log) => {
    first: second: for await (const a of source(log)) { for await (const b of source(log)) { log(a, b); if (a < 2) continue first; break second; } }
    block: { for await (const a of source(log)) if (a) break block; }
  },
  loopAsBranch: async (log) => { if (log) for await (const a of [1, 2]) log(a); else log('no'); },
  loopReturns: async (log) => { for await (const a of source(log)) return a; },
  loopThrows: async (log) => { for await (const a of source(log, { return: () => (log('closing'), Promise.reject('second')) })) throw a; },
  loopCloseFails: async (log) => { for await (const a of source(log, { return: fail('closing') })) if (a) break; },
  loopNextFails: async (log) => { for await (const a of source(log, { next: fail('next') })) log(a); },
  loopBadResult: async (log) => { for await (const a of source(log, { next: () => 1 })) log(a); },
  loopBindingFails: async (log) => { for await (const [a] of source(log)) log(a); },
  loopWithoutReturn: async (log) => { for await (const a of source(log, { return: undefined })) if (a) break; },
  loopOverPlain: async (log) => { for await (const a of source(log, {}, Symbol.iterator)) if (a > 1) break; },
  loopOverRejection: async (log) => { for await (const a of [1, { then: (_, reject) => reject('no') }, 3]) log(a); },
  loopOverNothing: async () => { for await (const a of 1) return a; },
  generatorQueue: (log) => drive((async function* () { log(yield 1); log(yield await 2); yield; return 3; })(), NEXT, NEXT, NEXT, NEXT, NEXT, THROW, RETURN),
  generatorIsLazy: (log) => { const made = (async function* (a = log('default')) { log('body', a); yield; })(); log('made'); return made.next(); },
  generatorUnstarted: (log) => Promise.all([RETURN, THROW].map((call) => drive((async function* () { yield log('ran'); })(), call, NEXT))),
  generatorFinally: (log) => drive((async function* () { try { yield 1; } finally { log(await 'a'); log(yield 'b'); } })(), NEXT, RETURN, NEXT, NEXT),
  generatorRejections: () => drive((async function* () {
    try { yield Promise.reject('a'); } catch (error) { yield error; }
    try { return Promise.reject('b'); } catch (error) { try { yield error; } catch (last) { return last; } }
  })(), NEXT, NEXT, ['return', { then: (_, reject) => reject('c') }]),
  generatorReturnsPromise: () => drive((async function* () { yield Promise.resolve(1); })(), NEXT, ['return', Promise.resolve(2)]),
  generatorLeavesLoop: (log) => drive((async function* () { for await (const a of source(log)) yield a; })(), NEXT, RETURN, NEXT),
  generatorInnerFunctions: () => drive((async function* () { yield (() => { return 1; })(); yield (async () => { return 2; })(); yield [...(function* () { yield 3; })()]; })(), NEXT, NEXT, NEXT),
  generatorShape: () => { const made = (async function* () {})(); return [made[Symbol.asyncIterator]() === made, String(made), Object.keys(made)]; },
  delegates: (log) => drive((async function* () { try { yield* source(log); } finally { log('end'); } })(), NEXT, NEXT, THROW, RETURN, NEXT),
  delegatesToPlain: (log) => drive((async function* () { yield* [Promise.resolve(1)]; yield* source(log, {}, Symbol.iterator); })(), NEXT, NEXT, THROW, RETURN),
  delegateResult: () => drive((async function* () { return yield* (async function* () { return yield 1; })(); })(), NEXT, NEXT),
  delegateWithoutThrow: (log) => drive((async function* () { yield* source(log, { throw: undefined }); })(), NEXT, THROW),
  delegateWithoutReturn: (log) => drive((async function* () { yield* source(log, { return: undefined }); })(), NEXT, RETURN),
  delegateGoesOn: (log) => drive((async function* () { yield* source(log, { return: () => ({ value: 'more' }) }); })(), NEXT, RETURN, NEXT),
  delegateFails: (log) => drive((async function* () { try { yield* source(log, { next: fail('a') }); } catch (error) { yield error; } yield* 1; })(), NEXT, NEXT),
  // Other work must get its turns at the same moments.
  ticks: (log) => {
    let tick = Promise.resolve();
    for (let count = 0; count < 40; count++) tick = tick.then(() => log('tick'));
    const inner = async function* () { yield 1; return 2; };
    return Promise.all([tick, (async () => {
      log(await 1); log(await Promise.resolve(2)); log(await (async () => Promise.resolve(3))());
      for await (const a of [4, Promise.resolve(5)]) log(a);
      for await (const a of (async function* () { log(yield* inner()); yield 6; })()) { log(a); if (a === 6) break; }
      log('end');
    })()]);
  },
};
