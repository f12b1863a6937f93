// What the comparers of libraries share.
import fs from 'node:fs';
import ts from 'typescript';

export const parse = (file) =>
  ts.createSourceFile(file, fs.readFileSync(file, 'utf8'), ts.ScriptTarget.Latest, true);
export const walk = (node, visit) => {
  visit(node);
  node.forEachChild((child) => walk(child, visit));
};

// A node's shape with no layout, comments, quote style, order in unions, module of a name or bundler's `$1` suffixes.
export function shape(node) {
  const isAlias = (name) => ts.isIdentifier(name) && /^i\d+(\$\d+)?$/.test(name.text);
  if (ts.isPropertyAccessExpression(node) && isAlias(node.expression)) return shape(node.name);
  if (ts.isQualifiedName(node) && isAlias(node.left)) return shape(node.right);
  if (ts.isParenthesizedExpression(node)) return shape(node.expression);
  if (ts.isUnionTypeNode(node)) return `Union(${node.types.map(shape).sort()})`;
  if (ts.isImportTypeNode(node) && node.qualifier && !node.isTypeOf)
    return `TypeReference(${[node.qualifier, ...(node.typeArguments ?? [])].map(shape)})`;
  if (ts.isIdentifier(node)) return node.text.replace(/\$\d+$/, '');
  if (ts.isStringLiteralLike(node) || ts.isNumericLiteral(node)) return JSON.stringify(node.text);
  const parts = [];
  node.forEachChild((child) => {
    if (![ts.SyntaxKind.ExportKeyword, ts.SyntaxKind.DeclareKeyword].includes(child.kind))
      parts.push(shape(child));
  });
  return `${ts.SyntaxKind[node.kind]}${node.operator ?? ''}(${parts})`;
}

/** Adds the argument of each partial declaration in a script to `found`. */
export function addDeclarations(file, found, place = '') {
  walk(parse(file), (node) => {
    if (!ts.isCallExpression(node) || !node.expression.name?.text.startsWith('ɵɵngDeclare')) return;
    const type = node.arguments[0].properties.find(
      (property) => property.name.text === 'type',
    ).initializer;
    found.set(
      `declaration ${place}${shape(type)} ${node.expression.name.text}`,
      shape(node.arguments[0]),
    );
  });
}

/** Prints how many facts of each kind are equal, and fails the process if any is not. */
export function compare(first, second) {
  for (const [kind, keys] of Map.groupBy(
    new Set([...first.keys(), ...second.keys()]),
    (key) => key.split(' ')[0],
  )) {
    const different = keys.filter((key) => first.get(key) !== second.get(key));
    console.log(`${kind}: ${keys.length - different.length}/${keys.length} equal`);
    for (const key of different.slice(0, 4)) {
      const [a, b] = [first.get(key) ?? '(absent)', second.get(key) ?? '(absent)'];
      const at = Math.max(0, [...a].findIndex((letter, i) => letter !== b[i]) - 40);
      console.log(`  ${key}\n    - ${a.slice(at, at + 160)}\n    + ${b.slice(at, at + 160)}`);
    }
    if (different.length) process.exitCode = 1;
  }
}
