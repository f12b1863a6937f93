/** Vite's resolvers for style sheets remember for good that a file was missing, or was there. */

import type { ResolvedConfig } from 'vite';

/** Gives the function that makes them forget. It covers those that are made from now on. */
export function forgetfulResolvers(config: ResolvedConfig): () => void {
  const create = config.createResolver.bind(config);
  let made = new Map<object, ReturnType<typeof create>>();
  const createResolver: typeof create = (options = {}) => {
    return (...request) => {
      const resolve = made.get(options) ?? create(options);
      made.set(options, resolve);
      return resolve(...request);
    };
  };
  Object.assign(config, { createResolver });
  return () => void (made = new Map());
}
