// Usage: node run.mjs WORK_FOLDER PACKAGE_FOLDER
// Lists every option of Angular's four builders, with its parts, in each supported major version.
// ngcast's schema must accept each form of it, and then ngcast must read it or refuse it by name.
// What an option does once it is read is for the tests in tests/e2e.
import { execFileSync } from 'node:child_process';
import { existsSync, globSync, mkdirSync, readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { join, resolve } from 'node:path';
import { pathToFileURL } from 'node:url';

const VERSIONS = ['20.3.42', '21.2.31', '22.3.2'];

/** The compiled files that may read a builder's options, and the one that lists what it refuses. */
const BUILDERS = {
  application: { readers: ['{plan,steps,vite/build}/**', 'builders/{application,progress}.js'] },
  'dev-server': {
    readers: ['vite/{serve/**,plugins.js}', 'plan/{serve,plan}.js', 'builders/dev-server.js'],
    refusals: 'plan/serve.js',
  },
  'unit-test': {
    readers: ['vite/test/**', 'plan/{test,plan}.js', 'builders/unit-test.js'],
    refusals: 'plan/test.js',
  },
  'extract-i18n': { readers: ['**/extract*.js', '**/extract*/**'] },
};

const [work, packageFolder] = process.argv.slice(2).map((path) => resolve(path));
const dist = join(packageFolder, 'dist');
const readJson = (path) => JSON.parse(readFileSync(path, 'utf8'));
const load = (path) => import(pathToFileURL(path));
const { Visitor, parseAst } = await load(createRequire(join(dist, 'index.js')).resolve('vite'));

function officialSchema(version, builder) {
  const cwd = join(work, version);
  if (!existsSync(join(cwd, 'package'))) {
    mkdirSync(cwd, { recursive: true });
    const pack = ['pack', '--silent', '--prefer-offline', `@angular/build@${version}`];
    const tarball = execFileSync('npm', pack, { cwd, encoding: 'utf8' }).trim();
    execFileSync('tar', ['xzf', tarball], { cwd });
  }
  return readJson(join(cwd, 'package/src/builders', builder, 'schema.json'));
}

/** From each option's path, such as `optimization.styles.minify`, to the types and values that it takes. */
function formsOf(root, schema = root, path = '', found = new Map()) {
  if (schema.$ref) {
    const target = schema.$ref
      .split('/')
      .slice(1)
      .reduce((inner, key) => inner[key], root);
    return formsOf(root, target, path, found);
  }
  const forms = found.get(path) ?? new Set();
  const values = schema.enum ?? ('const' in schema ? [schema.const] : undefined);
  for (const value of values ?? []) forms.add(`${typeof value} ${value}`);
  for (const type of values ? [] : [schema.type ?? []].flat()) forms.add(type);
  if (path) found.set(path, forms);

  const inner = [schema.oneOf, schema.anyOf, schema.items].flat().filter(Boolean);
  for (const alternative of inner) formsOf(root, alternative, path, found);
  for (const [name, part] of Object.entries(schema.properties ?? {})) {
    formsOf(root, part, path ? `${path}.${name}` : name, found);
  }
  return found;
}

/** From each name that the files read, as a member, in a pattern or through a call, to the first of them. */
function readsOf(patterns) {
  const reads = new Map();
  const files = globSync(patterns, { cwd: dist }).filter((file) => file.endsWith('.js'));
  for (const file of files.toSorted()) {
    const note = (node) => {
      const name = node?.name ?? node?.value;
      if (typeof name === 'string' && !reads.has(name)) reads.set(name, file);
    };
    new Visitor({
      MemberExpression: ({ property }) => note(property),
      ObjectPattern: ({ properties }) => properties.forEach(({ key }) => note(key)),
      CallExpression: (call) =>
        call.arguments.filter(({ type }) => type === 'Literal').forEach(note),
    }).visit(parseAst(readFileSync(join(dist, file), 'utf8')));
  }
  return reads;
}

/** The parts of these go to another tool as they are. */
const HANDED_ON = /^(stylePreprocessorOptions\.sass|coverageThresholds|coverageWatermarks)\./;

function verdict(path, official, ours, reads, refused) {
  const [option, name] = [path.split('.')[0], path.split('.').at(-1)];
  const isHandedOn = HANDED_ON.test(path);
  const accepted = ours.get(path) ?? (isHandedOn ? official : new Set());
  const lacking = [...official].filter(
    (form) => !accepted.has(form) && !accepted.has(form.split(' ')[0]),
  );
  if (lacking.length > 0) return `FAIL: the schema lacks ${lacking.join(', ')}`;
  if (refused.includes(option)) return 'refused by name';
  const reader =
    reads.get(isHandedOn ? path.split('.').at(-2) : name) ?? (isHandedOn && reads.get(option));
  return reader ? `read in ${reader}` : 'FAIL: neither read nor refused';
}

const verdicts = [];
for (const [builder, { readers, refusals }] of Object.entries(BUILDERS)) {
  const ours = formsOf(readJson(join(packageFolder, 'schemas', `${builder}.json`)));
  const refused = refusals ? (await load(join(dist, refusals))).REFUSED : [];
  const reads = readsOf(readers);
  const options = new Map();
  for (const version of VERSIONS) {
    for (const [path, forms] of formsOf(officialSchema(version, builder))) {
      const seen = options.get(path) ?? { versions: [], forms: new Set() };
      options.set(path, { versions: [...seen.versions, version], forms: seen.forms.union(forms) });
    }
  }
  for (const [path, { versions, forms }] of options) {
    verdicts.push(verdict(path, forms, ours, reads, refused));
    const majors = versions.map((version) => version.split('.')[0]).join(' ');
    console.log(`${builder.padEnd(13)}${path.padEnd(52)}${majors.padEnd(10)}${verdicts.at(-1)}`);
  }
}
const count = (start) => verdicts.filter((text) => text.startsWith(start)).length;
console.log(`${count('read')} read, ${count('refused')} refused, ${count('FAIL')} failed`);
process.exitCode = count('FAIL') > 0 ? 1 : 0;
