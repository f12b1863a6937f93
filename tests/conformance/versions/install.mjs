// Unpacks Angular's compiler and runtime into WORK/RELEASE/node_modules. What they depend on is
// found above that, in the kit, except that releases before 22 need TypeScript 5.
import { execFile } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';
import { promisify } from 'node:util';

const run = promisify(execFile);
const TYPESCRIPT_5 = 'typescript@5.9.3';
const PACKAGES = ['@angular/core', '@angular/compiler', '@angular/compiler-cli'];
const UNUSED = ['--exclude=*.map', '--exclude=package/schematics'];

export async function install(releases, kit, work) {
  const typescript = path.join(work, 'typescript5');
  const folders = new Map([[TYPESCRIPT_5, typescript]]);
  for (const release of releases) {
    for (const name of PACKAGES) folders.set(`${name}@${release}`, path.join(work, release, 'node_modules', name));
  }
  fs.mkdirSync(work, { recursive: true });
  const missing = [...folders].filter(([, folder]) => !fs.existsSync(folder));
  await Promise.all([0, 1].map((half) => unpack(missing.filter((_, at) => at % 2 === half), work)));

  link(path.join(kit, 'node_modules'), path.join(work, 'node_modules'));
  for (const release of releases.filter((it) => parseInt(it) < 22)) {
    link(typescript, path.join(work, release, 'node_modules/typescript'));
  }
}

async function unpack(packages, work) {
  if (!packages.length) return;
  const specifiers = packages.map(([specifier]) => specifier);
  const { stdout } = await run('npm', ['pack', '--silent', '--ignore-scripts', ...specifiers], { cwd: work });
  const archives = stdout.trim().split('\n');
  for (const [at, [, folder]] of packages.entries()) {
    const [archive, partial] = [path.join(work, archives[at]), `${folder}.partial`];
    fs.mkdirSync(partial, { recursive: true });
    await run('tar', ['-xzf', archive, '-C', partial, '--strip-components=1', ...UNUSED]);
    fs.renameSync(partial, folder);
    fs.rmSync(archive);
  }
}

function link(target, file) {
  fs.rmSync(file, { force: true });
  fs.symlinkSync(target, file);
}
