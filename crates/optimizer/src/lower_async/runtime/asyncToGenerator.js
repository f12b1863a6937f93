// oxlint-disable no-unused-vars -- lowered code calls these

/** Makes an async function of a generator function in which `yield` stands for `await`. */
function $$asyncToGenerator(body) {
  const { Promise } = globalThis;
  return function (...parameters) {
    return new Promise((resolve, reject) => {
      const generator = body.apply(this, parameters);
      const step = (method) => (input) => {
        try {
          const { done, value } = generator[method](input);
          if (done) resolve(value);
          else Promise.resolve(value).then(step('next'), step('throw'));
        } catch (error) {
          reject(error);
        }
      };
      step('next')();
    });
  };
}
