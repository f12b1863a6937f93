/** What the parts of the plugin share: the workspace and its one long-lived native project. */

import { existsSync } from 'node:fs';
import { binding, typescriptFolder } from '../native.js';
import type { Changes, Diagnostic, NativeProject } from '../native.js';
import { TYPESCRIPT_FILE } from './files.js';
import { pathMapper, type PathMapper } from './paths.js';
import { SassFiles } from './sass.js';
import { ComponentStyles } from './styles.js';
import type { Workspace } from './workspace.js';

export class Session {
  readonly workspace: Workspace;
  readonly styles: ComponentStyles;
  readonly sass: SassFiles;
  /** Settled by Vite's resolved configuration, before the project opens. */
  readonly output = { hmr: false, sourceMap: true };
  /** Whether a module could not be served, so that the page cannot have started. */
  hasFailedModule = false;
  /** The page of the client's build, on which the server's build renders. */
  page: string | undefined;
  readonly lowersAsync: boolean;
  readonly #checksTypes: boolean;
  #project: NativeProject | undefined;
  #pathMapper: PathMapper | undefined;

  constructor(workspace: Workspace, checksTypes: boolean) {
    this.workspace = workspace;
    this.styles = new ComponentStyles(workspace.build.inlineStyleLanguage ?? 'css');
    this.sass = new SassFiles(workspace);
    this.lowersAsync = workspace.usesZone;
    this.#checksTypes = checksTypes;
  }

  get project(): NativeProject {
    return (this.#project ??= this.#open());
  }

  get pathMapper(): PathMapper {
    return (this.#pathMapper ??= pathMapper(this.project.compilerOptions()));
  }

  get fileReplacements(): { replace: string; with: string }[] {
    const { workspace } = this;
    return (workspace.build.fileReplacements ?? []).map((pair) => {
      const replacement = workspace.path(pair.with);
      if (!existsSync(replacement)) throw new Error(`cannot find ${pair.with}, which "fileReplacements" names`);
      return { replace: workspace.path(pair.replace), with: replacement };
    });
  }

  #open(): NativeProject {
    const { workspace } = this;
    const entries = workspace.task === 'test' ? [] : [workspace.entry, ...workspace.serverEntries];
    return new (binding().Project)(workspace.tsconfig, {
      fileReplacements: this.fileReplacements.filter(({ replace }) => TYPESCRIPT_FILE.test(replace)),
      roots: [...entries, ...workspace.polyfills].filter((path) => TYPESCRIPT_FILE.test(path)),
      production: workspace.isOptimized,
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
    return this.#checksTypes ? this.project.check(typescriptFolder()) : this.project.diagnostics();
  }

  async close(): Promise<void> {
    await this.#project?.close();
  }
}
