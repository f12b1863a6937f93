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

export type Budget = {
  type: 'all' | 'allScript' | 'any' | 'anyScript' | 'anyComponentStyle' | 'bundle' | 'initial';
  name?: string;
} & Partial<Record<'baseline' | 'warning' | 'error' | `${'maximum' | 'minimum'}${'Warning' | 'Error'}`, string>>;

/** As in angular.json. Paths are from the workspace. */
export interface BuildOptions {
  browser?: string;
  /** What the older builders call `browser`. */
  main?: string;
  server?: string;
  ssr?: boolean | { entry?: string; platform?: string; experimentalPlatform?: string };
  index?: string | false | { input: string; output?: string; preloadInitial?: boolean };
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
  /** What the older builders call `outputPath.media`. */
  resourcesOutputPath?: string;
  deleteOutputPath?: boolean;
  crossOrigin?: 'none' | 'anonymous' | 'use-credentials';
  outputHashing?: 'none' | 'all' | 'media' | 'bundles';
  optimization?: boolean | { scripts?: boolean; styles?: boolean | { minify?: boolean } };
  sourceMap?: boolean | { scripts?: boolean; hidden?: boolean; vendor?: boolean; sourcesContent?: boolean };
  budgets?: Budget[];
  extractLicenses?: boolean;
  watch?: boolean;
  poll?: number;
  localize?: boolean | string[];
  security?: { autoCsp?: unknown; allowedHosts?: string[] };
  outputMode?: 'static' | 'server';
  prerender?: unknown;
  appShell?: unknown;
  serviceWorker?: unknown;
  subresourceIntegrity?: boolean;
  loader?: Record<string, string>;
  /** Those that do no harm, and those of other builders, which are refused unless they are `undefined`. */
  [other: string]: unknown;
}

export interface ServeOptions {
  buildTarget?: string;
  proxyConfig?: string;
  host?: string;
  port?: number;
  allowedHosts?: string[] | true;
  disableHostCheck?: boolean;
  ssl?: boolean;
  sslKey?: string;
  sslCert?: string;
  servePath?: string;
  open?: boolean;
  define?: Record<string, string>;
  hmr?: boolean;
  liveReload?: boolean;
  watch?: boolean;
  poll?: number;
  prebundle?: boolean | { exclude: string[] };
  headers?: Record<string, string>;
}

/** What Vite was started for. */
export type Task = 'serve' | 'build' | 'test';

/** The options of the `test` target that the plugin reads. */
export interface TestOptions {
  buildTarget?: string;
  tsConfig?: string;
  include?: string[];
  exclude?: string[];
  setupFiles?: string[];
  providersFile?: string;
}
