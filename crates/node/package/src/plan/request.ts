/** What either door hands over to be planned: a project, and the options of its targets. */

import type { I18nOptions } from './locale.js';
import type { BuildOptions } from './options.js';
import type { ServeOptions } from './serve.js';
import type { TestOptions } from './test.js';

export type Task = 'serve' | 'build' | 'test';

/** What angular.json or project.json says of a project, apart from its targets. */
export interface ProjectFacts {
  projectType?: string;
  root?: string;
  sourceRoot?: string;
  i18n?: I18nOptions;
}

/** The options are as written, with their configurations applied and no default filled in. */
export interface Request {
  task: Task;
  /** The workspace's folder. */
  root: string;
  name: string;
  project: ProjectFacts;
  /** The files that the options were read from, if an edit of them should start the task anew. */
  definitions: string[];
  /** The builder that the build target names, such as `@angular/build:application`. */
  builder: string;
  build: BuildOptions;
  serve?: ServeOptions;
  test?: TestOptions;
  typeCheck?: boolean;
  /** Folders that take the place of those of `outputPath`. */
  folders?: { browser?: string; server?: string };
}
