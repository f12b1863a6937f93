// oxlint-disable no-unused-vars -- lowered code calls these

/** What the author's `yield` or `yield*` gives. Anything else that a body yields is awaited. */
function $$Yielded(value, isDelegated) {
  this.value = value;
  this.isDelegated = isDelegated;
}

/** Makes an async generator of a running body. Calls are queued, and answered in order. */
function $$asyncGenerator(body) {
  const { Object, Promise, Symbol, TypeError } = globalThis;
  const requests = [];
  // The iterator that a `yield*` is reading.
  let delegate;

  const raise = (error) => step('throw', error);
  const wait = (value, then, otherwise = raise) => Promise.resolve(value).then(then, otherwise);

  function answer(how, result) {
    requests.shift()[how](result);
    if (requests.length > 0) resume(requests[0]);
  }

  function resume({ method, input }) {
    const send = delegate ? forward : step;
    if (method !== 'return') send(method, input);
    else wait(input, (value) => send(method, value), (error) => send('throw', error));
  }

  function step(method, input) {
    delegate = undefined;
    let result;
    try {
      result = body[method](input);
    } catch (error) {
      return answer('reject', error);
    }
    const { value, done } = result;
    if (done) return answer('resolve', { value, done });
    if (!(value instanceof $$Yielded)) return wait(value, (settled) => step('next', settled));
    if (!value.isDelegated) return answer('resolve', { value: value.value, done });
    delegate = value.value;
    return forward('next', undefined);
  }

  function forward(method, input) {
    try {
      if (method === 'next' || delegate[method] != null) {
        wait(delegate[method](input), (result) => receive(method, result));
      } else if (method === 'return') {
        wait(input, (value) => step(method, value));
      } else {
        const error = new TypeError("The iterator does not provide a 'throw' method");
        wait(delegate.return?.(), () => raise(error));
      }
    } catch (error) {
      raise(error);
    }
  }

  function receive(method, result) {
    let done, value;
    try {
      ({ done, value } = $$checked(result));
    } catch (error) {
      return raise(error);
    }
    if (done) return step(method === 'return' ? method : 'next', value);
    return answer('resolve', { value, done: false });
  }

  const request = (method) => (input) =>
    new Promise((resolve, reject) => {
      if (requests.push({ method, input, resolve, reject }) === 1) resume(requests[0]);
    });
  return Object.create({
    next: request('next'),
    throw: request('throw'),
    return: request('return'),
    [Symbol.asyncIterator]() {
      return this;
    },
    [Symbol.toStringTag]: 'AsyncGenerator',
  });
}
