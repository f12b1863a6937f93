/** The plugin's options, and the options of Angular's application builder that it reads. */

export interface PluginOptions {
  /** The project in angular.json. By default its only application. */
  project?: string;
  /** Build configurations, separated by commas. By default the one named like Vite's mode, or else Angular's own choice. */
  configuration?: string;
  /** Build options that take the place of those in angular.json. With `tsConfig` here, that file is not needed. */
  build?: BuildOptions;
  /** Whether TypeScript checks the code and the templates. True by default. */
  typeCheck?: boolean;
}

export type AssetPattern =
  string | { glob: string; input: string; output?: string; ignore?: string[]; followSymlinks?: boolean };

export type GlobalEntry = string | { input: string; bundleName?: string; inject?: boolean };

/** As in angular.json. Paths are from the workspace. */
export interface BuildOptions {
  browser?: string;
  /** What the older builders call `browser`. */
  main?: string;
  server?: string;
  ssr?: boolean | { entry?: string };
  index?: string | false | { input: string; output?: string };
  tsConfig?: string;
  polyfills?: string | string[];
  styles?: GlobalEntry[];
  scripts?: GlobalEntry[];
  assets?: AssetPattern[];
  fileReplacements?: { replace: string; with: string }[];
  inlineStyleLanguage?: string;
  stylePreprocessorOptions?: { includePaths?: string[]; sass?: Record<string, string[]> };
  define?: Record<string, string>;
  conditions?: string[];
  externalDependencies?: string[];
  preserveSymlinks?: boolean;
  baseHref?: string;
  deployUrl?: string;
  outputPath?: string | { base: string; browser?: string; server?: string; media?: string };
  outputHashing?: 'none' | 'all' | 'media' | 'bundles';
  optimization?: boolean | { scripts?: boolean; styles?: boolean | { minify?: boolean } };
  sourceMap?: boolean | { scripts?: boolean; hidden?: boolean };
  localize?: boolean | string[];
  security?: { autoCsp?: unknown; allowedHosts?: string[] };
  outputMode?: 'static' | 'server';
  prerender?: unknown;
  appShell?: unknown;
  serviceWorker?: unknown;
  subresourceIntegrity?: boolean;
  loader?: unknown;
}

export interface ServeOptions {
  buildTarget?: string;
  proxyConfig?: string;
  port?: number;
  headers?: Record<string, string>;
}

/** What Vite was started for. */
export type Task = 'serve' | 'build' | 'test';

/** The options of the `test` target that the plugin reads. */
export interface TestOptions {
  tsConfig?: string;
  include?: string[];
  exclude?: string[];
  setupFiles?: string[];
  providersFile?: string;
}
