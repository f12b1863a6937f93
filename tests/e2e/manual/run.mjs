// Usage: node tests/e2e/manual/run.mjs NGCAST NODE_MODULES [--update]
// Runs the manual's examples. Each section of a page has a folder of its own, with Angular and a tsconfig.
//
//   ```html file=list.html      is written to that file
//   ```console run              each `$ command` is run, and must print the lines below it; `...` stands for any lines
//
// `--update` fills in the output of each command that has none yet.
import { spawnSync } from 'node:child_process';
import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';

const [ngcast, nodeModules, update] = process.argv.slice(2);
const root = path.join(import.meta.dirname, '../../..');
const env = { ...process.env, NO_COLOR: '1', PATH: path.dirname(path.resolve(ngcast)) + path.delimiter + process.env.PATH };
const TSCONFIG = { compilerOptions: { strict: true, experimentalDecorators: true, module: 'preserve', target: 'es2022', outDir: 'out', skipLibCheck: true } };
let [passed, failed] = [0, 0];

function newFolder() {
  const folder = fs.realpathSync(fs.mkdtempSync(path.join(os.tmpdir(), 'ngcast-manual-')));
  fs.symlinkSync(path.resolve(nodeModules), path.join(folder, 'node_modules'));
  fs.writeFileSync(path.join(folder, 'tsconfig.json'), JSON.stringify(TSCONFIG));
  return folder;
}

function matches(expected, actual) {
  const escaped = expected.split('\n').map((line) => (line === '...' ? '(?:.*\\n)*' : `${RegExp.escape(line)}\\n`));
  return new RegExp(`^${escaped.join('')}$`).test(`${actual}\n`);
}

/** Returns the session as it should stand in the page. */
function runSession(session, folder, page) {
  return session.replace(/^\$ (.*)\n((?:(?!\$ ).*\n)*)/gm, (whole, command, expected) => {
    const { stdout } = spawnSync('bash', ['-c', `{ ${command}; } 2>&1`], { cwd: folder, env, encoding: 'utf8' });
    const actual = stdout.replaceAll(folder + path.sep, '').replace(/[ \t]+$/gm, '').trimEnd();
    if (update && !expected && actual) return `$ ${command}\n${actual}\n`;
    if (matches(expected.trimEnd(), actual)) passed++;
    else {
      failed++;
      console.log(`FAIL ${page}: ${command}\n--- the manual\n${expected}--- printed\n${actual}\n`);
    }
    return whole;
  });
}

for (const page of fs.globSync(['README.md', 'docs/*.md'], { cwd: root }).sort()) {
  let folder;
  const leave = () => {
    if (folder) fs.rmSync(folder, { recursive: true });
    folder = undefined;
  };
  const text = fs.readFileSync(path.join(root, page), 'utf8');
  const updated = text.replace(/^```(.*)\n((?:.*\n)*?)```$|^#+ .*/gm, (whole, info, body) => {
    const file = info?.match(/ file=(\S+)/)?.[1];
    if (info === undefined) leave();
    else if (file) {
      const target = path.join((folder ??= newFolder()), file);
      fs.mkdirSync(path.dirname(target), { recursive: true });
      fs.writeFileSync(target, body);
    } else if (info === 'console run') return `\`\`\`${info}\n${runSession(body, (folder ??= newFolder()), page)}\`\`\``;
    return whole;
  });
  leave();
  if (update) fs.writeFileSync(path.join(root, page), updated);

  for (const [, target] of text.matchAll(/\]\((?!https?:|#)([^)#]+)/g)) {
    if (fs.existsSync(path.join(root, path.dirname(page), target))) continue;
    failed++;
    console.log(`FAIL ${page}: the link to ${target} leads nowhere`);
  }
}

// Each code in the one table has its section.
const diagnostics = fs.readFileSync(path.join(root, 'docs/diagnostics.md'), 'utf8');
const sections = [...diagnostics.matchAll(/^### (NC\d+)(?: to (NC\d+))?/gm)];
for (const [, number] of fs.readFileSync(path.join(root, 'crates/diagnostics/src/codes.rs'), 'utf8').matchAll(/Ngcast\((\d+)\)/g)) {
  const code = `NC${number.padStart(4, '0')}`;
  if (sections.some(([, first, last = first]) => first <= code && code <= last)) continue;
  failed++;
  console.log(`FAIL docs/diagnostics.md has no section for ${code}`);
}
console.log(`${passed} passed, ${failed} failed`);
process.exitCode = failed || !passed ? 1 : 0;
