/** The targets of a workspace as a schematic sees them, and edits that keep the rest of each file. */

import { posix } from 'node:path';
import { applyEdits, modify, parse, type JSONPath } from 'jsonc-parser';
import type { Target, Targets } from '../plan/workspace.js';

/** The parts of `@angular-devkit/schematics` that are used. The CLI that runs a schematic brings them. */
export interface Tree {
  readonly root: Folder;
  exists(path: string): boolean;
  read(path: string): Buffer | null;
  overwrite(path: string, text: string): void;
}

interface Folder {
  readonly path: string;
  readonly subdirs: string[];
  readonly subfiles: string[];
  dir(name: string): Folder;
}

export type Rule = (
  tree: Tree,
  context: { logger: { info(text: string): void } },
) => void | Promise<void>;

/** A target, and where it is written. */
export interface Found {
  /** As `ng run` takes it: `shop:build`. */
  id: string;
  project: string;
  /** The project's folder. */
  root: string;
  name: string;
  builder: string;
  target: Target<Record<string, unknown>>;
  file: string;
  path: JSONPath;
}

export function readJson<Value>(tree: Tree, file: string): Value | undefined {
  const bytes = tree.exists(file) ? tree.read(file) : null;
  return bytes
    ? (parse(new TextDecoder().decode(bytes), [], { allowTrailingComma: true }) as Value)
    : undefined;
}

/** Sets a value, or removes it if it is `undefined`. Comments, indentation and line endings stay. */
export function edit(tree: Tree, file: string, path: JSONPath, value: unknown): void {
  const whole = tree.read(file)?.toString() ?? '';
  const text = whole.replace(/^\uFEFF/, '');
  const indent = /^[ \t]+(?=")/m.exec(text)?.[0] ?? '  ';
  const formattingOptions = { insertSpaces: !indent.includes('\t'), tabSize: indent.length };
  const edited = applyEdits(text, modify(text, path, value, { formattingOptions }));
  tree.overwrite(file, whole.slice(0, whole.length - text.length) + edited);
}

/** Nx makes up an angular.json for schematics, so its own files are asked first. */
export function findTargets(tree: Tree): Found[] {
  const files = tree.exists('/nx.json') ? projectFiles(tree.root) : [];
  if (files.length > 0) {
    return files.flatMap((file) => {
      const { name, targets } = readJson<{ name?: string; targets?: Targets }>(tree, file) ?? {};
      const root = posix.dirname(file);
      return listed(
        { project: name ?? posix.basename(root), root, file, path: ['targets'] },
        targets,
      );
    });
  }
  type Projects = Record<string, { root?: string; architect?: Targets; targets?: Targets }>;
  const { projects = {} } = readJson<{ projects?: Projects }>(tree, '/angular.json') ?? {};
  return Object.entries(projects).flatMap(([name, project]) => {
    const key = project.architect ? 'architect' : 'targets';
    const [root, path] = [posix.join('/', project.root ?? ''), ['projects', name, key]];
    return listed({ project: name, root, file: '/angular.json', path }, project[key]);
  });
}

function projectFiles(folder: Folder): string[] {
  const inner = folder.subdirs.filter((name) => !/^(\..*|node_modules|dist|tmp)$/.test(name));
  const own = folder.subfiles.includes('project.json')
    ? [posix.join(folder.path, 'project.json')]
    : [];
  return [...own, ...inner.toSorted().flatMap((name) => projectFiles(folder.dir(name)))];
}

function listed(
  place: Pick<Found, 'project' | 'root' | 'file' | 'path'>,
  targets: Targets = {},
): Found[] {
  return Object.entries(targets).map(([name, written]) => {
    const target = (written ?? {}) as Found['target'];
    const builder = target.builder ?? target.executor ?? '';
    return {
      ...place,
      id: `${place.project}:${name}`,
      name,
      builder,
      target,
      path: [...place.path, name],
    };
  });
}

export function setBuilder(tree: Tree, { file, path, target }: Found, builder: string): void {
  edit(tree, file, [...path, target.executor ? 'executor' : 'builder'], builder);
}

/** The target's options and each of its configurations, with the path of each. */
export function layers({ target, path }: Found): [Record<string, unknown>, JSONPath][] {
  const configurations = Object.entries(target.configurations ?? {});
  return [
    [target.options ?? {}, [...path, 'options']],
    ...configurations.map(([name, options]): [Record<string, unknown>, JSONPath] => {
      return [options, [...path, 'configurations', name]];
    }),
  ];
}

/** A place where one target names another, as in `"buildTarget": "shop:build:development"`. */
export interface Reference {
  /** The id of the target that is named. */
  id: string;
  path: JSONPath;
  /** What to write there to name another target of the same project. */
  renamed(name: string): string;
}

/** What these builders take `buildTarget` to be if it is left out. */
const IMPLIED: Record<string, string> = { 'unit-test': '::development', 'extract-i18n': ':' };

export function references(found: Found): Reference[] {
  const written = layers(found).flatMap(([options, path]) =>
    ['buildTarget', 'browserTarget'].flatMap((key): [string, JSONPath][] => {
      return typeof options[key] === 'string' ? [[options[key], [...path, key]]] : [];
    }),
  );
  const implied = IMPLIED[found.builder.split(':')[1] ?? ''];
  if (implied && !found.target.options?.['buildTarget']) {
    written.push([implied, [...found.path, 'options', 'buildTarget']]);
  }
  return written.map(([text, path]) => {
    const [owner, name, ...configurations] = text.split(':');
    const project = owner || found.project;
    const renamed = (other: string): string => [project, other, ...configurations].join(':');
    return { id: `${project}:${name || 'build'}`, path, renamed };
  });
}
