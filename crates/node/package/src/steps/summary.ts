/** What a build tells its user: the sizes of its files. */

import { styleText } from 'node:util';
import { initialChunks, sizeOf, type Bundle, type Chunk, type Output } from './output.js';

type Row = [file: string, name: string, size: string];

const MOST_LAZY_ROWS = 15;

/** Every locale has files of nearly the same sizes, so the first stands for all. */
export function summary({ sites: [site], notes }: Output, isVerbose: boolean): string {
  const sections = site ? tables(site.browser, '', isVerbose) : [];
  if (site?.server) sections.push(...tables(site.server, 'server ', isVerbose));
  const widths = [0, 1, 2].map((at) =>
    Math.max(...sections.flat().map((row) => row[at]?.length ?? 0)),
  );
  const line = ([file, name, size]: Row, index: number): string => {
    const [first = 0, second = 0, third = 0] = widths;
    const text = `${file.padEnd(first)} | ${name.padEnd(second)} | ${size.padStart(third)}`;
    return index === 0 ? styleText('bold', text) : text;
  };
  return [...sections.map((rows) => rows.map(line).join('\n')), ...notes].join('\n\n');
}

function tables(bundle: Bundle, side: string, isVerbose: boolean): Row[][] {
  const sizes = new Map(
    bundle.chunks.map((chunk) => [chunk, sizeOf(bundle.files.get(chunk.file))]),
  );
  const size = (chunk: Chunk): number => sizes.get(chunk) ?? 0;
  const total = (chunks: Chunk[]): string => shown(chunks.reduce((sum, it) => sum + size(it), 0));
  const row = (chunk: Chunk): Row => [chunk.file, chunk.name, shown(size(chunk))];
  const isInitial = new Set(initialChunks(bundle));
  const largestFirst = bundle.chunks.toSorted((a, b) => size(b) - size(a));
  const initial = largestFirst.filter((chunk) => isInitial.has(chunk));
  const lazy = largestFirst.filter((chunk) => !isInitial.has(chunk));
  const hidden = isVerbose ? [] : lazy.splice(MOST_LAZY_ROWS);

  const first: Row[] = [[`Initial ${side}chunk files`, 'Names', 'Raw size'], ...initial.map(row)];
  first.push(['', 'Initial total', total(initial)]);
  const second: Row[] = [[`Lazy ${side}chunk files`, 'Names', 'Raw size'], ...lazy.map(row)];
  if (hidden.length > 0) second.push([`and ${hidden.length} more`, '', total(hidden)]);
  return lazy.length > 0 ? [first, second] : [first];
}

function shown(bytes: number): string {
  if (bytes < 1e3) return `${bytes} bytes`;
  return bytes < 1e6 ? `${(bytes / 1e3).toFixed(2)} kB` : `${(bytes / 1e6).toFixed(2)} MB`;
}
