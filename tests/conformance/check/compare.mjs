// What the other scripts share: a working copy of a project, and its diagnostics from ngc and from ngcast.
import { spawnSync } from 'node:child_process';
import fs from 'node:fs';
import { createRequire } from 'node:module';
import os from 'node:os';
import path from 'node:path';
import { pathToFileURL } from 'node:url';

const copies = [];
process.on('exit', () => copies.forEach((root) => (process.env.KEEP ? console.log(`kept ${root}`) : fs.rmSync(root, { recursive: true }))));

/** Copies a project to a temporary folder and links `nodeModules` into it. The copy is removed at exit unless KEEP is set. */
export function workingCopy(source, nodeModules) {
  const root = fs.realpathSync(fs.mkdtempSync(path.join(os.tmpdir(), 'ngcast-check-')));
  const isSource = (file) => path.basename(file) !== 'node_modules' && !path.basename(file).startsWith('.');
  fs.cpSync(source, root, { recursive: true, filter: isSource });
  fs.symlinkSync(path.resolve(nodeModules), path.join(root, 'node_modules'));
  copies.push(root);
  return root;
}

/** Imports a package as the project in `root` would. */
export const importFrom = (root, name) => import(pathToFileURL(createRequire(path.join(root, 'index.js')).resolve(name)));

const key = ({ file, line, column, severity, code }) => `${file}:${line}:${column} ${severity} ${code}`;

/** What `--format json` prints, from place and code to message. */
export const byPlace = (diagnostics) => new Map(diagnostics.map((found) => [key(found), found.message]));

/** The diagnostics of the project's own ngc, from place and code to message. Errors in TypeScript hide no others. */
export async function official(tsconfig) {
  const root = path.dirname(tsconfig);
  const [ng, { default: ts }] = await Promise.all([importFrom(root, '@angular/compiler-cli'), importFrom(root, 'typescript')]);
  const { rootNames, options } = ng.readConfiguration(tsconfig, { noEmit: true, rootDir: root });
  const gatherDiagnostics = (program) => [...program.getTsSemanticDiagnostics(), ...program.getNgSemanticDiagnostics()];
  const { diagnostics } = ng.performCompilation({ rootNames, options, gatherDiagnostics, emitFlags: 0 });
  return new Map(diagnostics.map(({ file, start, code, category, messageText }) => {
    const message = ts.flattenDiagnosticMessageText(messageText, '\n');
    if (!file) throw new Error(`ngc failed: ${message}`);
    const { line, character } = ts.getLineAndCharacterOfPosition(file, start);
    return [key({
      file: path.relative(root, file.fileName),
      line: line + 1,
      column: character + 1,
      severity: ts.DiagnosticCategory[category].toLowerCase(),
      // Angular's codes are negative and start with 99. NG8005 has that twice, or before Angular 22 nothing else.
      code: code < 0 ? `NG${String(code).replace(/^-(99)+/, '') || 8005}` : `TS${code}`,
    }), message];
  }));
}

/** The same from `ngcast check`. */
export function ours(ngcast, tsconfig) {
  const options = { cwd: path.dirname(tsconfig), encoding: 'utf8', maxBuffer: 1 << 30 };
  const { status, stdout, stderr } = spawnSync(path.resolve(ngcast), ['check', '-p', tsconfig, '--format', 'json'], options);
  if (status !== 0 && status !== 1) throw new Error(`ngcast ended with ${status}: ${stderr}`);
  return byPlace(JSON.parse(stdout));
}

/** Prints each diagnostic that only one side has, and a summary. Any such diagnostic fails the run. */
export function compare(title, root, expected, actual) {
  let failed = 0;
  for (const [side, mine, other] of [['ngc', expected, actual], ['ngcast', actual, expected]]) {
    for (const [place, message] of mine) {
      if (other.has(place)) continue;
      const [, file, line, column] = /^(.*):(\d+):(\d+) /.exec(place);
      const text = fs.readFileSync(path.join(root, file), 'utf8').split('\n')[line - 1];
      const excerpt = `${text.slice(Math.max(0, column - 51), column - 1).trimStart()}⟨⟩${text.slice(column - 1).slice(0, 50)}`;
      console.log(`only ${side}: ${place} ${message.split('\n')[0].slice(0, 160)}\n    ${excerpt}`);
      failed++;
    }
  }
  const codes = new Set([...expected.keys()].map((place) => place.split(' ').pop()));
  console.log(`${title}: ngc has ${expected.size} diagnostics of ${codes.size} codes; ${failed} differ`);
  if (failed || !expected.size) process.exitCode = 1;
}
