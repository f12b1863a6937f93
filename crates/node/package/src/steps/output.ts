/** A build between the bundler and the disk. Steps change it in place. */

import { readFileSync } from 'node:fs';

/** A file's contents, or the path of the file that it is a copy of. */
export type Contents = string | Uint8Array | { copyOf: string };

/** By their names in a folder, with forward slashes. */
export type Files = Map<string, Contents>;

/** A script or a sheet that the build has made, as opposed to an asset. */
export interface Chunk {
  /** `script` is a classic script, of the global `scripts`. */
  kind: 'module' | 'script' | 'style';
  /** Its key in the bundle's files. */
  file: string;
  /** Such as `main`, `polyfills` or `styles`. */
  name: string;
  /** Whether it is loaded from outside the bundle: by the page, or by Node. */
  isEntry: boolean;
  /** The files that it needs before it runs, sheets included. */
  imports: string[];
  dynamicImports: string[];
  /** The module that it stands for, if it is an entry or is imported lazily. */
  facade?: string;
  /** From the path of each source in it to the bytes that the source adds before minifying. */
  sources: Map<string, number>;
}

export interface Bundle {
  files: Files;
  chunks: Chunk[];
}

/** The application in one locale. */
export interface Site {
  locale: string | undefined;
  /** Its folder below the browser's and below the server's. Empty unless it is translated. */
  subPath: string;
  baseHref: string | undefined;
  browser: Bundle;
  server: Bundle | undefined;
  /** What the page step has made: the page for browsers, and the one that a server renders on. */
  pages?: { client: string; server: string };
}

export interface Output {
  sites: Site[];
  /** The page as the user's own tools have changed it, if there are such. */
  page?: string;
  /** What goes straight into the server's folder, whatever the locales. */
  serverFiles: Files;
  /** What goes beside the browser's and the server's folder. */
  baseFiles: Files;
  /** The bytes of CSS that each component's sheet came to, by its path. */
  componentStyles: Map<string, number>;
  /** Lines for the summary, such as how many routes were prerendered. */
  notes: string[];
  warnings: string[];
  /** With any of these the build fails and writes nothing. */
  errors: string[];
}

export function bytesOf(contents: Contents | undefined): Buffer {
  if (contents === undefined) throw new Error('the bundle lacks one of its files');
  if (typeof contents === 'string') return Buffer.from(contents);
  if ('copyOf' in contents) return readFileSync(contents.copyOf);
  return Buffer.from(contents.buffer, contents.byteOffset, contents.byteLength);
}

export function textOf(contents: Contents | undefined): string {
  return typeof contents === 'string' ? contents : bytesOf(contents).toString();
}

export function sizeOf(contents: Contents | undefined): number {
  return typeof contents === 'string' ? Buffer.byteLength(contents) : bytesOf(contents).length;
}

/** The entries and all that they import, nearest first. */
export function initialChunks({ chunks }: Bundle): Chunk[] {
  const byFile = new Map(chunks.map((chunk) => [chunk.file, chunk]));
  const initial = new Set(chunks.filter(({ isEntry }) => isEntry));
  for (const { imports } of initial) {
    for (const file of imports) {
      const imported = byFile.get(file);
      if (imported) initial.add(imported);
    }
  }
  return [...initial];
}
