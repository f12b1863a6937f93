// A plugin that runs before ngcast changes what is compiled.
import assert from 'node:assert/strict';
import { normalize } from 'node:path';
import { test } from 'node:test';
import { Project } from 'ngcast';
import ngcast from 'ngcast/vite';
import { build, resolveConfig } from 'vite';
import { application, serve, tsconfig, until, workspace } from './workspace.mjs';

/** As it is saved, the page does not match the directive, and `title` is no member. */
function small(t, files) {
  const made = workspace({
    'angular.json': {
      projects: { app: application({ build: { outputPath: 'out', optimization: false } }) },
    },
    'tsconfig.app.json': tsconfig(['src']),
    'src/index.html': '',
    'src/main.ts': `import { Component } from '@angular/core';
import { Mark } from './mark';
@Component({ imports: [Mark], template: '<p marked>{{ title }}</p>' }) export class Page { /* members */ }
console.log(Page);`,
    'src/mark.ts': `import { Directive } from '@angular/core';
@Directive({ selector: '[SELECTOR]' }) export class Mark {}`,
    ...files,
  });
  t.after(() => made.remove());
  return made;
}

const filling = {
  name: 'filling',
  enforce: 'pre',
  transform: (code) =>
    code.replace('SELECTOR', 'marked').replace('/* members */', 'title = "filled";'),
};

test('a build compiles and checks the code of an earlier plugin', async (t) => {
  const made = small(t);
  await build({
    root: made.root,
    configFile: false,
    logLevel: 'silent',
    plugins: [filling, ngcast()],
  });
  const code = made.read('out/browser/main.js');
  assert.match(code, /title = "filled"/);
  assert.match(code, /dependencies: \[Mark\]/);
});

test('the development server does too, also after an edit', async (t) => {
  const made = small(t);
  const { request, close } = await serve(made, { plugins: [filling] });
  t.after(close);
  const holds = async (path, text) => (await request(path)).text.includes(text);
  assert.ok(await holds('/src/main.ts', 'title = "filled"'));
  assert.ok(await holds('/src/mark.ts', '"marked"'));
  await until(() => holds('/src/main.ts', 'dependencies: [Mark]'));
  made.edit('src/mark.ts', '[SELECTOR]', 'p[SELECTOR]');
  await until(() => holds('/src/mark.ts', '["p", "marked"'));
});

test('an update of the Node API may carry text', async (t) => {
  const made = small(t);
  const [project, file] = [new Project(made.path('tsconfig.app.json')), made.path('src/mark.ts')];
  const { modules } = project.update([{ file, text: filling.transform(made.read('src/mark.ts')) }]);
  assert.deepEqual(modules.toSorted().map(normalize), [made.path('src/main.ts'), file]);
  assert.match((await project.transform(file)).code, /"marked"/);
  project.update([file]);
  assert.match((await project.transform(file)).code, /"SELECTOR"/);
});

test('a vitest.config without the plugin gets a message that says what to add', async (t) => {
  const { root } = small(t, { 'vitest.config.ts': 'export default {};' });
  const warnings = [];
  const customLogger = { warnOnce: (text) => warnings.push(text) };
  await resolveConfig({ root, configFile: false, customLogger, plugins: [ngcast()] }, 'serve');
  assert.match(warnings.join(), /vitest\.config\.ts.*plugins: \[ngcast\(\)\]/);
});

test("a plugin's resolver decides where a source's import leads", async (t) => {
  const made = small(t, { 'src/other.ts': 'export class Mark {}' });
  const other = made.path('src/other.ts');
  const resolver = {
    name: 'resolver',
    enforce: 'pre',
    resolveId: (id) => (id === './mark' ? other : undefined),
  };
  const server = await serve(made, { plugins: [filling], later: [resolver] });
  t.after(server.close);
  assert.match((await server.request('/src/main.ts')).text, /from "\/src\/other\.ts"/);
});

test("Vite's native plugins still serve JSON and the helpers of lowered code", async (t) => {
  const made = small(t, {
    'src/data.json': { answer: 42 },
    'src/main.ts': "import data from './data.json'; console.log(data);",
  });
  const lowering = {
    name: 'lowering',
    transform: (code, id) =>
      id.endsWith('main.ts') ? `${code}import '@oxc-project/runtime/helpers/toPrimitive';` : code,
  };
  const { request, close } = await serve(made, { later: [lowering] });
  t.after(close);
  const imported = async (path, name) => {
    const address = new RegExp(`"(/[^"]*${name}[^"]*)"`);
    return address.exec((await request(path)).text)[1];
  };
  assert.match((await request(await imported('/src/main.ts', 'data'))).text, /export default/);
  const inner = await imported(await imported('/src/main.ts', 'toPrimitive'), 'typeof');
  assert.match((await request(inner)).text, /function _typeof/);
});
