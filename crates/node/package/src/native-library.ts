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
  /** Whether the tsconfig is read as ng-packagr reads it, and not as Angular's own builder does. */
  isForNgPackagr: boolean;
  isWatched: boolean;
  compilationMode?: string;
  declarationMap?: boolean;
  preserveSymlinks?: boolean;
}

export interface NativeModule {
  source: string;
  code?: Output;
  /** The code rewritten for ES2022, if it has later syntax. Its map leads into `code`. */
  lowered?: Output;
  types?: Output;
}

/** No method may be called while the promise of another is pending: it would wait for that. */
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
  /** Every fault. If none is an error, `emit` may follow. */
  check(typescript: string): Promise<Diagnostic[]>;
  /** The modules that may differ from those of the last call. `css` has that of each of `styles`. */
  emit(css: Record<string, string[]>): Promise<{
    modules: NativeModule[];
    diagnostics: Diagnostic[];
  }>;
  close(): Promise<void>;
}

export interface LibraryBinding {
  Library: new (options: NativeLibraryOptions) => NativeLibrary;
  /** Those that the package.json in `folder` lists in its `exports`. */
  exportedEntryPoints(folder: string): NativeEntryPoint[];
}
