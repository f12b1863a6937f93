/** Takes the bundles from Vite, runs the steps over them, and writes the result. */

import { isAbsolute, parse } from 'node:path';
import type { Logger, Plugin, ResolvedConfig, Rolldown } from 'vite';
import { withoutQuery } from '../../files.js';
import { runSteps } from '../../steps/index.js';
import { textOf, type Bundle, type Chunk, type Output } from '../../steps/output.js';
import { summary } from '../../steps/summary.js';
import { writeOutput } from '../../steps/write.js';
import { restoredAfterVite } from '../page-as-written.js';
import type { Session } from '../session.js';
import { GLOBAL_STYLES, addGlobalStyles } from '../styles/global.js';
import { PAGE_INPUT } from './own-page.js';
import { cleanFailure } from './failure.js';

interface Side {
  bundle: Bundle;
  /** The files that it was made from. */
  inputs: string[];
}

export function finishPlugin(session: () => Session): Plugin {
  /** By the name of their environment. Whichever is bundled last finishes the build. */
  const sides = new Map<string, Side>();
  let writes = true;
  return {
    name: 'ngcast:finish',
    enforce: 'post',
    apply: 'build',
    applyToEnvironment: ({ name }) => name === 'client' || name === 'ssr',
    config({ build }) {
      writes = build?.write !== false;
      // Vite would empty the folder before it is known whether the build succeeds.
      return { build: { write: false, emptyOutDir: false } };
    },
    buildApp: {
      order: 'post',
      async handler(builder) {
        for (const environment of Object.values(builder.environments)) {
          if (environment.isBuilt) continue;
          await builder.build(environment).catch((error: unknown) => {
            throw cleanFailure(error);
          });
        }
      },
    },
    buildStart() {
      sides.delete(this.environment.name);
    },
    generateBundle: {
      order: 'post',
      async handler(options, bundle) {
        sides.set(this.environment.name, sideOf(bundle, this.getModuleIds()));
        const [browser, server] = [sides.get('client'), sides.get('ssr')];
        if (!browser || (session().plan.server && !server)) return;
        const config = this.environment.getTopLevelConfig();
        const output = await finished(session(), config, browser, server);
        if (!writes) return;
        const { plan, project } = session();
        const inputs = [...project.watchedFiles(), ...browser.inputs, ...(server?.inputs ?? [])];
        writeOutput(output, plan, [
          ...inputs,
          ...session().sheetImports.files,
          ...(await session().sass.files()),
        ]);
        // Vite, which has written nothing, would not tell the user's plugins.
        for (const { name, writeBundle: hook } of this.environment.plugins) {
          if (!hook || /^(vite|builtin):/.test(name)) continue;
          await (typeof hook === 'object' ? hook.handler : hook).call(this, options, bundle);
        }
        report(config.logger, output, session());
      },
    },
  };
}

async function finished(
  session: Session,
  { logger, base }: ResolvedConfig,
  browser: Side,
  server: Side | undefined,
): Promise<Output> {
  const { plan, styles } = session;
  // In watch mode one side may be finished again with the other's next bundle.
  const copy = ({ bundle }: Side): Bundle => ({
    files: new Map(bundle.files),
    chunks: bundle.chunks.map((chunk) => ({ ...chunk })),
  });
  const site = {
    locale: plan.locale,
    subPath: '',
    baseHref: plan.baseHref ?? (/^\/./.test(base) && !plan.deployUrl ? base : undefined),
    browser: copy(browser),
    server: server && copy(server),
  };
  const page = site.browser.files.get(PAGE_INPUT);
  site.browser.files.delete(PAGE_INPUT);
  const output: Output = {
    sites: [site],
    page: page && restoredAfterVite(textOf(page)),
    serverFiles: new Map(),
    baseFiles: new Map(),
    componentStyles: new Map(styles.sizes()),
    notes: [],
    warnings: await addGlobalStyles(site.browser, session),
    errors: [],
  };
  try {
    await runSteps(output, plan);
  } finally {
    for (const warning of new Set(output.warnings)) logger.warn(warning);
  }
  return output;
}

function report(logger: Logger, output: Output, { plan }: Session): void {
  const sizes = summary(output, plan.build.verbose ?? false);
  logger.info(`\n${sizes}\n\nOutput location: ${plan.output.base}\n`);
}

function sideOf(bundle: Rolldown.OutputBundle, modules: Iterable<string>): Side {
  const files: Bundle['files'] = new Map();
  const chunks: Chunk[] = [];
  const inputs = [...modules].map(withoutQuery).filter(isAbsolute);
  const sheets = new Set<string>();
  const dropped: string[] = [];
  for (const file of Object.values(bundle)) {
    if (file.type === 'asset') {
      files.set(file.fileName, file.source);
    } else if (isScaffold(file)) {
      dropped.push(`${file.fileName}.map`);
    } else {
      files.set(file.fileName, file.code);
      // A server's chunk names its sheets too, but Vite has dropped them.
      const own = [...(file.viteMetadata?.importedCss ?? [])].filter((sheet) => sheet in bundle);
      chunks.push(chunkOf(file, own));
      own.forEach((sheet) => sheets.add(sheet));
    }
  }
  for (const file of dropped) files.delete(file);
  for (const file of sheets) {
    const links = { imports: [], dynamicImports: [], sources: new Map() };
    chunks.push({ kind: 'style', file, name: parse(file).name, isEntry: false, ...links });
  }
  return { bundle: { files, chunks }, inputs };
}

/** Whether the chunk's entry is there only to lead the bundler to sheets or to the page. */
function isScaffold({ facadeModuleId: id }: Rolldown.OutputChunk): boolean {
  return id === GLOBAL_STYLES || Boolean(id?.endsWith(`/${PAGE_INPUT}`));
}

function chunkOf(chunk: Rolldown.OutputChunk, sheets: string[]): Chunk {
  const sources = Object.entries(chunk.modules).map(([id, { renderedLength }]) => {
    return [withoutQuery(id), renderedLength] as const;
  });
  return {
    kind: 'module',
    file: chunk.fileName,
    name: chunk.name,
    isEntry: chunk.isEntry,
    imports: [...chunk.imports, ...sheets],
    dynamicImports: chunk.dynamicImports,
    facade: chunk.facadeModuleId ?? undefined,
    sources: new Map(sources),
  };
}
