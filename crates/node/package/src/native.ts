/** The native binding, and the types of what it takes and gives. */

import { createRequire } from 'node:module';
import { dirname } from 'node:path';
import type { LibraryBinding } from './native-library.js';
import { nativeFile } from './platform.js';

/** One fault in one file. Lines and columns count from 1, columns in UTF-16 units. */
export interface Diagnostic {
  file: string;
  line: number;
  column: number;
  /** Such as `NG8001` or `TS2322`. */
  code: string;
  severity: 'error' | 'warning';
  message: string;
  /** The message with its source snippet and hint, as the command line prints it. */
  text: string;
}

/** JavaScript, and its source map as JSON. */
export interface Output {
  code: string;
  map?: string;
}

/** There is an output unless there are errors or there was nothing to do. */
export interface Attempt {
  output?: Output;
  diagnostics: Diagnostic[];
}

export interface LinkOptions {
  /** The version of the application's Angular. By default that of the installed `@angular/core`. */
  angularVersion?: string;
  /** Keep the scope of each NgModule, which templates compiled at run time need. */
  jit?: boolean;
  /** Leave out the class metadata that only development builds read. */
  production?: boolean;
  sourceMap?: boolean;
}

export interface OptimizeOptions {
  /** Mark definitions as pure, so that a bundler can drop unused classes. */
  shake?: boolean;
  /** Turn `async` functions into generators, so that Zone.js sees them resume. */
  lowerAsync?: boolean;
  sourceMap?: boolean;
}

export interface ProjectOptions {
  fileReplacements?: { replace: string; with: string }[];
  /** Files to compile besides those that the tsconfig names. */
  roots?: string[];
  /** The bundler's conditions of package exports, in place of the tsconfig's `customConditions`. */
  conditions?: string[];
  /** Leave out what only development builds read. */
  production?: boolean;
  /** Add the code with which a component's template and styles can be replaced while it runs. */
  hmr?: boolean;
  /** By default as the tsconfig says. */
  sourceMap?: boolean;
  /** It is only checked, so a library's options count as they do for `ngcast check`. */
  checkOnly?: boolean;
}

/** A component's style sheet before preprocessing. */
export interface Style {
  /** The sheet, or the source or template that holds it. */
  path: string;
  inline: boolean;
  text: string;
}

export interface Component {
  module: string;
  className: string;
  /** Names it in Angular's `angular:component-update` event. */
  id: string;
}

/** A file, and the text that takes the place of what is saved there. Without one it is read again. */
export interface Edit {
  file: string;
  text?: string;
}

export interface Changes {
  /** The modules whose JavaScript differs or that are gone. */
  modules: string[];
  /** The components of which only the template or a style differs. */
  components: Component[];
  /** Whether the project has read any of the files. If not, its diagnostics are the same too. */
  isRelevant: boolean;
}

export interface NativeProject {
  angularVersion(): string;
  /** Where the `paths` and `baseUrl` of the tsconfig may lead a specifier, best first. */
  pathTargets(specifier: string): string[];
  /** A compiler option whose value is a string. */
  textOption(name: string): string | null;
  flagOption(name: string): boolean | null;
  watchedFiles(): string[];
  contains(module: string): boolean;
  addRoot(module: string): Changes;
  update(files: string[]): Changes;
  edit(edits: Edit[]): Changes;
  imports(module: string): string[];
  resources(module: string): string[];
  diagnostics(): Diagnostic[];
  components(module: string): Component[];
  styles(module: string): Style[];
  emit(module: string, css?: string[]): Promise<Attempt>;
  /** Code with a standard decorator or `using` is no error here. It ends in `"ngcast:later-syntax"`. */
  emitForBundler(module: string, css?: string[]): Promise<Attempt>;
  /** Rewrites such code for ES2022. The source map leads into `code`. */
  lower(code: string, typescript: string): Promise<Output>;
  emitHotUpdate(module: string, className: string, css?: string[]): Promise<Attempt>;
  check(typescript: string): Promise<Diagnostic[]>;
  close(): Promise<void>;
}

/** A JavaScript file, and its source map as JSON. */
export interface ScriptText extends Output {
  name: string;
}

/** The global name that `Scripts.inline` replaces with the locale's expression. */
export const LOCALE_MARKER = '__ngcastLocale';

/** Scripts whose `$localize` messages have been found, ready for any number of locales. */
export interface Scripts {
  /** `locale` is the JSON of `{ expression, translations?: { [id]: { parts, placeholders } } }`. */
  inline(locale: string): Promise<InlinedScripts>;
}

/** The files that depend on the locale, and a sentence for each message that kept its text. */
export interface InlinedScripts {
  scripts: { name: string; code: Uint8Array; map?: Uint8Array }[];
  missing: string[];
  errors: string[];
}

interface Binding extends LibraryBinding {
  findMessages(files: ScriptText[]): Promise<Scripts>;
  /** Gives JSON, which `i18n/extract.ts` describes. */
  extractMessages(file: ScriptText): Promise<string>;
  readText(path: string): string;
  compile(name: string, template: string, directives?: string, dialect?: string): Attempt;
  link(path: string, contents: Uint8Array | undefined, options: LinkOptions): Promise<Attempt>;
  optimize(path: string, code: string, options: OptimizeOptions): Promise<Attempt>;
  hoist(code: string): Promise<string | null>;
  /** The module that lowered `async` functions import. */
  asyncRunner(): string;
  prepareLibrary(path: string, link: LinkOptions, optimize: OptimizeOptions): Promise<Attempt>;
  Project: new (tsconfig: string, options: ProjectOptions) => NativeProject;
}

const require = createRequire(import.meta.url);

let loaded: Binding | undefined;

export function binding(): Binding {
  return (loaded ??= require(nativeFile('ngcast.node')) as Binding);
}

/**
 * The folder of the TypeScript 7 package that checks types. Its alias is the name that the application's own TypeScript
 * has, so it is installed below this package; under any other it would take over the application's `tsc`.
 */
export function typescriptFolder(): string {
  return process.env['NGCAST_TYPESCRIPT'] || dirname(require.resolve('typescript/package.json'));
}
