/**
 * Loads what a Sass sheet imports. Vite's own loader reads each file twice per sheet, and loses the folder of a
 * `url()` that is computed or that lies in an include path.
 */

import { existsSync } from 'node:fs';
import { posix } from 'node:path';
import { unescape } from 'node:querystring';
import { fileURLToPath, pathToFileURL } from 'node:url';
import type {
  CanonicalizeContext,
  FileImporter,
  Importer,
  ImporterResult,
  SassString,
  Value,
} from 'sass-embedded';
import { normalizePath, type ResolvedConfig } from 'vite';
import { readText } from '../../files.js';
import type { Plan } from '../../plan/plan.js';

/** Their hundreds of files have no `url()` to rebase, so Sass may read them without asking. */
const SELF_CONTAINED = /^@angular\/(material|cdk)$/;

const RESOLUTION = {
  extensions: ['.scss', '.sass', '.css'],
  mainFields: ['sass', 'style'],
  conditions: ['sass', 'style', 'development|production'],
  tryPrefix: '_',
  preferRelative: true,
  skipMainField: true,
};

const ABSOLUTE = /^(\/|[a-z]+:)/i;
/** A whole interpolation, or a `#` that starts none. Were both possible, a string with no end would backtrack for long. */
const HASH = String.raw`#(?:\{[^}]*\}|(?!\{))`;
const QUOTED = String.raw`"(?:${HASH}|\\.|[^#"\\\n])*"|'(?:${HASH}|\\.|[^#'\\\n])*'`;
const UNQUOTED = String.raw`(?:${HASH}|[^#\s"'()])+`;

/** The argument of a `url()`, the path of an import of plain CSS, or a comment or string to pass over. */
const REFERENCE = new RegExp(
  String.raw`(@import\s+)?(?<![\w-])url\(\s*(${QUOTED}|${UNQUOTED})\s*\)|@import\s+("[^"]+\.css"|'[^']+\.css')|${QUOTED}|//.*|/\*[^]*?\*/`,
  'g',
);

export class SassFiles {
  readonly #plan: Plan;
  readonly #found = new Map<string, Promise<string | undefined>>();
  #resolve: ((url: string, importer: string) => Promise<string | undefined>) | undefined;

  constructor(plan: Plan) {
    this.#plan = plan;
  }

  /** For Vite's `css.preprocessorOptions`. */
  get options(): object {
    const selfContained: FileImporter<'async'> = {
      findFileUrl: (url, context) =>
        SELF_CONTAINED.test(url) ? this.#canonicalize(url, context) : null,
    };
    const importer: Importer<'async'> = {
      canonicalize: (url, context) => this.#canonicalize(url, context),
      load,
    };
    const functions = { 'ngcast-rebased($folder, $url, $written)': rebasedValue };
    return { importer, importers: [selfContained, importer], functions };
  }

  /** Files are found as Vite finds them, aliases included. */
  configure(config: ResolvedConfig): void {
    // Unlike `createIdResolver`, this belongs to the Vite that runs, which under Vitest 3 is an older one.
    this.#resolve = config.createResolver(RESOLUTION);
  }

  /** The files that sheets have imported. */
  async files(): Promise<string[]> {
    return (await Promise.all(this.#found.values())).filter((path) => path !== undefined);
  }

  /** Call it when files have been made or deleted. */
  forget(): void {
    this.#found.clear();
  }

  async #canonicalize(
    url: string,
    { containingUrl, fromImport }: CanonicalizeContext,
  ): Promise<URL | null> {
    const importer =
      containingUrl?.protocol === 'file:'
        ? fileURLToPath(containingUrl)
        : this.#plan.path('angular.json');
    const key = `${url}\n${posix.dirname(normalizePath(importer))}`;
    if (!this.#found.has(key)) this.#found.set(key, this.#find(url, importer));
    const path = await this.#found.get(key);
    if (!path) return null;
    const importOnly = path.replace(/\.\w+$/, '.import$&');
    return pathToFileURL(fromImport && existsSync(importOnly) ? importOnly : path);
  }

  async #find(url: string, importer: string): Promise<string | undefined> {
    // Webpack's builders mark a package with a tilde.
    const name = url.startsWith('file:')
      ? fileURLToPath(url)
      : unescape(url).replace(/^(~|pkg:)/, '');
    const inLoadPaths = url.startsWith('file:')
      ? []
      : this.#plan.styleIncludePaths.map((folder) => posix.join(folder, name));
    for (const candidate of [name, ...inLoadPaths]) {
      const path = await this.#resolve?.(candidate, importer);
      if (path && /\.(s[ac]ss|css)$/.test(path)) return path;
    }
    return undefined;
  }
}

function load(url: URL): ImporterResult {
  const path = normalizePath(fileURLToPath(url));
  const syntax = path.endsWith('.sass') ? 'indented' : path.endsWith('.css') ? 'css' : 'scss';
  return {
    contents: withRebasedUrls(readText(path), posix.dirname(path)),
    syntax,
    sourceMapUrl: url,
  };
}

function withRebasedUrls(text: string, folder: string): string {
  if (!text.includes('url(') && !text.includes('.css')) return text;
  return text.replace(
    REFERENCE,
    (whole, isImport?: string, argument?: string, imported?: string) => {
      const written = argument ?? imported ?? '';
      const isQuoted = /^["']/.test(written);
      const url = isQuoted ? written.slice(1, -1) : written;
      const isVariable = !isQuoted && /^([\w-]+\.)?\$[\w-]+$/.test(url);
      if (argument && !isImport && (isVariable || url.includes('#{')) && !ABSOLUTE.test(url)) {
        // As an interpolation it is evaluated in a custom property too.
        return `#{ngcast-rebased(${JSON.stringify(folder)}, ${isQuoted || isVariable ? written : `"${url}"`}, ${whole})}`;
      }
      const path = rebased(folder, url);
      if (!path) return whole;
      const address = argument && !isImport ? path : fileURLToPath(path);
      return whole.replace(written, () => JSON.stringify(address));
    },
  );
}

/** The `file:` address, with the query and the fragment, if the address leads from the folder to a file. */
function rebased(folder: string, url: string): string | undefined {
  const [relative = ''] = url.split(/[?#]/);
  const path = posix.join(folder, unescape(relative));
  return relative && !ABSOLUTE.test(url) && existsSync(path)
    ? pathToFileURL(path).href + url.slice(relative.length)
    : undefined;
}

/** Runs once Sass knows the address. The application may have its own copy of Sass, so the class comes from a value. */
function rebasedValue([folder, url, written]: [SassString, SassString | Value, Value]): Value {
  const path = 'text' in url && rebased(folder.text, url.text);
  return path
    ? new (folder.constructor as typeof SassString)(`url(${JSON.stringify(path)})`, {
        quotes: false,
      })
    : written;
}
