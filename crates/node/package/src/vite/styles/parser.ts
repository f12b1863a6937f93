/** How PostCSS reads a sheet when only ngcast's own plugin will look at it. */

import { Input, parse, root, type Parser, type Root } from 'postcss';
import safeParse from 'postcss-safe-parser';
import { IMPORT } from './imports.js';
import { namesFiles } from './urls.js';

/**
 * Angular passes over a fault such as a missing brace, as browsers do, where PostCSS would stop.
 * A sheet is parsed only for its `url()`s, or if its positions are needed for a map.
 */
export function lenientParser(needsPositions: boolean): Parser {
  return (css, given) => {
    // A link to a map, as in bootstrap.min.css, would have PostCSS read that and lead on through it.
    const options = { ...given, map: false };
    const text = css.toString();
    // What joins a sheet with its imports also finds its `url()`s.
    const needsRules = namesFiles(text) && !IMPORT.test(text);
    const asWritten = (): Root =>
      root({ raws: { after: text }, source: { input: new Input(text, options) } });
    if (!needsRules && !needsPositions) return asWritten();
    try {
      return parse(text, options);
    } catch {
      return needsRules ? safeParse(text, options) : asWritten();
    }
  };
}
