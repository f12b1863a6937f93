/** Patterns for specifiers, in which one `*` stands for any text. */

/** `parts` is a pattern split at its `*`. Without one, it matches only itself. */
export function matchesPattern([start = '', end]: string[], specifier: string): boolean {
  if (end === undefined) return specifier === start;
  return specifier.startsWith(start) && specifier.slice(start.length).endsWith(end);
}
