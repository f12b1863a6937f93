/** What the parts of the plugin share: the plan and its one long-lived native project. */

import { binding, typescriptFolder } from '../native.js';
import type { Changes, Diagnostic, NativeProject } from '../native.js';
import { TYPESCRIPT_FILE } from '../files.js';
import { pathMapper, type PathMapper } from './code/paths.js';
import { SassFiles } from './styles/sass.js';
import { ComponentStyles } from './styles/components.js';
import { serverEntries } from '../plan/server.js';
import type { Sheet } from '../styles/finish.js';
import { Media } from '../styles/media.js';
import type { Plan } from '../plan/plan.js';

export class Session {
  readonly plan: Plan;
  readonly styles: ComponentStyles;
  readonly sass: SassFiles;
  readonly media: Media;
  /** What sheets of plain CSS and of Less have imported. */
  readonly sheetImports = new Set<string>();
  /** Each global sheet in a build, by its path. */
  readonly globalSheets = new Map<string, Sheet>();
  /** Settled by Vite's resolved configuration, before the project opens. */
  readonly output = { hmr: false, sourceMap: true };
  /** Whether a module could not be served, so that the page cannot have started. */
  hasFailedModule = false;
  readonly lowersAsync: boolean;
  #project: NativeProject | undefined;
  #pathMapper: PathMapper | undefined;

  constructor(plan: Plan) {
    this.plan = plan;
    this.styles = new ComponentStyles(plan.inlineStyleLanguage);
    this.media = new Media(plan.output);
    this.sass = new SassFiles(plan);
    this.lowersAsync = plan.usesZone;
  }

  get project(): NativeProject {
    return (this.#project ??= this.#open());
  }

  get pathMapper(): PathMapper {
    return (this.#pathMapper ??= pathMapper(this.project.compilerOptions()));
  }

  #open(): NativeProject {
    const { plan } = this;
    const entries = plan.task === 'test' ? [] : [plan.entry, ...serverEntries(plan.server)];
    return new (binding().Project)(plan.tsconfig, {
      fileReplacements: plan.fileReplacements.filter(({ replace }) =>
        TYPESCRIPT_FILE.test(replace),
      ),
      roots: [...entries, ...plan.polyfills].filter((path) => TYPESCRIPT_FILE.test(path)),
      production: plan.optimization.scripts,
      ...this.output,
    });
  }

  update(file: string): Changes {
    this.#pathMapper = undefined;
    this.sass.forget();
    return this.project.update([file]);
  }

  /** Every fault of the project. */
  async check(): Promise<Diagnostic[]> {
    return this.plan.typeCheck
      ? this.project.check(typescriptFolder())
      : this.project.diagnostics();
  }

  async close(): Promise<void> {
    await this.#project?.close();
  }
}
