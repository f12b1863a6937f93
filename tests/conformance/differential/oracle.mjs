// The official linker and the comparer, from the installed conformance kit.
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';

export async function loadKit(kit) {
  const fromKit = (file) => import(pathToFileURL(join(kit, file)));
  const [{ linkers, parse }, { compareFile }] = await Promise.all([fromKit('common.mjs'), fromKit('compare.mjs')]);
  let official = await linkers.official();

  // The official compiler warns about some generated templates.
  console.error = () => {};

  /** Gives `output`, or `refusal` for a reported error, or `crash` where the official linker itself breaks. */
  async function link(code) {
    try {
      const output = official(code, 'main.mjs');
      parse(output);
      return { output };
    } catch (error) {
      // The plugin cannot be used again once it has thrown.
      official = await linkers.official();
      const message = error.message.replace(/^.*?main\.mjs: /, '').slice(0, 300);
      return /Errors found in the template|Parser Error/.test(message) ? { refusal: message } : { crash: message };
    }
  }

  return { compareFile, link };
}

/** The lines at which the two sides of a failed check part. */
export function firstDifference({ expected = '', actual = '' }) {
  const [wanted, got] = [expected.split('\n'), actual.split('\n')];
  const first = wanted.findIndex((line, at) => line !== got[at]);
  const show = (mark, lines) => lines.slice(first, first + 3).map((line) => `${mark} ${line.trim().slice(0, 260)}`);
  return [...show('-', wanted), ...show('+', got)].join('\n');
}
