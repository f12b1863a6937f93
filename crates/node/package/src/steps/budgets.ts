/** `budgets`: limits on the sizes of the browser's scripts and styles. */

import { posix } from 'node:path';
import { BuildError } from '../errors.js';
import type { Budget } from '../plan/options.js';
import type { Plan } from '../plan/plan.js';
import { initialChunks, sizeOf, type Bundle, type Output } from './output.js';

interface Size {
  label: string;
  bytes: number;
}

interface Built extends Size {
  bundle: string;
  isInitial: boolean;
}

const UNITS: Record<string, number> = { '': 1, b: 1, kb: 1e3, mb: 1e6, gb: 1e9 };

export function checkBudgets(output: Output, plan: Plan): void {
  const files = output.sites.slice(0, 1).flatMap(({ browser }) => builtFiles(browser));
  const sheets = [...output.componentStyles]
    .map(([path, bytes]) => ({ label: posix.relative(plan.root, path), bytes }))
    .toSorted((a, b) => (a.label < b.label ? -1 : 1));
  for (const budget of plan.budgets) {
    for (const size of measured(budget, files, sheets)) {
      output.warnings.push(...breaches(budget, 'Warning', size));
      output.errors.push(...breaches(budget, 'Error', size));
    }
  }
}

function builtFiles(bundle: Bundle): Built[] {
  const initial = new Set(initialChunks(bundle));
  return bundle.chunks.map((chunk) => ({
    label: chunk.file,
    bundle: chunk.name,
    bytes: sizeOf(bundle.files.get(chunk.file)),
    isInitial: initial.has(chunk),
  }));
}

function measured({ type, name }: Budget, files: Built[], componentSheets: Size[]): Size[] {
  const total = (label: string, parts: Size[]): Size[] => [
    { label, bytes: parts.reduce((sum, { bytes }) => sum + bytes, 0) },
  ];
  const scripts = files.filter(({ label }) => label.endsWith('.js'));
  const initial = files.filter(({ isInitial }) => isInitial);
  const named = files.filter(({ bundle }) => bundle === name);
  const sizes = {
    all: total('the build', files),
    allScript: total('the JavaScript', scripts),
    any: files,
    anyScript: scripts,
    anyComponentStyle: componentSheets,
    bundle: total(`the bundle ${name}`, named),
    initial: total('the initial load', initial),
  }[type];
  if (!sizes) throw new BuildError(`a budget has the unknown type "${type}"`);
  return sizes;
}

/** With a `baseline`, a threshold is how far the size may be from it. */
function breaches(budget: Budget, severity: 'Warning' | 'Error', { label, bytes }: Size): string[] {
  const baseline = budget.baseline ? bytesOf(budget.baseline, 0) : 0;
  const [either, maximum, minimum] =
    severity === 'Error'
      ? [budget.error, budget.maximumError, budget.minimumError]
      : [budget.warning, budget.maximumWarning, budget.minimumWarning];
  const distances = (own: string | undefined): number[] =>
    [own, either].flatMap((text) => (text ? [bytesOf(text, baseline)] : []));
  const most = Math.min(...distances(maximum).map((distance) => baseline + distance));
  const least = Math.max(...distances(minimum).map((far) => (baseline ? baseline - far : far)));
  const shown = (size: number): string => `${(size / 1e3).toFixed(2)} kB`;
  if (bytes > most) return [`${label} has ${shown(bytes)}, over its budget of ${shown(most)}`];
  return bytes < least ? [`${label} has ${shown(bytes)}, under its budget of ${shown(least)}`] : [];
}

function bytesOf(text: string, baseline: number): number {
  const [, number, unit = ''] =
    /^(\d+(?:\.\d+)?)\s*(%|[kmg]?b)?$/.exec(text.trim().toLowerCase()) ?? [];
  if (!number) throw new BuildError(`the budget "${text}" is no size, such as 500kB or 10%`);
  return Number(number) * (UNITS[unit] ?? baseline / 100);
}
