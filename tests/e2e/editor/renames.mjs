// Renames seeded names in a project's templates, and checks the project after each.
// By itself: `NGCAST=ngcast node renames.mjs COPY_OF_A_PROJECT COUNT SEED [TSCONFIG...]`.
import assert from 'node:assert/strict';
import fs from 'node:fs';
import { randomSource } from '../../support/random.mjs';
import { Client, check } from './client.mjs';

/** The renames pile up in the project's files. Returns the reasons of those that were refused. */
export async function renameAtRandom(root, count, seed, tsconfigs) {
  const random = randomSource(seed);
  const templates = fs.globSync('src/**/*.html', { cwd: root }).toSorted();
  // Lines and messages change with the names, and the number of each code in each file does not.
  const faults = () => {
    const lines = tsconfigs.flatMap((tsconfig) => check(root, tsconfig));
    return lines.map((line) => line.replace(/:\d+:\d+ (\w+)[^]*/, ' $1'));
  };
  const [editor, before, refusals] = [await Client.start(root), faults(), []];
  try {
    for (let done = 0; done < count;) {
      const file = random.pick(templates);
      const words = [...editor.text(file).matchAll(/[a-zA-Z_$][\w$]*/g)];
      if (words.length === 0) continue;
      const { 0: word, index } = random.pick(words);
      if (!(await editor.ask('prepareRename', file, index).catch(() => null))) continue;
      const edit = await editor
        .ask('rename', file, index, { newName: `name${done}` })
        .catch((error) => {
          assert.equal(error.code, -32803, error.message);
          refusals.push(error.message);
        });
      if (!edit) continue;
      editor.apply(edit);
      editor.saveAll();
      editor.closeAll();
      assert.deepEqual(faults(), before, `after renaming ${word} in ${file} to name${done}`);
      done++;
    }
  } finally {
    await editor.stop();
  }
  return refusals;
}

if (import.meta.main) {
  const [root, count, seed, ...named] = process.argv.slice(2);
  const tsconfigs = named.length ? named : ['tsconfig.app.json'];
  const refusals = await renameAtRandom(fs.realpathSync(root), +count, +seed, tsconfigs);
  console.log(
    `${count} renames passed, and ${refusals.length} were refused\n${refusals.join('\n')}`,
  );
}
