// Usage: node tests/conformance/check/options.mjs NGCAST NODE_MODULES [NAME...]
// Checks the faulty project beside this script under each set of options, against the ngc in NODE_MODULES.
import fs from 'node:fs';
import path from 'node:path';
import { compare, importFrom, official, ours, workingCopy } from './compare.mjs';

const all = (names, value) => Object.fromEntries(names.map((name) => [`strict${name}`, value]));
const SETS = {
  strict: { strictTemplates: true, typeCheckHostBindings: true },
  default: {},
  basic: { strictTemplates: false },
  full: { strictTemplates: false, fullTemplateTypeCheck: true },
  strictest: {
    strictTemplates: true,
    ...all(['InputAccessModifiers', 'UnclaimedEventNames', 'NgTemplateTypes', 'UnknownElements'], true),
    extendedDiagnostics: { defaultCategory: 'error', checks: { textAttributeNotBinding: 'suppress', missingNgForOfLet: 'warning' } },
  },
  'lenient-values': { strictTemplates: true, ...all(['NullInputTypes', 'AttributeTypes', 'SafeNavigationTypes', 'DomLocalRefTypes'], false) },
  'lenient-events': { strictTemplates: true, ...all(['OutputEventTypes', 'ContextGenerics', 'LiteralTypes'], false) },
  'lenient-inputs': { strictTemplates: true, ...all(['InputTypes', 'DomEventTypes'], false) },
  'basic-with-inputs': { strictTemplates: false, ...all(['InputTypes', 'OutputEventTypes', 'DomEventTypes', 'DomLocalRefTypes'], true) },
};

/** The options under which the generated code itself could be at fault. */
const TYPESCRIPT = {
  strictest: { noUnusedLocals: true, noUnusedParameters: true, allowUnreachableCode: false, verbatimModuleSyntax: true, noUncheckedIndexedAccess: true },
  'lenient-events': { strict: false, moduleDetection: 'force' },
};

const [ngcast, nodeModules, ...names] = process.argv.slice(2);
const root = workingCopy(path.join(import.meta.dirname, 'project'), nodeModules);
const { VERSION } = await importFrom(root, '@angular/compiler');
const include = fs.readdirSync(root).filter((name) => name === 'common' || Number(/^from-(.*)/.exec(name)?.[1]) <= Number(`${VERSION.major}.${VERSION.minor}`));
const tsconfig = path.join(root, 'tsconfig.set.json');

for (const name of names.length ? names : Object.keys(SETS)) {
  fs.writeFileSync(tsconfig, JSON.stringify({ extends: './tsconfig.json', include, angularCompilerOptions: SETS[name], compilerOptions: TYPESCRIPT[name] }));
  compare(`${name} (Angular ${VERSION.full})`, root, await official(tsconfig), ours(ngcast, tsconfig));
}
