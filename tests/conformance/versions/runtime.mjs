// Holds ngcast's output against a release's runtime.
import fs from 'node:fs';
import path from 'node:path';
import { pathToFileURL } from 'node:url';
import { importFrom } from '../check/compare.mjs';

/** Every instruction must exist. The probe `running` is also run, and must do what ngc's output does. */
export async function runtimeProblem(folder, name, expected, actual) {
  if (expected.output === undefined) return undefined;
  const core = await importFrom(folder, '@angular/core');
  const lacking = [...new Set(actual.output.match(/ɵɵ\w+/g))].filter((it) => !(it in core));
  if (lacking.length) return `the runtime has no ${lacking.join(', ')}`;
  if (name !== 'running') return undefined;

  const file = path.join(folder, 'out/running.ngc.js');
  fs.writeFileSync(file, expected.output);
  const [wanted, got] = [await run(core, file), await run(core, path.join(folder, 'out/running.js'))];
  if (!wanted.includes('a href "about:trusted"')) return `the components did not run: ${wanted}`;
  return String(wanted) === String(got) ? undefined : `- ${wanted}\n+ ${got}`;
}

/** Draws each component that a module exports. Gives what they set on elements, and what they throw. */
async function run(core, file) {
  const log = [];
  const set = ({ tagName }, name, value) => log.push(`${tagName} ${name} ${JSON.stringify(value)}`);
  const createElement = (tagName) => ({ tagName });
  const recording = { createElement, setAttribute: set, setProperty: set };
  const renderer = new Proxy(recording, { get: (own, name) => own[name] ?? (() => ({})) });
  const injector = core.createEnvironmentInjector(
    [
      { provide: core.ɵINJECTOR_SCOPE, useValue: 'root' },
      { provide: core.RendererFactory2, useValue: { createRenderer: () => renderer } },
      { provide: core.DOCUMENT, useValue: {} },
      core.provideZonelessChangeDetection(),
    ],
    core.Injector.NULL,
  );
  for (const component of Object.values(await import(pathToFileURL(file))).filter((it) => it.ɵcmp)) {
    try {
      core.createComponent(component, { environmentInjector: injector }).changeDetectorRef.detectChanges();
    } catch (error) {
      log.push(`${component.name} throws ${error.code ?? error.message}`);
    }
  }
  return log;
}
