/** Vite for a builder. */

import type { InlineConfig, Logger } from 'vite';
import type { Plan } from '../plan/plan.js';
import { pluginsFor } from '../vite/plugins.js';
import type { BuilderContext } from './builder.js';

/** Vite with ngcast's plugins alone. A `vite.config` in the workspace belongs to the other door. */
export function viteFor(plan: Plan, context: BuilderContext): InlineConfig {
  return {
    root: plan.root,
    configFile: false,
    envDir: false,
    clearScreen: false,
    customLogger: loggerFor(context),
    plugins: pluginsFor(() => plan),
  };
}

export function loggerFor({ logger }: BuilderContext): Logger {
  const [warned, logged] = [new Set<string>(), new WeakSet<object>()];
  return {
    hasWarned: false,
    info: (text) => logger.info(text),
    warn: (text) => logger.warn(text),
    warnOnce(text) {
      if (!warned.has(text)) logger.warn(text);
      warned.add(text);
    },
    error(text, options) {
      if (options?.error) logged.add(options.error);
      logger.error(text);
    },
    clearScreen: () => console.clear(),
    hasErrorLogged: (error) => logged.has(error),
  };
}
