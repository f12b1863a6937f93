/** The options as users write them: the plugin's, and those of Angular's builders. */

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
  | string
  | { glob: string; input: string; output?: string; ignore?: string[]; followSymlinks?: boolean };

export type GlobalEntry = string | { input: string; bundleName?: string; inject?: boolean };

export type Budget = {
  type: 'all' | 'allScript' | 'any' | 'anyScript' | 'anyComponentStyle' | 'bundle' | 'initial';
  name?: string;
} & Partial<
  Record<
    'baseline' | 'warning' | 'error' | `${'maximum' | 'minimum'}${'Warning' | 'Error'}`,
    string
  >
>;

/** An option that is on or off as a whole, or part by part. */
type Switches<Parts> = boolean | Partial<Parts>;

/** As in angular.json. Paths are from the workspace. */
export interface BuildOptions {
  browser?: string;
  /** What the older builders call `browser`. */
  main?: string;
  server?: string | false;
  ssr?: boolean | { entry?: string; platform?: string; experimentalPlatform?: string };
  index?: string | false | { input: string; output?: string; preloadInitial?: boolean };
  tsConfig?: string;
  webWorkerTsConfig?: string;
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
  optimization?: Switches<{
    scripts: boolean;
    styles: Switches<Record<'minify' | 'inlineCritical' | 'removeSpecialComments', boolean>>;
    fonts: Switches<{ inline: boolean }>;
  }>;
  sourceMap?: Switches<
    Record<'scripts' | 'styles' | 'hidden' | 'vendor' | 'sourcesContent', boolean>
  >;
  aot?: boolean;
  namedChunks?: boolean;
  statsJson?: boolean;
  allowedCommonJsDependencies?: string[];
  verbose?: boolean;
  progress?: boolean;
  clearScreen?: boolean;
  budgets?: Budget[];
  extractLicenses?: boolean;
  watch?: boolean;
  poll?: number;
  localize?: boolean | string[];
  i18nMissingTranslation?: 'warning' | 'error' | 'ignore';
  i18nDuplicateTranslation?: 'warning' | 'error' | 'ignore';
  security?: { autoCsp?: Switches<{ unsafeEval: boolean }>; allowedHosts?: string[] };
  outputMode?: 'static' | 'server';
  prerender?: Switches<{
    routesFile: string;
    discoverRoutes: boolean;
    format: 'directory' | 'file';
  }>;
  appShell?: boolean;
  serviceWorker?: string | boolean;
  /** Where the older builders have the path of `serviceWorker`. */
  ngswConfigPath?: string;
  subresourceIntegrity?: boolean;
  loader?: Record<string, string>;
  /** Those that do no harm, and those of other builders, which are refused unless they are `undefined`. */
  [other: string]: unknown;
}
