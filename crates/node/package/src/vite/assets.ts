/** The files that are served and copied as they are: `assets`, and the bundles of `scripts`. */

import { existsSync, readFileSync, statSync } from 'node:fs';
import type { ServerResponse } from 'node:http';
import { posix } from 'node:path';
import { unescape } from 'node:querystring';
import picomatch from 'picomatch';
import sirv from 'sirv';
import { escapePath, globSync } from 'tinyglobby';
import type { Connect, Plugin, ViteDevServer } from 'vite';
import { globalEntries } from './entries.js';
import { isWithin } from './files.js';
import { scriptBundles } from './scripts.js';
import type { Session } from './session.js';
import type { Workspace } from './workspace.js';

interface Pattern {
  glob: string;
  input: string;
  /** From the root of the site, with no slash at either end. */
  output: string;
  ignore: string[];
  followSymlinks?: boolean;
}

function patterns(workspace: Workspace): Pattern[] {
  return (workspace.build.assets ?? []).map((asset) => {
    const pattern = typeof asset === 'string' ? patternOfPath(workspace, workspace.path(asset)) : asset;
    const output = posix.join('.', pattern.output ?? '', '.').replace(/^\.$/, '');
    if (isWithin('..', output))
      throw new Error(`the asset ${pattern.input} would be written outside the output folder`);
    const ignore = [...(pattern.ignore ?? []), '**/.gitkeep', '**/.DS_Store', '**/Thumbs.db'];
    return { ...pattern, input: workspace.path(pattern.input), output, ignore };
  });
}

/** A path keeps its place below the source root, or else below the project or the workspace. */
function patternOfPath(workspace: Workspace, path: string): Partial<Pattern> & { glob: string; input: string } {
  const isFile = statSync(path, { throwIfNoEntry: false })?.isFile();
  const input = isFile ? posix.dirname(path) : path;
  const glob = isFile ? escapePath(posix.basename(path)) : '**/*';
  const root = [workspace.sourceRoot, workspace.projectRoot].find((folder) => isWithin(folder, input));
  return { glob, input, output: posix.relative(root ?? workspace.root, input) };
}

/** Whether the pattern takes the file that `inner` names from its input folder. */
function takes({ glob, ignore }: Pattern, inner: string): boolean {
  return !inner.split(/[\\/]/).includes('..') && picomatch.isMatch(inner, glob, { dot: true, ignore });
}

/** The source of the asset that is served under `name`. A later pattern wins. */
function findAsset(all: Pattern[], name: string): string | undefined {
  const sources = all.flatMap((pattern) => {
    const inner = posix.relative(`/${pattern.output}`, `/${name}`);
    return takes(pattern, inner) ? [posix.join(pattern.input, inner)] : [];
  });
  return sources.findLast((source) => existsSync(source) && statSync(source).isFile());
}

function assetsMiddleware({ config }: ViteDevServer, workspace: Workspace): Connect.NextHandleFunction {
  const all = patterns(workspace);
  const scripts = new Set(globalEntries(workspace, 'scripts').map(({ bundle }) => `${bundle}.js`));
  const sheets = globalEntries(workspace, 'styles').filter(({ inject }) => !inject);
  const setHeaders = (response: ServerResponse): ServerResponse =>
    Object.entries(config.server.headers ?? {}).reduce((it, [name, value = '']) => it.setHeader(name, value), response);
  return (request, response, next) => {
    const [path = '', query = ''] = (request.url ?? '').split('?');
    if (!path.startsWith(config.base) || /(^|&)import(&|$)/.test(query)) return next();
    const name = unescape(path.slice(config.base.length));
    if (scripts.has(name)) {
      setHeaders(response).setHeader('Content-Type', 'text/javascript; charset=utf-8');
      return response.end(scriptBundles(workspace).find((bundle) => bundle.fileName === name)?.code);
    }
    const sheet = sheets.find(({ bundle }) => name === `${bundle}.css`);
    if (sheet) request.url = encodeURI(posix.join(config.base, '@fs', `${sheet.path}?direct`));
    const source = sheet || name === '' ? undefined : findAsset(all, name);
    if (!source) return next();
    request.url = `/${encodeURI(posix.basename(source))}`;
    return sirv(posix.dirname(source), { dev: true, etag: true, dotfiles: true, setHeaders })(request, response, next);
  };
}

export function assetsPlugin(session: () => Session): Plugin {
  return {
    name: 'ngcast:assets',
    applyToEnvironment: ({ config }) => config.consumer === 'client' && session().workspace.task !== 'test',
    configureServer(server) {
      const { workspace } = session();
      if (workspace.task === 'serve') server.middlewares.use(assetsMiddleware(server, workspace));
    },
    hotUpdate({ file }) {
      const { workspace } = session();
      const isAsset = patterns(workspace).some((pattern) => takes(pattern, posix.relative(pattern.input, file)));
      if (isAsset || globalEntries(workspace, 'scripts').some(({ path }) => path === file)) {
        this.environment.hot.send({ type: 'full-reload' });
      }
    },
    generateBundle() {
      const { workspace } = session();
      const sources = patterns(workspace).flatMap(({ glob, input, output, ignore, followSymlinks = false }) =>
        globSync(glob, { cwd: input, dot: true, ignore, followSymbolicLinks: followSymlinks, expandDirectories: false })
          .toSorted()
          .map((file) => [posix.join(output, file), posix.join(input, file)] as const),
      );
      for (const [fileName, source] of new Map(sources)) {
        this.emitFile({ type: 'asset', fileName, source: readFileSync(source) });
      }
      for (const { fileName, code } of scriptBundles(workspace)) {
        this.emitFile({ type: 'asset', fileName, source: code });
      }
    },
  };
}
