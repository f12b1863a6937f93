/** What the parts of the plugin share: the plan and its one long-lived native project. */

import type { ResolvedConfig } from 'vite';
import { binding, typescriptFolder } from '../native.js';
import type { Changes, Diagnostic, NativeProject } from '../native.js';
import { TYPESCRIPT_FILE } from '../files.js';
import { HandedCode } from './code/handed.js';
import { forgetfulResolvers } from './resolvers.js';
import { SheetImports } from './styles/imports.js';
import { SassFiles } from './styles/sass.js';
import { ComponentStyles } from './styles/components.js';
import { serverEntries } from '../plan/server.js';
import { setupFiles, specFiles } from '../plan/specs.js';
import type { Sheet } from '../styles/finish.js';
import { Media } from '../styles/media.js';
import type { Plan } from '../plan/plan.js';

export class Session {
  readonly plan: Plan;
  readonly styles: ComponentStyles;
  readonly sass: SassFiles;
  readonly sheetImports: SheetImports;
  readonly media: Media;
  readonly handed = new HandedCode(this);
  /** Each global sheet in a build, by its path. */
  readonly globalSheets = new Map<string, Sheet>();
  /** Settled by Vite's resolved configuration, before the project opens. */
  readonly output = { hmr: false, sourceMap: true };
  /** The sources whose last compilation failed. */
  readonly failedModules = new Set<string>();
  readonly lowersAsync: boolean;
  #project: NativeProject | undefined;
  /** The program of the web workers, which the development server checks too. */
  #workers: NativeProject | undefined;
  readonly #pathTargets = new Map<string, string[]>();
  #forgetResolutions = (): void => {};

  constructor(plan: Plan) {
    this.plan = plan;
    this.styles = new ComponentStyles(plan);
    this.media = new Media(plan.output);
    this.sass = new SassFiles(plan);
    this.sheetImports = new SheetImports(plan);
    this.lowersAsync = plan.usesZone;
  }

  configure(config: ResolvedConfig): void {
    this.#forgetResolutions = forgetfulResolvers(config);
    this.sass.configure(config);
    this.sheetImports.configure(config);
    this.handed.configure(config.plugins);
  }

  get project(): NativeProject {
    return (this.#project ??= this.#open());
  }

  /** The files that a specifier may stand for by the tsconfig. They may lack an extension. */
  pathTargets(specifier: string): string[] {
    const targets = this.#pathTargets.get(specifier) ?? this.project.pathTargets(specifier);
    this.#pathTargets.set(specifier, targets);
    return targets;
  }

  #open(): NativeProject {
    const { plan } = this;
    const isSource = (path: string): boolean => TYPESCRIPT_FILE.test(path);
    const open = (entries: string[]): NativeProject =>
      new (binding().Project)(plan.tsconfig, {
        fileReplacements: plan.fileReplacements.filter(({ replace }) => isSource(replace)),
        roots: [...entries, ...plan.polyfills].filter(isSource),
        // Under `module` a package has another form of the same code, and seldom types.
        conditions: plan.conditions.filter((name) => name !== 'module'),
        production: plan.optimization.scripts,
        ...this.output,
      });
    if (plan.task !== 'test') return open([plan.entry, ...serverEntries(plan.server)]);
    // As a rule the tsconfig names every spec, and then one may be deleted without an error.
    const project = open(setupFiles(plan));
    const others = plan.test ? specFiles(plan).filter((spec) => !project.contains(spec)) : [];
    return others.length > 0 ? open([...setupFiles(plan), ...others]) : project;
  }

  /** The sources that `modules` lead to, and those themselves. It passes over, and adds to, `seen`. */
  reachedFrom(modules: string[], seen = new Set<string>()): string[] {
    const reached: string[] = [];
    const pending = [...modules];
    for (let module = pending.pop(); module !== undefined; module = pending.pop()) {
      if (seen.has(module)) continue;
      seen.add(module);
      reached.push(module);
      pending.push(...this.project.imports(module));
    }
    return reached;
  }

  /** Takes note of files that were made, edited or deleted. */
  update(files: string[]): Changes {
    this.#pathTargets.clear();
    this.#forgetResolutions();
    this.sass.forget();
    const handedAnew = this.handed.forget(files);
    const { modules, components, isRelevant } = this.project.update(files);
    const concernsWorkers = this.#workers?.update(files).isRelevant ?? false;
    return {
      modules: [...modules, ...handedAnew],
      components,
      isRelevant: isRelevant || concernsWorkers,
    };
  }

  /** Every fault of the project. */
  async check(): Promise<Diagnostic[]> {
    const { typeCheck, workerTsconfig, task } = this.plan;
    if (!typeCheck) return this.project.diagnostics();
    if (workerTsconfig && task === 'serve') {
      this.#workers ??= new (binding().Project)(workerTsconfig, {});
    }
    const projects = [this.project, this.#workers].filter((project) => project !== undefined);
    return (await Promise.all(projects.map((it) => it.check(typescriptFolder())))).flat();
  }

  async close(): Promise<void> {
    await Promise.all([this.#project?.close(), this.#workers?.close()]);
  }
}
