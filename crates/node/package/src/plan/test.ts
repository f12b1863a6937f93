/** The options of the `test` target. */

export interface TestOptions {
  buildTarget?: string;
  tsConfig?: string;
  include?: string[];
  exclude?: string[];
  setupFiles?: string[];
  providersFile?: string;
}
