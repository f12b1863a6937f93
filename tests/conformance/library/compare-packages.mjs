// Compares two builds of one Angular library: node compare-packages.mjs FIRST SECOND. Both must lie below a node_modules with their peers.
import fs from 'node:fs';
import path from 'node:path';
import ts from 'typescript';
import { addDeclarations, compare, shape } from './shapes.mjs';

function facts(root) {
  const found = new Map();
  const { exports, module, typings, main, types, ...manifest } = JSON.parse(
    fs.readFileSync(path.join(root, 'package.json'), 'utf8'),
  );
  for (const [key, value] of Object.entries(manifest))
    found.set(`manifest ${key}`, JSON.stringify(value));
  for (const file of fs.globSync('**/*', {
    cwd: root,
    exclude: ['fesm2022/**', 'types/**', '**/package.json'],
  })) {
    if (fs.statSync(path.join(root, file)).isFile())
      found.set(`asset ${file}`, fs.readFileSync(path.join(root, file), 'latin1'));
  }
  for (const [key, value] of Object.entries(exports))
    found.set(`subpath ${key}`, Object.keys(value).sort().join());
  const entries = Object.entries(exports).filter(([, value]) => value.types);
  const paths = Object.fromEntries(
    entries.map(([key, value]) => [
      path.posix.join(manifest.name, key),
      [path.resolve(root, value.types)],
    ]),
  );
  const files = entries.flatMap(([, value]) =>
    [value.types, value.default].map((file) => path.resolve(root, file)),
  );
  const program = ts.createProgram(files, {
    paths,
    types: [],
    allowJs: true,
    noEmit: true,
    module: ts.ModuleKind.Preserve,
  });
  const checker = program.getTypeChecker();
  const exported = (file) => {
    const symbol = checker.getSymbolAtLocation(program.getSourceFile(path.resolve(root, file)));
    return symbol ? checker.getExportsOfModule(symbol) : [];
  };
  for (const [key, value] of entries) {
    found.set(
      `exports ${key}`,
      exported(value.default)
        .map((symbol) => symbol.name)
        .sort()
        .join(),
    );
    for (const symbol of exported(value.types)) {
      const target =
        symbol.flags & ts.SymbolFlags.Alias ? checker.getAliasedSymbol(symbol) : symbol;
      found.set(`type ${key} ${symbol.name}`, (target.declarations ?? []).map(shape).join());
    }
  }
  for (const file of fs.globSync('fesm2022/*.mjs', { cwd: root }))
    addDeclarations(path.join(root, file), found);
  return found;
}

compare(...process.argv.slice(2).map(facts));
