/** The compiler leaves the JSX of a `.tsx` source as it is, and this lowers it as the tsconfig says. */

import { transformWithOxc, type Plugin } from 'vite';
import { readText, withoutQuery } from '../../files.js';
import type { Session } from '../session.js';
import { SOURCE } from './sources.js';

export const TSX_FILE = /\.tsx(\?|$)/;

export function jsxPlugin(session: () => Session): Plugin {
  return {
    name: 'ngcast:jsx',
    enforce: 'pre',
    transform: {
      filter: { id: { include: TSX_FILE, exclude: SOURCE.exclude } },
      handler: (code, id) => withoutJsx(session(), code, withoutQuery(id)),
    },
  };
}

/** `code` is what was compiled from `file`. */
export function withoutJsx(
  { project }: Session,
  code: string,
  file: string,
): ReturnType<typeof transformWithOxc> {
  const option = (name: string): string | undefined => project.textOption(name) ?? undefined;
  // Such a comment may have gone with the import below it.
  const [header = ''] = /^(\s|\/\*[^]*?\*\/|\/\/.*)*/.exec(readText(file)) ?? [];
  const pragma = (name: string): string | undefined =>
    new RegExp(`@${name}\\s+([^\\s*]+)`).exec(header)?.[1];
  const mode = option('jsx')?.toLowerCase() ?? '';
  const importSource = pragma('jsxImportSource') ?? option('jsxImportSource');
  const namespace = option('reactNamespace') ?? 'React';
  const isAutomatic = mode.startsWith('react-jsx') || importSource !== undefined;
  const jsx =
    (pragma('jsxRuntime') ?? (isAutomatic ? 'automatic' : 'classic')) === 'automatic'
      ? ({ runtime: 'automatic', importSource } as const)
      : ({
          runtime: 'classic',
          pragma: pragma('jsx') ?? option('jsxFactory') ?? `${namespace}.createElement`,
          pragmaFrag: pragma('jsxFrag') ?? option('jsxFragmentFactory') ?? `${namespace}.Fragment`,
        } as const);
  const development = mode === 'react-jsxdev';
  return transformWithOxc(code, file, { lang: 'jsx', jsx: { ...jsx, development } });
}
