/** Makes what `ng new --ssr` and `ng add` of Material, the PWA package and localize make. */

import { cpSync, mkdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { dirname, join } from 'node:path';
import { SchematicTestRunner } from '@angular-devkit/schematics/testing';

const require = createRequire(import.meta.url);
// This runner leaves out the tasks, which would install what the folder above has already.
const collection = join(
  dirname(require.resolve('@schematics/angular/package.json')),
  'collection.json',
);
const runner = new SchematicTestRunner('@schematics/angular', collection);

async function newProject() {
  const version = require('@angular/cli/package.json').version;
  const tree = await runner.runSchematic('workspace', { name: 'shop', version });
  const options = { name: 'shop', projectRoot: '', ssr: true, style: 'scss', skipTests: true };
  return runner.runSchematic('application', options, tree);
}

function write(tree, name, options = {}) {
  const folder = join(import.meta.dirname, 'projects', name);
  rmSync(folder, { recursive: true, force: true });
  tree.visit((path) => {
    mkdirSync(dirname(join(folder, path)), { recursive: true });
    writeFileSync(join(folder, path), tree.read(path));
  });
  const config = `import ngcast from 'ngcast/vite';
export default { plugins: [ngcast(${JSON.stringify(options)})] };`;
  writeFileSync(join(folder, 'vite.config.mjs'), config);
  return folder;
}

export function edit(folder, file, change) {
  const path = join(folder, file);
  const before = readFileSync(path, 'utf8');
  const after = change(before);
  if (after === before) throw new Error(`the edit leaves ${file} as it is`);
  writeFileSync(path, after);
}

/** `change` is given the project of angular.json. */
export function editProject(folder, change) {
  edit(folder, 'angular.json', (text) => {
    const workspace = JSON.parse(text);
    change(workspace.projects.shop);
    return JSON.stringify(workspace);
  });
}

/** The project as `ng new --ssr` leaves it. `options` are those of the Vite plugin. */
export async function untouched(name, options) {
  return write(await newProject(), name, options);
}

/** With the three packages, the pages of `app/`, and French. */
export async function shop(name) {
  let tree = await newProject();
  for (const [from, schematic, options] of [
    ['@angular/material', 'ng-add-setup-project', { theme: 'azure-blue' }],
    ['@angular/pwa', 'ng-add', {}],
    ['@angular/localize', 'ng-add', {}],
  ]) {
    tree = await runner.runExternalSchematic(
      from,
      schematic,
      { project: 'shop', ...options },
      tree,
    );
  }
  const folder = write(tree, name);
  cpSync(join(import.meta.dirname, 'app'), folder, { recursive: true });
  // No test may need the internet.
  edit(folder, 'src/index.html', (html) => html.replace(/<link[^>]*https:[^>]*>/g, ''));
  edit(folder, 'src/app/app.config.ts', (code) =>
    code
      .replace(/registerWhenStable:\d+/, 'registerImmediately')
      .replace('{ provideClientHydration', '{ withI18nSupport, provideClientHydration')
      .replace('provideClientHydration()', 'provideClientHydration(withI18nSupport())'),
  );
  const api = "app.get('/api/stock', (_request, response) => void response.json({ count: 3 }));\n";
  edit(folder, 'src/server.ts', (code) => code.replace('app.use(', `${api}app.use(`));
  editProject(folder, (project) => {
    project.i18n = {
      sourceLocale: { code: 'en-US', subPath: 'en' },
      locales: { fr: 'src/locale/fr.xlf' },
    };
    Object.assign(project.architect.build.options, {
      localize: true,
      i18nMissingTranslation: 'error',
    });
    project.architect.build.options.security.allowedHosts = ['localhost'];
    project.architect['extract-i18n'] = { builder: '@angular/build:extract-i18n' };
  });
  return folder;
}
