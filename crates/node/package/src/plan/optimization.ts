/** `optimization` and `sourceMap`, each of which is one switch or several. */

import type { BuildOptions } from './options.js';

export interface Optimization {
  /** Whether scripts are minified and leave out Angular's development mode. */
  scripts: boolean;
  styles: boolean;
  removeSpecialComments: boolean;
  inlineCritical: boolean;
  inlineFonts: boolean;
}

export type SourceMaps = Record<
  'scripts' | 'styles' | 'hidden' | 'vendor' | 'sourcesContent',
  boolean
>;

/** A part that an object leaves out is on. */
function part<Parts, Name extends keyof Parts>(
  option: boolean | Parts,
  name: Name,
): boolean | NonNullable<Parts[Name]> {
  return typeof option === 'boolean' ? option : (option[name] ?? true);
}

export function optimization(option: NonNullable<BuildOptions['optimization']>): Optimization {
  const styles = part(option, 'styles');
  return {
    scripts: part(option, 'scripts'),
    styles: part(styles, 'minify'),
    removeSpecialComments: part(styles, 'removeSpecialComments'),
    inlineCritical: part(styles, 'inlineCritical'),
    inlineFonts: part(part(option, 'fonts'), 'inline'),
  };
}

export function sourceMaps(option: BuildOptions['sourceMap'] = false): SourceMaps {
  const parts = typeof option === 'object' ? option : {};
  return {
    scripts: part(option, 'scripts'),
    styles: part(option, 'styles'),
    hidden: parts.hidden ?? false,
    vendor: parts.vendor ?? false,
    sourcesContent: parts.sourcesContent ?? true,
  };
}
