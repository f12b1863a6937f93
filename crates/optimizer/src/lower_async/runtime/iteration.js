// oxlint-disable no-unused-vars -- lowered code calls these

/** The iterator that `for await` and `yield*` read. A plain one has its values awaited. */
function $$asyncIterator(iterable) {
  const { Promise, Symbol } = globalThis;
  const open = iterable[Symbol.asyncIterator];
  if (open != null) return open.call(iterable);
  const iterator = iterable[Symbol.iterator]();
  const forward = (method) => (...input) =>
    new Promise((resolve, reject) => {
      const { done, value } = $$checked(iterator[method](...input));
      const fail = (error) => {
        try {
          if (!done && method !== 'return') iterator.return?.();
        } catch {
          // The first error wins.
        }
        reject(error);
      };
      Promise.resolve(value).then((settled) => resolve({ value: settled, done }), fail);
    });
  const finish = (value) => Promise.resolve({ value, done: true });
  return {
    next: forward('next'),
    throw: iterator.throw && forward('throw'),
    return: iterator.return ? forward('return') : finish,
  };
}

function $$checked(result) {
  const { Object, TypeError } = globalThis;
  if (Object(result) !== result) throw new TypeError(`Iterator result ${result} is not an object`);
  return result;
}

/** The state of one `for await`. In its methods, as in the loop, `yield` stands for `await`. */
function $$forAwait(iterable) {
  const iterator = $$asyncIterator(iterable);
  const { next } = iterator;
  // An iterator that has ended or failed by itself is not closed.
  let isOpen = false;
  return {
    value: undefined,
    *step() {
      isOpen = false;
      const result = $$checked(yield next.call(iterator));
      if (result.done) return false;
      this.value = result.value;
      isOpen = true;
      return true;
    },
    *close() {
      const close = isOpen ? iterator.return : undefined;
      isOpen = false;
      if (close != null) $$checked(yield close.call(iterator));
    },
    *abort() {
      try {
        yield* this.close();
      } catch {
        // The error that ended the loop wins.
      }
    },
  };
}
