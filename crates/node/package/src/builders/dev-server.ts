/** `ngcast:dev-server`, in place of `@angular/build:dev-server`. */

import '../deep-stacks.js';
import { createServer } from 'vite';
import { makePlan } from '../plan/plan.js';
import type { ServeOptions } from '../plan/serve.js';
import { defineBuilder, requestForTarget } from './builder.js';
import { viteFor } from './vite.js';

export default defineBuilder<ServeOptions>(async function* (serve, context) {
  const request = await requestForTarget(context, 'serve', serve.buildTarget ?? '::development');
  const server = await createServer(viteFor(makePlan({ ...request, serve }), context));
  const stopped = new Promise<void>((resolve) => {
    context.addTeardown(() => server.close().finally(resolve));
  });
  await server.listen().catch(async (error: unknown) => {
    await server.close();
    throw error;
  });

  const { local = [], network = [] } = server.resolvedUrls ?? {};
  if (network.length > 0) {
    context.logger.warn('Other machines can reach this server, which is only for development.');
  }
  server.printUrls();
  server.bindCLIShortcuts({ print: true });
  const baseUrl = local[0] ?? network[0] ?? '';
  yield { success: true, baseUrl, port: server.config.server.port };
  await stopped;
});
