// Usage: node faults.mjs NGCAST FOLDER
// Builds each line of faults.txt with ngcast and with Angular's compiler, and compares codes and positions.
// FOLDER is made afresh, and must lie below the conformance kit's node_modules.
import { spawnSync } from 'node:child_process';
import fs from 'node:fs';
import { createRequire } from 'node:module';
import path from 'node:path';

const [ngcast, folder] = process.argv.slice(2).map((argument) => path.resolve(argument));
const require = createRequire(path.join(folder, 'tsconfig.json'));
const { NgtscProgram, createCompilerHost, readConfiguration } = require('@angular/compiler-cli');

const CORE = `Component ContentChild Directive HostBinding HostListener Inject Injectable Input ModuleWithProviders NgModule
  Output Pipe Service ViewChild ViewEncapsulation contentChild forwardRef input model output viewChild`.split(/\s+/);
const lines = fs.readFileSync(new URL('faults.txt', import.meta.url), 'utf8').split('\n').filter((line) => /^[^#]/.test(line));

fs.rmSync(folder, { recursive: true, force: true });
fs.mkdirSync(folder, { recursive: true });
const tsconfig = {
  compilerOptions: { module: 'preserve', experimentalDecorators: true, types: [], strict: false },
  angularCompilerOptions: { strictInjectionParameters: true, strictTemplates: false },
};
fs.writeFileSync(path.join(folder, 'tsconfig.json'), JSON.stringify(tsconfig));
lines.forEach((line, index) => fs.writeFileSync(path.join(folder, `${index}.ts`), `import { ${CORE} } from '@angular/core';\n${line}`));

const { rootNames, options } = readConfiguration(folder);
const { compiler } = new NgtscProgram(rootNames, options, createCompilerHost({ options }));
const expected = compiler.getDiagnostics().filter(({ code }) => code < 0).map(({ file, start, code }) => ({
  file: path.basename(file.fileName),
  column: file.getLineAndCharacterOfPosition(start).character + 1,
  code: `NG${String(code).slice(3)}`,
}));
const { stdout } = spawnSync(ngcast, ['check', '--no-types', '--format', 'json'], { cwd: folder, encoding: 'utf8' });
const actual = JSON.parse(stdout);

const describe = (all, index) =>
  [...new Set(all.filter(({ file }) => file === `${index}.ts`).map(({ code, column }) => `${code}@${column}`))].toSorted().join(' ');
const failures = lines
  .map((line, index) => ({ line, wanted: describe(expected, index), found: describe(actual, index) }))
  .filter(({ wanted, found }) => wanted !== found || !wanted);
for (const { line, wanted, found } of failures) console.log(`FAIL ${line}\n  Angular: ${wanted}\n  ngcast:  ${found}`);
console.log(`${lines.length - failures.length} passed, ${failures.length} failed`);
process.exitCode = failures.length ? 1 : 0;
