// Headless Neovim as the client. EDITORS names the folder with `nvim`.
import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import path from 'node:path';
import { test } from 'node:test';
import { temporaryFolder, workspace } from './workspace.mjs';

test('Neovim underlines, fixes, renames and jumps', () => {
  const args = ['--headless', '--clean', '-n', '-l', path.join(import.meta.dirname, 'neovim.lua')];
  const env = { ...process.env, XDG_STATE_HOME: temporaryFolder() };
  const seen = execFileSync(path.join(process.env.EDITORS, 'nvim'), args, {
    cwd: workspace(),
    env,
  });
  assert.deepEqual(JSON.parse(seen), {
    underlined: 'amuont',
    fixed: 'é😀 {{ amount }}',
    definition: 'cart.ts  total = 0;',
  });
});
