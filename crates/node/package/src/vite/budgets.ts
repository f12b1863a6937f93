/** `budgets`: limits on the sizes of the browser's scripts and styles. */

import { posix } from 'node:path';
import type { Plugin, Rolldown } from 'vite';
import type { Budget } from './options.js';
import { scriptBundles } from './scripts.js';
import type { Session } from './session.js';

interface Size {
  label: string;
  bytes: number;
}

interface Built extends Size {
  bundle: string;
  isInitial: boolean;
}

const UNITS: Record<string, number> = { '': 1, b: 1, kb: 1e3, mb: 1e6, gb: 1e9 };

export function budgetsPlugin(session: () => Session): Plugin {
  return {
    name: 'ngcast:budgets',
    enforce: 'post',
    applyToEnvironment: ({ config }) => config.consumer === 'client' && Boolean(session().workspace.build.budgets),
    generateBundle: {
      order: 'post',
      handler(_options, bundle) {
        const { workspace, styles } = session();
        const files = builtFiles(bundle, session());
        const sheets = styles.sizes().map(([path, bytes]) => ({ label: posix.relative(workspace.root, path), bytes }));
        const faults = (severity: 'Warning' | 'Error'): string[] =>
          (workspace.build.budgets ?? []).flatMap((budget) =>
            measured(budget, files, sheets).flatMap((size) => breaches(budget, severity, size)),
          );
        faults('Warning').forEach((fault) => this.environment.logger.warn(fault));
        const errors = faults('Error');
        if (errors.length > 0) this.error(errors.join('\n'));
      },
    },
  };
}

/** The scripts and sheets that the build has made, which leaves out copied assets. */
function builtFiles(bundle: Rolldown.OutputBundle, { workspace }: Session): Built[] {
  const chunks = Object.values(bundle).filter((file) => file.type === 'chunk');
  const initial = new Set(chunks.filter(({ isEntry }) => isEntry).map(({ fileName }) => fileName));
  for (const name of initial) {
    const file = bundle[name];
    if (file?.type !== 'chunk') continue;
    [...file.imports, ...(file.viteMetadata?.importedCss ?? [])].forEach((imported) => initial.add(imported));
  }
  const sized = (label: string, name: string, text: string | Uint8Array, isInitial = initial.has(label)): Built => ({
    label,
    bundle: name,
    bytes: Buffer.byteLength(text),
    isInitial,
  });
  const sheets = Object.values(bundle).flatMap((file) => {
    if (file.type !== 'asset' || !file.names[0]?.endsWith('.css')) return [];
    const name = posix.basename(file.names[0], '.css');
    return [sized(file.fileName, name === 'main' ? 'styles' : name, file.source)];
  });
  return [
    ...chunks.map(({ fileName, name, code }) => sized(fileName, name, code)),
    ...sheets,
    ...scriptBundles(workspace).map(({ fileName, name, code, inject }) => sized(fileName, name, code, inject)),
  ];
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
  if (!sizes) throw new Error(`angular.json has a budget of the unknown type "${type}"`);
  return sizes;
}

/** With a `baseline`, a threshold is how far the size may be from it. */
function breaches(budget: Budget, severity: 'Warning' | 'Error', { label, bytes }: Size): string[] {
  const baseline = budget.baseline ? bytesOf(budget.baseline, 0) : 0;
  const either = severity === 'Error' ? budget.error : budget.warning;
  const distances = (own: string | undefined): number[] =>
    [own, either].flatMap((text) => (text ? [bytesOf(text, baseline)] : []));
  const most = Math.min(...distances(budget[`maximum${severity}`]).map((distance) => baseline + distance));
  const least = Math.max(...distances(budget[`minimum${severity}`]).map((far) => (baseline ? baseline - far : far)));
  const shown = (size: number): string => `${(size / 1e3).toFixed(2)} kB`;
  if (bytes > most) return [`${label} has ${shown(bytes)}, over its budget of ${shown(most)}`];
  return bytes < least ? [`${label} has ${shown(bytes)}, under its budget of ${shown(least)}`] : [];
}

function bytesOf(text: string, baseline: number): number {
  const [, number, unit = ''] = /^(\d+(?:\.\d+)?)\s*(%|[kmg]?b)?$/.exec(text.trim().toLowerCase()) ?? [];
  if (!number) throw new Error(`the budget "${text}" in angular.json is no size, such as 500kB or 10%`);
  return Number(number) * (UNITS[unit] ?? baseline / 100);
}
