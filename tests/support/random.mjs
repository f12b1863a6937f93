// A small seeded source of choices, so that a seed names the same template on every machine.

/** @param {number} seed */
export function randomSource(seed) {
  let state = Math.imul(seed + 1, 0x9e3779b1);
  const fraction = () => {
    state = (state + 0x6d2b79f5) | 0;
    let mixed = Math.imul(state ^ (state >>> 15), state | 1);
    mixed ^= mixed + Math.imul(mixed ^ (mixed >>> 7), mixed | 61);
    return ((mixed ^ (mixed >>> 14)) >>> 0) / 2 ** 32;
  };
  const between = (low, high) => low + Math.floor(fraction() * (high - low + 1));
  return {
    between,
    below: (limit) => between(0, limit - 1),
    chance: (probability) => fraction() < probability,
    pick: (choices) => choices[between(0, choices.length - 1)],
    repeat: (low, high, make) => Array.from({ length: between(low, high) }, (_, index) => make(index)),
    /** Calls one of the `[weight, function]` rows. */
    weighted(rows) {
      let left = fraction() * rows.reduce((sum, [weight]) => sum + weight, 0);
      return rows.find(([weight]) => (left -= weight) < 0)[1]();
    },
  };
}
