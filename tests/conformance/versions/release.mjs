// Runs the probes through the ngc of each release and through ngcast, and writes RELEASE/result.json.
// usage: node release.mjs KIT NGCAST WORK_FOLDER RELEASE...
import { spawnSync } from 'node:child_process';
import { createHash } from 'node:crypto';
import fs from 'node:fs';
import path from 'node:path';
import { pathToFileURL } from 'node:url';
import { importFrom } from '../check/compare.mjs';
import { firstDifference } from '../differential/oracle.mjs';
import { PROJECTS, probes, writeProject } from './probes.mjs';
import { runtimeProblem } from './runtime.mjs';
import { thresholds } from './table.mjs';

const [kit, ngcast, work, ...releases] = process.argv.slice(2);
const { compareFile } = await import(pathToFileURL(path.join(kit, 'compare.mjs')));
process.env.NGCAST_TYPESCRIPT = path.join(kit, 'node_modules/typescript7');

/** TypeScript's own `lib.*.d.ts`, parsed once for all releases. */
const libraries = new Map();

const probeOf = (file) => path.parse(file).name;
const isError = (diagnostic) => diagnostic.includes(' error ');

/** For each probe, its `diagnostics` and, unless Angular refuses it, its `output`. */
async function official(folder, own) {
  const ng = await importFrom(folder, '@angular/compiler-cli');
  const { default: ts } = await importFrom(folder, 'typescript');
  // Only the small project is worth writing `.d.ts` files for.
  const declaration = path.basename(folder) === 'defaults';
  const { rootNames, options } = ng.readConfiguration(path.join(folder, 'tsconfig.json'), { declaration });
  const host = ng.createCompilerHost({ options });
  const parse = host.getSourceFile;
  host.getSourceFile = (file, ...rest) => {
    if (!/\/lib\.[\w.]+\.d\.ts$/.test(file)) return parse(file, ...rest);
    if (!libraries.has(file)) libraries.set(file, parse(file, ...rest));
    return libraries.get(file);
  };
  const program = new ng.NgtscProgram(rootNames, options, host);
  const found = new Map(own.map(({ name }) => [name, { diagnostics: [] }]));
  for (const { file, start, code, category } of [...program.getTsSemanticDiagnostics(), ...program.compiler.getDiagnostics()]) {
    const { line, character } = ts.getLineAndCharacterOfPosition(file, start);
    const name = code < 0 ? `NG${String(code).replace(/^-(99)+/, '')}` : `TS${code}`;
    const severity = ts.DiagnosticCategory[category].toLowerCase();
    found.get(probeOf(file.fileName)).diagnostics.push(`${line + 1}:${character + 1} ${severity} ${name}`);
  }
  const [typescript, { transformers }] = [program.getTsProgram(), program.compiler.prepareEmit()];
  for (const [name, result] of found) {
    // ngc writes `ɵɵinvalid` only beside an error, for a `@let` that is read too early.
    const isRefused = result.diagnostics.some(isError);
    if (isRefused && !result.diagnostics.some((it) => it.endsWith('NG8016'))) continue;
    const keep = (file, code) => (result[isRefused || file.endsWith('.d.ts') ? 'besides' : 'output'] = code);
    typescript.emit(typescript.getSourceFile(path.join(folder, `${name}.ts`)), keep, undefined, false, transformers);
  }
  return found;
}

/** The same from ngcast. It builds nothing while any file has an error, so those are removed first. */
function ours(folder, own) {
  const run = (...args) => spawnSync(ngcast, args, { cwd: folder, encoding: 'utf8', maxBuffer: 1 << 28 });
  const found = new Map(own.map(({ name }) => [name, { diagnostics: [] }]));
  const checked = run('check', '--format', 'json');
  if (!checked.stdout) throw new Error(`ngcast check failed in ${folder}: ${checked.stderr}`);
  for (const { file, line, column, severity, code } of JSON.parse(checked.stdout)) {
    found.get(probeOf(file)).diagnostics.push(`${line}:${column} ${severity} ${code}`);
    if (severity === 'error' && !code.startsWith('TS')) fs.rmSync(path.join(folder, `${probeOf(file)}.ts`), { force: true });
  }
  const built = run('build', '--no-types', '--raw-styles');
  if (built.status !== 0) throw new Error(`ngcast build failed in ${folder}: ${built.stderr}`);
  for (const [name, result] of found) {
    const file = path.join(folder, 'out', `${name}.js`);
    if (fs.existsSync(file)) result.output = fs.readFileSync(file, 'utf8');
  }
  return found;
}

function problemOf(expected, actual) {
  const [wanted, got] = [expected, actual].map(({ diagnostics }) => [...new Set(diagnostics)].sort());
  // After a syntax error the two recover differently, so there both only have to refuse.
  const isSyntax = [...wanted, ...got].some((it) => /NG500[12]/.test(it));
  if (isSyntax ? !wanted.some(isError) || !got.some(isError) : String(wanted) !== String(got)) {
    return `- ${wanted.join(', ')}\n+ ${got.join(', ')}`;
  }
  if (expected.output === undefined) return undefined;
  const failed = compareFile(expected.output, actual.output, { outside: false }).find((check) => check.problem);
  return failed && `${failed.name} ${failed.problem}\n${firstDifference(failed)}`;
}

function fingerprint({ diagnostics, output, besides }) {
  const text = [...diagnostics.toSorted(), output, besides].join('\n');
  return createHash('sha1').update(text).digest('hex');
}

/** The main project runs on every release, and the others beside their own thresholds. */
function isWanted(project, release) {
  const isOwn = (name) => probes.some((probe) => probe.name === name && probe.project === project);
  const isBeside = ({ name, before, after }) => isOwn(name) && [before, after].includes(release);
  return project === 'strict' || thresholds.some(isBeside);
}

for (const release of releases) {
  const results = {};
  for (const project of Object.keys(PROJECTS).filter((it) => isWanted(it, release))) {
    const folder = path.join(work, release, project);
    const own = writeProject(folder, project);
    const [expected, actual] = [await official(folder, own), ours(folder, own)];
    for (const { name } of own) {
      const [wanted, got] = [expected.get(name), actual.get(name)];
      const problem = problemOf(wanted, got) ?? (await runtimeProblem(folder, name, wanted, got));
      results[name] = { official: fingerprint(wanted), problem };
    }
  }
  fs.writeFileSync(path.join(work, release, 'result.json'), JSON.stringify(results));
}
