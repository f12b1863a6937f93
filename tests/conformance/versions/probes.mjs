// Reads probes.txt, and writes its probes out as a project.
import fs from 'node:fs';
import path from 'node:path';

const IMPORTS = `import * as core from '@angular/core';
import { Component, Directive, Input, Output, Pipe, ViewChild, input, model, output, signal } from '@angular/core';
`;

/** The `angularCompilerOptions` of each project. */
export const PROJECTS = {
  strict: {
    strictTemplates: true,
    strictUnclaimedEventNames: true,
    strictUnknownElements: true,
    typeCheckHostBindings: false,
    enableI18nLegacyMessageIdFormat: false,
  },
  defaults: { strictInputTypes: true, strictLiteralTypes: true, strictNullInputTypes: false },
};

/** Elements and their attributes on which some release has a sanitizer, and a few that have none. */
const SINKS = `a href xlink:href ping; area href ping; audio src; blockquote cite; body background; del cite;
  form action; img src srcset; input src formAction; ins cite; q cite; source src; track src;
  video poster src; applet code codebase; base href; embed src; frame src; head profile; html manifest;
  link href; media src; object codebase data; div href innerHTML outerHTML style sandbox to;
  iframe src srcdoc sandbox allow allowFullscreen referrerPolicy csp fetchPriority credentialless;
  unknown attributeName to sandbox; animate attributeName values to from; set attributeName to from;
  animateMotion attributeName; animateTransform attributeName; script src href xlink:href; use href;
  mi href xlink:href; none href; menclose href`
  .split(';')
  .map((row) => row.trim().split(/\s+/));

const VOID = /^(area|base|embed|img|input|link|source|track)$/;

/**
 * A line `EACH_SINK(<$tag $name="">$end)` is repeated for each sink, and `TIMES 9 <p>` nine times.
 * In both, `$at` counts.
 */
function expand(body) {
  const fill = (line, values) => line.replace(/\$(tag|name|end|at)/g, (_, key) => values[key]);
  const sinks = SINKS.flatMap(([tag, ...names]) =>
    names.map((name) => ({ tag, name, end: VOID.test(tag) ? '' : `</${tag}>` })),
  );
  const repeat = (line, rows) => rows.map((row, at) => fill(line, { ...row, at })).join('\n');
  return body
    .replace(/^EACH_SINK\((.*)\)$/gm, (_, line) => repeat(line, sinks))
    .replace(/^TIMES (\d+) (.*)$/gm, (_, length, line) => repeat(line, Array.from({ length })));
}

const text = fs.readFileSync(new URL('probes.txt', import.meta.url), 'utf8');
export const probes = text
  .split(/^=== /m)
  .slice(1)
  .map((section) => {
    const [, name, extension, project = 'strict', body] = /^([\w-]+)\.(\w+)(?: (\w+))?\n([^]*)$/.exec(section);
    return { name, extension, project, body: expand(body) };
  });

/** A template or a style sheet gets a component around it. */
function componentOf({ name, extension }) {
  const resource = extension === 'css' ? `template: '', styleUrl` : 'templateUrl';
  return `@Pipe({ name: 'p' }) export class P { transform(value: any): any {} }
@Component({ imports: [P], schemas: [core.NO_ERRORS_SCHEMA], ${resource}: './${name}.${extension}' })
export class Probe {
  a: any; b: any; count = 0; text = ''; list = ['']; user?: { home: { city: string } };
  live = signal(0); signals = [this.live];
  private secret = '';
  method() {}
}
`;
}

export function writeProject(folder, project) {
  const write = (name, content) => fs.writeFileSync(path.join(folder, name), content);
  fs.rmSync(folder, { recursive: true, force: true });
  fs.mkdirSync(folder);
  const compilerOptions = {
    target: 'ES2022',
    module: 'preserve',
    lib: ['ES2022', 'DOM'],
    types: [],
    strict: true,
    experimentalDecorators: true,
    skipLibCheck: true,
    rootDir: '.',
    outDir: 'out',
  };
  write('package.json', '{ "type": "module" }');
  write('tsconfig.json', JSON.stringify({ compilerOptions, angularCompilerOptions: PROJECTS[project], include: ['*.ts'] }));
  const own = probes.filter((probe) => probe.project === project);
  for (const probe of own) {
    write(`${probe.name}.${probe.extension}`, probe.body);
    write(`${probe.name}.ts`, IMPORTS + (probe.extension === 'ts' ? probe.body : componentOf(probe)));
  }
  return own;
}
