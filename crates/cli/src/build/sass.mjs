// Compiles stylesheets with the Sass of the working directory: one line of JSON in, one out. sass.rs is the other side.
import { readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import path from 'node:path';
import { createInterface } from 'node:readline';
import { fileURLToPath, pathToFileURL } from 'node:url';
import { Worker } from 'node:worker_threads';

/** @typedef {{path: string, text: string, indented: boolean, includePaths: string[]}} Request */

const require = createRequire(path.resolve('package.json'));
const { findSheet } = await import(`data:text/javascript,${encodeURIComponent(process.env.NGCAST_SHEET_FINDER)}`);

/**
 * The project's own package of this name, or else the one that came with Angular's builder.
 * @param {string} name
 * @returns {typeof import('sass') | undefined}
 */
function findSass(name) {
  for (const owner of [undefined, '@angular/build', '@angular-devkit/build-angular']) {
    try {
      return (owner ? createRequire(require.resolve(`${owner}/package.json`)) : require)(name);
    } catch (error) {
      if (error.code !== 'MODULE_NOT_FOUND') throw error;
    }
  }
  return undefined;
}

/**
 * @param {typeof import('sass')} sass
 * @param {import('sass').Compiler} compiler
 * @param {Request} request
 * @returns {object}
 */
function compile(sass, compiler, { path: file, text, indented, includePaths }) {
  const url = pathToFileURL(file);
  const findFileUrl = (wanted, { containingUrl }) => {
    const folder = path.dirname(containingUrl ? fileURLToPath(containingUrl) : file);
    const found = findSheet(wanted, folder, includePaths);
    // Without the extension, Sass takes `_theme.import.scss` for an `@import` if there is one.
    return found ? pathToFileURL(found.replace(/\.s[ac]ss$/, '')) : null;
  };
  try {
    const { css, loadedUrls } = compiler.compileString(text, {
      url,
      syntax: indented ? 'indented' : 'scss',
      importers: [{ findFileUrl }],
      charset: false,
      logger: { warn: (message, { deprecation }) => deprecation || console.error(`warning: ${file}: ${message}`) },
    });
    return { compiled: { css, loaded: loadedUrls.map((loaded) => fileURLToPath(loaded)) } };
  } catch (error) {
    if (!(error instanceof sass.Exception)) throw error;
    const { span, sassMessage: message } = error;
    const isOwn = !span.url || span.url.href === url.href;
    const source = isOwn ? text : readFileSync(span.url, 'utf8');
    const [start, end] = [span.start, span.end].map(({ offset }) => Buffer.byteLength(source.slice(0, offset)));
    return { failed: { message, path: isOwn ? file : fileURLToPath(span.url), text: source, start, end } };
  }
}

// A stylesheet that loops for ever would keep this process from seeing its input close.
const whenOrphaned = `setInterval(() => process.ppid === ${process.ppid} || process.kill(process.pid, 'SIGKILL'), 200)`;
new Worker(whenOrphaned, { eval: true, execArgv: [] }).unref();

// The native one is several times faster.
const sass = findSass('sass-embedded') ?? findSass('sass');
const compiler = sass?.initCompiler();
for await (const line of createInterface({ input: process.stdin })) {
  console.log(JSON.stringify(sass ? compile(sass, compiler, JSON.parse(line)) : 'missing'));
}
compiler?.dispose();
