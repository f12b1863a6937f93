// A small workspace for one test, below the application, whose packages it uses.
import { mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { dirname, join, resolve } from 'node:path';
import ngcast from 'ngcast/vite';
import * as vite from 'vite';

export const FILES = {
  'tsconfig.app.json':
    '{ "compilerOptions": { "target": "es2022", "module": "preserve" }, "files": ["src/main.ts"] }',
  'src/index.html': '<!doctype html><html><head></head><body></body></html>',
  'src/main.ts': 'console.log("main");',
};

export const COMPONENT = `import { Component } from '@angular/core';
@Component({ template: 'first', styleUrl: './card.css' }) export class Card {}
console.log(Card);`;

/** `build` and `serve` are the options of those targets, and `targets` adds to the targets themselves. */
export function workspace(
  t,
  { files, build, serve, targets, project, plugin, own, settings } = {},
) {
  const root = mkdtempSync(resolve('small workspace '));
  t.after(() => rmSync(root, { recursive: true }));
  const write = (name, text) => {
    mkdirSync(dirname(join(root, name)), { recursive: true });
    if (text === null) rmSync(join(root, name));
    else writeFileSync(join(root, name), text);
  };
  const architect = {
    ...targets,
    build: { options: { outputPath: 'out', ...build }, ...targets?.build },
    serve: { options: serve, ...targets?.serve },
  };
  write('angular.json', JSON.stringify({ projects: { small: { architect, ...project } } }));
  Object.entries({ ...FILES, ...files }).forEach(([name, text]) => write(name, text));

  const warnings = [];
  const warn = (text) => warnings.push(text);
  const config = (mode) => ({
    root,
    mode,
    configFile: false,
    logLevel: 'silent',
    customLogger: { ...vite.createLogger('silent'), warn, warnOnce: warn, error: warn },
    ...settings,
    plugins: [ngcast({ typeCheck: false, ...plugin }), ...(settings?.plugins ?? [])],
    server: { host: '127.0.0.1', port: 0, ...own },
  });
  return {
    warnings,
    write,
    path: (name) => join(root, name),
    read: (name) => readFileSync(join(root, 'out/browser', name), 'utf8'),
    build: async ({ createBuilder } = vite) => (await createBuilder(config(), null)).buildApp(),
    resolved: (command, mode) => vite.resolveConfig(config(mode), command),
    async serve() {
      const server = await (await vite.createServer(config())).listen();
      t.after(() => server.close());
      const get = (path) => fetch(`http://127.0.0.1:${server.httpServer.address().port}${path}`);
      return { server, get, text: async (path) => (await get(path)).text() };
    },
  };
}

export const utf16 = (text) => Buffer.from(`\uFEFF${text}`, 'utf16le');
