/** Builds a library's package, and builds it again after a change with as little work as it can. */

import { existsSync } from 'node:fs';
import { posix } from 'node:path';
import { describe, throwErrors } from '../errors.js';
import { binding, typescriptFolder } from '../native.js';
import type { NativeLibrary, NativeModules } from '../native-library.js';
import { assetFiles } from '../plan/assets.js';
import type { Bundled, Group, Module } from './bundle.js';
import { manifestFiles } from './manifest.js';
import type { EntryPoint, LibraryPlan } from './plan.js';
import { LibraryStyles } from './styles.js';
import { refuseDestination, replaceFiles, strayNames, type PackageFiles } from './write.js';

export interface Report {
  /** The entry points that were bundled anew. */
  bundled: EntryPoint[];
  warnings: string[];
}

type Part = 'code' | 'types';

interface SourceGroup {
  entries: EntryPoint[];
  members: Set<string>;
}

interface Bundle {
  /** What it was made from. */
  group: Group;
  bundled: Bundled;
}

export class Packager {
  readonly plan: LibraryPlan;
  readonly #isWatched: boolean;
  readonly #native: NativeLibrary;
  readonly #styles: LibraryStyles;
  /** The latest of each source's JavaScript and declarations. */
  readonly #outputs = { code: new Map<string, Module>(), types: new Map<string, Module>() };
  /** The last good bundles of each part and group. */
  #bundles = new Map<string, Bundle>();
  /** What the destination holds, as far as this has written it. */
  #written: PackageFiles = new Map();
  /** The paths that have changed since the last good build. */
  readonly #changed = new Set<string>();

  constructor(plan: LibraryPlan, isWatched: boolean) {
    const { folder, destination, tsconfig, entries } = plan;
    refuseDestination(destination, [folder, ...(tsconfig ? [tsconfig] : [])]);
    this.plan = plan;
    this.#isWatched = isWatched;
    this.#native = new (binding().Library)({
      ...plan,
      entryPoints: entries,
      typescript: typescriptFolder(),
      isWatched,
      isForNgPackagr: plan.style === 'ng-packagr',
    });
    this.#styles = new LibraryStyles(plan);
  }

  /** The files that the code and the styles were made from. */
  inputs(): string[] {
    return [...this.#native.watchedFiles(), ...this.#styles.inputs()];
  }

  /** Takes note of paths that were made, edited or deleted. */
  update(paths: string[]): void {
    for (const path of paths) this.#changed.add(path);
    this.#styles.forget(paths);
    this.#native.update(paths);
  }

  /** Writes the package, or throws and leaves the last one. */
  async build(): Promise<Report> {
    const report: Report = { bundled: [], warnings: [] };
    const sources = this.#native.entrySources();
    const all = groups(...this.#withFlatIndexes(sources));
    const checked = this.#native.check().then((found) => (throwErrors(found), found));
    const code = this.#css(sources, report).then((css) => this.#native.code(css));
    // A single build has one TypeScript, which would waste its time on a library with errors.
    const types = this.#isWatched ? this.#native.types() : checked.then(() => this.#native.types());
    // TypeScript and Sass have processes of their own, so all else is done meanwhile.
    const [warnings, assets, ...parts] = await allOrFirstFailure([
      checked,
      code.then(() => this.#assets()),
      this.#bundle('code', code, all, report),
      this.#bundle('types', types, all, report),
    ] as const);
    if (warnings.length > 0) report.warnings.push(describe(warnings));
    this.#bundles = new Map(parts.flat());
    this.#write(assets);
    this.#changed.clear();
    return report;
  }

  async close(): Promise<void> {
    await Promise.all([this.#native.close(), this.#styles.close()]);
  }

  /** The CSS of each source that has styles, by the options of its entry point. */
  async #css(sources: string[][], report: Report): Promise<Record<string, string[]>> {
    const owners = new Map(sources.flatMap((list, index) => list.map((it) => [it, index])));
    const compiled = this.#native.styles().map(async ({ source, styles }) => {
      const { styles: options } = this.plan.entries[owners.get(source) ?? 0] as EntryPoint;
      const sheets = styles.map((style) => this.#styles.compile(style, options, report.warnings));
      return [source, await allOrFirstFailure(sheets)] as const;
    });
    return Object.fromEntries(await allOrFirstFailure(compiled));
  }

  async #bundle(
    part: Part,
    emitted: Promise<NativeModules>,
    all: SourceGroup[],
    report: Report,
  ): Promise<(readonly [string, Bundle])[]> {
    const [{ modules, diagnostics }, { bundleCode, bundleTypes }] = await allOrFirstFailure([
      emitted,
      import('./bundle.js'),
    ] as const);
    throwErrors(diagnostics);
    if (diagnostics.length > 0) report.warnings.push(describe(diagnostics));
    for (const { source, output, lowered } of modules) {
      this.#outputs[part].set(source, { ...output, lowered });
    }
    const context = {
      destination: this.plan.destination,
      resolve: (from: string, specifier: string) => this.#native.resolve(from, specifier),
    };
    const bundles = all.map(async ({ entries, members }) => {
      const key = [part, ...entries.map(({ bundle }) => bundle)].join('/');
      const group = { entries, modules: this.#modules(part, members) };
      const last = this.#bundles.get(key);
      if (last && hasSameModules(last.group, group)) return [key, last] as const;
      const bundled = await (part === 'code' ? bundleCode : bundleTypes)(group, context);
      report.bundled.push(...entries.filter((entry) => !report.bundled.includes(entry)));
      report.warnings.push(...bundled.warnings);
      return [key, { group, bundled }] as const;
    });
    return allOrFirstFailure(bundles);
  }

  /** ng-packagr bundles a module that passes on the entry point's names, which leaves out `default`. */
  #withFlatIndexes(sources: string[][]): [EntryPoint[], string[][]] {
    const indexes = this.plan.entries.map((entry, index) => {
      const own = sources[index] ?? [];
      if (this.plan.style !== 'ng-packagr' || !this.#native.hasSpareDefault(index)) {
        return { entry, own };
      }
      const file = `${entry.file}.flat.ts`;
      const code = `export * from ${JSON.stringify(`./${posix.basename(entry.file)}`)};`;
      this.#outputs.code.set(file, { code });
      this.#outputs.types.set(file, { code });
      return { entry: { ...entry, file }, own: [...own, file] };
    });
    return [indexes.map(({ entry }) => entry), indexes.map(({ own }) => own)];
  }

  #modules(part: Part, sources: Set<string>): Map<string, Module> {
    const modules = new Map<string, Module>();
    for (const source of sources) {
      const output = this.#outputs[part].get(source);
      if (output) modules.set(source, output);
    }
    return modules;
  }

  /** With them every input is known, and none may lie in the destination. */
  #assets(): Map<string, string> {
    const assets = assetFiles(this.plan.assets);
    refuseDestination(this.plan.destination, [...this.inputs(), ...assets.values()]);
    return assets;
  }

  #write(assets: Map<string, string>): void {
    const { destination, clean } = this.plan;
    const bundles = [...this.#bundles.values()].map(({ bundled }) => bundled);
    const manifests = manifestFiles(this.plan, {
      isPartial: this.#native.isPartial(),
      importsTslib: bundles.some(({ imports }) => imports.includes('tslib')),
      isWatched: this.#isWatched,
    });
    const files: PackageFiles = new Map();
    for (const [name, copyOf] of assets) files.set(name, { copyOf });
    // The manifest comes last, so that whoever sees it change finds the rest in place.
    for (const [name, contents] of [...bundles.flatMap((it) => [...it.files]), ...manifests]) {
      files.delete(name);
      files.set(name, contents);
    }

    const isFirst = this.#written.size === 0;
    const stale =
      isFirst && clean
        ? strayNames(destination, new Set(files.keys()))
        : [...this.#written.keys()].filter((name) => !files.has(name));
    const fresh = new Map([...files].filter(([name]) => !this.#isWritten(name, files)));
    // A version that is new each time is no reason to write.
    const isSame = fresh.size === 1 && fresh.has('package.json') && stale.length === 0;
    if (isSame && existsSync(`${destination}/package.json`)) return;
    replaceFiles(destination, fresh, stale);
    this.#written = files;
  }

  #isWritten(name: string, files: PackageFiles): boolean {
    const [old, now] = [this.#written.get(name), files.get(name)];
    const isCopy = (it: unknown): it is { copyOf: string } =>
      it instanceof Object && 'copyOf' in it;
    const isSame =
      isCopy(old) && isCopy(now)
        ? old.copyOf === now.copyOf && !this.#changed.has(now.copyOf)
        : old === now;
    return isSame && existsSync(`${this.plan.destination}/${name}`);
  }
}

/** The entry points, joined wherever two have a source in common. */
function groups(entries: EntryPoint[], sources: string[][]): SourceGroup[] {
  const groupOf = new Map<string, SourceGroup>();
  entries.forEach((entry, index) => {
    const own = sources[index] ?? [];
    const joined = [...new Set(own.flatMap((source) => groupOf.get(source) ?? []))];
    const group = {
      entries: [...joined.flatMap((it) => it.entries), entry],
      members: new Set([...joined.flatMap((it) => [...it.members]), ...own]),
    };
    for (const source of group.members) groupOf.set(source, group);
  });
  return [...new Set(groupOf.values())];
}

function hasSameModules(old: Group, now: Group): boolean {
  const isSame = ([source, { code, map }]: [string, Module]): boolean =>
    old.modules.get(source)?.code === code && old.modules.get(source)?.map === map;
  return old.modules.size === now.modules.size && [...now.modules].every(isSame);
}

/** Like `Promise.all`, but it lets all end, and the failure does not depend on which ends first. */
async function allOrFirstFailure<T extends readonly unknown[]>(
  promises: T,
): Promise<{ -readonly [K in keyof T]: Awaited<T[K]> }> {
  const failure = (await Promise.allSettled(promises)).find((it) => it.status === 'rejected');
  if (failure) throw failure.reason;
  return Promise.all(promises);
}
