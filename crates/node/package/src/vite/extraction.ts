/**
 * Extracts the messages of an application. Each module is read with its own source map as it is
 * compiled; the bundle, which is never written, only tells which messages the application uses.
 */

import { build, transformWithOxc, type Logger, type Plugin } from 'vite';
import { optionalOutput, requiredOutput } from '../errors.js';
import { TYPESCRIPT_FILE, withoutQuery } from '../files.js';
import { messagesOf, writeMessages, type Message } from '../i18n/extract.js';
import { binding, type Output } from '../native.js';
import type { ExtractionPlan } from '../plan/extraction.js';
import { RESOLUTION, pluginsFor } from './plugins.js';
import { TSX_FILE, withoutJsx } from './code/jsx.js';
import type { Session } from './session.js';

/** They have no messages, and are most of an application's code. */
const FRAMEWORK = /^(@angular\/|(rxjs|tslib|zone\.js)($|\/))/;

/** `$localize`, or a template with a mark or an ICU message. */
const MAY_HAVE_MESSAGES = /\$localize|\si18n[\s=>/-]|,\s*(plural|select|selectordinal)\s*,/;

/** Gives the number of messages. */
export async function extract(plan: ExtractionPlan, logger: Logger): Promise<number> {
  const used = new Map<string, Message[]>();
  const collecting = (session: () => Session): Plugin => ({
    ...collector(session, used),
    config: () => ({ worker: { plugins: () => [collector(session, used)] } }),
  });
  await build({
    root: plan.build.root,
    configFile: false,
    envDir: false,
    logLevel: 'silent',
    plugins: pluginsFor(() => plan.build, [...RESOLUTION, collecting]),
    build: { write: false, target: 'esnext', rolldownOptions: { external: FRAMEWORK } },
  });
  const messages = [...used.keys()].toSorted().flatMap((module) => used.get(module) ?? []);
  for (const warning of await writeMessages(messages, plan)) logger.warn(warning);
  return messages.length;
}

/** Adds the messages that are left in the bundle to `used`, by their modules. */
function collector(session: () => Session, used: Map<string, Message[]>): Plugin {
  const found = new Map<string, Message[]>();
  return {
    name: 'ngcast:extraction',
    enforce: 'pre',
    buildStart() {
      session().output.sourceMap = true;
    },
    transform: {
      filter: { id: /\.([cm]?[jt]s|tsx)(\?worker_file.*)?$/ },
      async handler(code, id) {
        const name = withoutQuery(id);
        const isSource = TYPESCRIPT_FILE.test(name);
        if (!isSource && !MAY_HAVE_MESSAGES.test(code)) return undefined;
        const output = await (isSource ? compiled : linked)(session(), name, code);
        if (output?.code.includes('$localize'))
          found.set(id, await messagesOf({ ...output, name }));
        const plain = output && TSX_FILE.test(id) ? await withoutJsx(session(), output.code, name) : output;
        return plain && { code: plain.code, moduleType: 'js' };
      },
    },
    async generateBundle(_options, bundle) {
      for (const chunk of Object.values(bundle)) {
        if (chunk.type !== 'chunk' || !chunk.moduleIds.some((id) => found.has(id))) continue;
        const kept = await messagesOf({ name: chunk.fileName, code: chunk.code });
        const ids = new Set(kept.map(({ id }) => id));
        for (const module of chunk.moduleIds) {
          used.set(module, found.get(module)?.filter(({ id }) => ids.has(id)) ?? []);
        }
      }
    },
  };
}

async function compiled({ project }: Session, path: string, code: string): Promise<Output> {
  if (!project.contains(path) && !code.includes('@angular/')) {
    const plain = await transformWithOxc(code, path, { sourcemap: true });
    return { code: plain.code, map: JSON.stringify(plain.map) };
  }
  if (!project.contains(path)) project.addRoot(path);
  return requiredOutput(await project.emitForBundler(path));
}

async function linked({ project }: Session, path: string): Promise<Output | undefined> {
  const options = { angularVersion: project.angularVersion(), sourceMap: true };
  return optionalOutput(await binding().link(path, undefined, options));
}
