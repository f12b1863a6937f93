/** PostCSS for Vite, whose own search knows only one of the places where Angular looks. */

import type { CSSOptions, UserConfig } from 'vite';
import { postcssPlugins } from '../../styles/postcss-plugins.js';
import type { Session } from '../session.js';
import { lenientParser } from './parser.js';
import { referencesPlugin, urlsPlugin } from './references.js';

/** Vite joins this with the user's own object. In place of a path it must hold what that leads to. */
export async function postcssConfig(
  session: Session,
  user: UserConfig,
): Promise<CSSOptions['postcss']> {
  const own = user.css?.postcss;
  if (!own) {
    const plugins = postcssPlugins(session.plan);
    const isAlone = plugins.length === 0 && !user.css?.modules;
    const parser = isAlone ? lenientParser(session.plan.sourceMaps.styles) : undefined;
    return { parser, plugins: [...plugins, referencesPlugin(session, plugins)] };
  }
  if (typeof own !== 'string') return { plugins: [urlsPlugin(session)] };
  const { default: load } = await import('postcss-load-config');
  const { options, plugins } = await load({}, session.plan.path(own));
  return { ...options, plugins: [...plugins, urlsPlugin(session)] };
}
