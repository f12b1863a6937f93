/** How PostCSS reads a sheet when only ngcast's own plugin will look at it. */

import { parse, root, type Parser, type Root } from 'postcss';
import safeParse from 'postcss-safe-parser';

/** What Vite or ngcast must find in a sheet. */
const REFERENCE = /@import|url\(|image-set\(/i;

/**
 * Angular passes over a fault such as a missing brace, as browsers do, where PostCSS would stop.
 * A sheet with nothing to find is not parsed at all, unless its positions are needed for a map.
 */
export function lenientParser(needsPositions: boolean): Parser {
  return (css, given) => {
    // A link to a map, as in bootstrap.min.css, would have PostCSS read that and lead on through it.
    const options = { ...given, map: false };
    const text = css.toString();
    // An imported sheet comes here too, with no query, and its rules are moved into its importer.
    const needsRules = REFERENCE.test(text) || !options?.from?.includes('?inline&ngcast');
    const asWritten = (): Root => root({ raws: { after: text } });
    if (!needsRules && !needsPositions) return asWritten();
    try {
      return parse(text, options);
    } catch {
      return needsRules ? safeParse(text, options) : asWritten();
    }
  };
}
