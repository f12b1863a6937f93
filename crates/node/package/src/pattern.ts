/** Patterns for specifiers, in which one `*` stands for any text. */

/** `parts` is a pattern split at its `*`. Without one, it matches only itself. */
function matchesPattern([start = '', end]: string[], specifier: string): boolean {
  if (end === undefined) return specifier === start;
  return specifier.startsWith(start) && specifier.slice(start.length).endsWith(end);
}

/** A package stands for every path in it too, and `*` for any text. */
export function isExternal(patterns: string[], specifier: string): boolean {
  return patterns.some((pattern) => {
    const parts = pattern.replace(/^([^./].*)\/\*$/, '$1').split('*');
    return (
      matchesPattern(parts, specifier) ||
      (parts.length === 1 && specifier.startsWith(`${parts[0]}/`))
    );
  });
}
