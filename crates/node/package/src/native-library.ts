/** The part of the native binding that packages a library. */

import type { Diagnostic, Output, Style } from './native.js';

export interface NativeEntryPoint {
  specifier: string;
  file: string;
}

export interface NativeLibraryOptions {
  /** The library's folder, which stands in for that of a tsconfig if there is none. */
  folder: string;
  tsconfig?: string;
  /** The primary one is the first. */
  entryPoints: NativeEntryPoint[];
  /** The folder of TypeScript 7. */
  typescript: string;
  /** Whether the tsconfig is read as ng-packagr reads it, and not as Angular's own builder does. */
  isForNgPackagr: boolean;
  isWatched: boolean;
  compilationMode?: string;
  declarationMap?: boolean;
  preserveSymlinks?: boolean;
}

export interface NativeModule {
  source: string;
  output: Output;
  /** The code rewritten for ES2022, if it has later syntax. Its map leads into `output`. */
  lowered?: Output;
}

/** The modules that may differ from those of the last call, or none if there is an error. */
export interface NativeModules {
  modules: NativeModule[];
  diagnostics: Diagnostic[];
}

/** `check`, `code` and `types` can run side by side. `update` would wait for them. */
export interface NativeLibrary {
  isPartial(): boolean;
  watchedFiles(): string[];
  /** The sources of each entry point. */
  entrySources(): string[][];
  /** Whether an entry point has an `export default` that the library itself can do without. */
  hasSpareDefault(entry: number): boolean;
  /** The file that a specifier in the source `from` names. */
  resolve(from: string, specifier: string): string | null;
  /** Those of each source that has any. */
  styles(): { source: string; styles: Style[] }[];
  update(files: string[]): void;
  /** Every fault but those that keep a declaration from being written. */
  check(): Promise<Diagnostic[]>;
  /** `css` has that of each of `styles`. */
  code(css: Record<string, string[]>): Promise<NativeModules>;
  /** Unless the library is watched, it takes turns with `check` in one TypeScript. */
  types(): Promise<NativeModules>;
  close(): Promise<void>;
}

export interface LibraryBinding {
  Library: new (options: NativeLibraryOptions) => NativeLibrary;
  /** Those that the package.json in `folder` lists in its `exports`. */
  exportedEntryPoints(folder: string): NativeEntryPoint[];
}
