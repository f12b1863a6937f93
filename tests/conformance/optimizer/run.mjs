// Usage: node run.mjs BINDING KIT
// Runs each case as it is written and with its `async` lowered: once as an ES module, which
// rolldown gives the shared helper, and once as a script, which has its own.
import assert from 'node:assert/strict';
import fs from 'node:fs';
import { createRequire } from 'node:module';
import path from 'node:path';
import { pathToFileURL } from 'node:url';
import original from './cases/async.mjs';

const [library, kit] = process.argv.slice(2).map((argument) => path.resolve(argument));
const fromKit = (name) => import(pathToFileURL(path.join(kit, name)));
const [{ parse, walk, write }, { report }] = await Promise.all([fromKit('common.mjs'), fromKit('driver.mjs')]);
const { rolldown } = createRequire(path.join(kit, 'package.json'))('rolldown');
const binding = { exports: {} };
process.dlopen(binding, library);

async function lowered(code) {
  const { output } = await binding.exports.optimize('cases.js', code, { lowerAsync: true });
  walk(parse(output.code), (node) => assert.ok(!node.async && !node.await, 'something is still async'));
  return output.code;
}

async function bundled(code) {
  const input = path.join(kit, 'out', 'optimizer', 'cases.mjs');
  write(input, code);
  const { output } = await (await rolldown({ input, treeshake: false })).generate({ minify: false });
  return (await import(`data:text/javascript,${encodeURIComponent(output[0].code)}`)).default;
}

async function observe(run) {
  const logged = [];
  try {
    return { result: await run((...all) => void logged.push(all)), logged };
  } catch (error) {
    return { error: error.name ?? error, logged };
  }
}

const text = fs.readFileSync(new URL('cases/async.mjs', import.meta.url), 'utf8');
const script = await lowered(`'use strict'; ${text.replace('export default', 'var cases =')}`);
const forms = [await bundled(await lowered(text)), new Function(`${script}; return cases;`)()];
await report(Object.entries(original), async (run, name) => {
  const expected = await observe(run);
  for (const form of forms) assert.deepEqual(await observe(form[name]), expected);
});
