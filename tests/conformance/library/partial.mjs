// Compiles the cases in FOLDER as a library, with ngc and with ngcast, and compares each partial
// declaration and each declaration in the .d.ts files. It must lie below that Angular's node_modules.
//   node partial.mjs NGCAST FOLDER
import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';
import { performCompilation, readConfiguration, formatDiagnostics } from '@angular/compiler-cli';
import ts from 'typescript';
import { addDeclarations, compare, parse, shape } from './shapes.mjs';

const [ngcast, folder] = process.argv.slice(2).map((it) => path.resolve(it));
const tsconfig = path.join(folder, 'tsconfig.library.json');
const config = {
  extends: './tsconfig.json',
  compilerOptions: { declaration: true, stripInternal: true, rootDir: '.', outDir: 'out/ngc' },
  angularCompilerOptions: { compilationMode: 'partial' },
  // A library cannot have a component whose dependencies import it.
  exclude: ['out', 'module-import-cycle'],
};
fs.writeFileSync(tsconfig, JSON.stringify(config));
fs.rmSync(path.join(folder, 'out'), { recursive: true, force: true });

// The cases' types are checked elsewhere, which would take most of the time here.
const { rootNames, options } = readConfiguration(tsconfig);
const { diagnostics } = performCompilation({
  rootNames,
  options,
  gatherDiagnostics: (program) => program.getNgStructuralDiagnostics(),
});
assert.equal(diagnostics.length, 0, formatDiagnostics(diagnostics));
const flags = ['--no-types', '--raw-styles', '--out-dir', path.join(folder, 'out/ngcast')];
execFileSync(ngcast, ['build', '-p', tsconfig, ...flags], { stdio: 'inherit' });

function facts(root) {
  const found = new Map();
  for (const file of fs.globSync('**/*.js', { cwd: root }))
    addDeclarations(path.join(root, file), found, `${file} `);
  for (const file of fs.globSync('**/*.d.ts', { cwd: root })) {
    const statements = parse(path.join(root, file)).statements;
    const [imports, others] = [
      statements.filter(ts.isImportDeclaration),
      statements.filter((it) => !ts.isImportDeclaration(it)),
    ];
    found.set(
      `imports ${file}`,
      [...new Set(imports.map((it) => it.moduleSpecifier.text))].toSorted().join(),
    );
    others.forEach((statement, index) =>
      found.set(`type ${file} ${statement.name?.text ?? ''} ${index}`, shape(statement)),
    );
  }
  assert.ok(found.size > 10, `${root} holds next to nothing`);
  return found;
}

compare(facts(path.join(folder, 'out/ngc')), facts(path.join(folder, 'out/ngcast')));
