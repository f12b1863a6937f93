// Usage: node tests/e2e/manual/run.mjs NGCAST NODE_MODULES PACKAGE [PAGE...] [--update]
// Holds the manual's examples to the product. PACKAGE is the unpacked npm package.
// docs/contributing.md tells how a block is marked. `--update` fills in each output that is written as `?`.
import fs from 'node:fs';
import path from 'node:path';
import { Installation, canRunAsUser } from './folder.mjs';

const root = path.join(import.meta.dirname, '../../..');
const [ngcast, nodeModules, unpacked] = process.argv.slice(2, 5).map((given) => path.resolve(given));
const updates = process.argv.includes('--update');
const chosen = process.argv.slice(5).filter((it) => it !== '--update');
const read = (file) => fs.readFileSync(path.join(root, file), 'utf8');
const installation = new Installation(ngcast, nodeModules, unpacked);
let [passed, failed] = [0, 0];

function expect(holds, complaint) {
  if (holds) passed++;
  else console.log(`FAIL ${++failed} ${complaint}`);
}

/** `...` stands for any lines, and a time such as `0.61 s` for any time. */
function matches(expected, actual) {
  const timeless = (text) => text.replace(/\d[\d.]* m?s\b/g, 'TIME');
  const lines = timeless(expected).split('\n');
  const escaped = lines.map((line) => (line === '...' ? '(?:.*\\n)*' : `${RegExp.escape(line)}\\n`));
  return new RegExp(`^${escaped.join('')}$`).test(`${timeless(actual)}\n`);
}

async function runSession(page, session, folder, isUnprivileged) {
  if (isUnprivileged && !canRunAsUser()) return console.log(`SKIPPED ${page}: root cannot give up its rights here`);
  for (const [, command, expected] of session.matchAll(/^\$ (.*)\n((?:(?!\$ ).*\n)*)/gm)) {
    const actual = await installation.run(command, folder, isUnprivileged);
    if (updates && expected === '?\n') {
      const filled = read(page).replace(`$ ${command}\n?\n`, () => `$ ${command}\n${actual}\n`);
      fs.writeFileSync(path.join(root, page), filled);
      continue;
    }
    const complaint = `${page}: ${command}\n--- the manual\n${expected}--- printed\n${actual}\n`;
    expect(matches(expected.trimEnd(), actual), complaint);
  }
}

/** Each line of the snippet must stand in the source, in order. Layout and comments do not count. */
function checkExcerpt(page, snippet, file) {
  const bare = (text) => text.replace(/(^| )\/\/ .*|[\s,]/gm, '');
  let rest = bare(read(file));
  for (const line of snippet.split('\n').map(bare)) {
    if (!rest.includes(line)) return expect(false, `${page}: ${file} lacks ${line}`);
    rest = rest.slice(rest.indexOf(line) + line.length);
  }
  passed++;
}

async function runBlocks(page, text) {
  let folder;
  for (const [, info, body] of text.matchAll(/^```(.*)\n((?:.*\n)*?)```$|^#+ .*/gm)) {
    if (info === undefined) {
      folder = undefined;
      continue;
    }
    const [language, ...words] = info.split(' ');
    const marks = Object.fromEntries(words.map((word) => [...word.split('='), true]));
    if (marks.run || marks.file) folder ??= installation.newFolder();
    if (marks.copy) fs.cpSync(path.join(root, marks.copy), folder, { recursive: true });
    if (marks.file) {
      fs.mkdirSync(path.dirname(path.join(folder, marks.file)), { recursive: true });
      fs.writeFileSync(path.join(folder, marks.file), body);
    }
    if (marks.run) await runSession(page, body, folder, marks.unprivileged);
    if (marks.from) checkExcerpt(page, body, marks.from);
    else if (language === 'rust') expect(false, `${page}: a block of Rust needs from=FILE`);
  }
}

function checkLinks(page, text) {
  const anchor = (heading) => heading.toLowerCase().replace(/[^\w -]/g, '').replaceAll(' ', '-');
  for (const [, link, name, fragment] of text.matchAll(/\]\((?!https?:)(([\w./-]*)(?:#([\w-]+))?)\)/g)) {
    const target = name ? path.join(path.dirname(page), name) : page;
    let isThere = fs.existsSync(path.join(root, target));
    if (isThere && fragment) {
      isThere = [...read(target).matchAll(/^#+ (.*)/gm)].some(([, it]) => anchor(it) === fragment);
    }
    if (!isThere) expect(false, `${page}: the link to ${link} leads nowhere`);
  }
}

/** These build or test the repository, which CI does anyway. So only their names are checked. */
function checkCargoCommands(page, text) {
  const tasks = read('xtask/src/main.rs').toLowerCase();
  for (const [command, ...names] of text.matchAll(/cargo xtask ([a-z0-9]+)(?: ([a-z]+)(?=`|$))?/gm)) {
    const isKnown = (name) => !name || new RegExp(`"${name}"|^ +${name}\\b`, 'm').test(tasks);
    expect(names.every(isKnown), `${page}: there is no \`${command}\``);
  }
  for (const [command, crate, name] of text.matchAll(/cargo run (?:-q )?-p ngcast-(\S+) --example (\w+)/g)) {
    const isThere = fs.existsSync(path.join(root, `crates/${crate}/examples/${name}.rs`));
    expect(isThere, `${page}: there is no \`${command}\``);
  }
}

/** Each code in the one table has a section, and stands in an example that is checked. */
function checkCodes() {
  const page = read('docs/diagnostics.md');
  const examples = page.match(/^```\w+ (run|from=).*\n(.*\n)*?```$/gm).join('');
  for (const [, number] of read('crates/diagnostics/src/codes.rs').matchAll(/Ngcast\((\d+)\)/g)) {
    const code = `NC${number.padStart(4, '0')}`;
    const sections = page.matchAll(/^### (NC\d+)(?: (?:to|and) (NC\d+))?/gm);
    const hasSection = sections.some(([, first, last = first]) => first <= code && code <= last);
    expect(hasSection && examples.includes(code), `docs/diagnostics.md needs a section and an example for ${code}`);
  }
}

async function checkPage(page) {
  const text = read(page);
  checkLinks(page, text);
  checkCargoCommands(page, text);
  await runBlocks(page, text);
}

try {
  await Promise.all(fs.globSync(chosen.length > 0 ? chosen : ['README.md', 'docs/*.md'], { cwd: root }).map(checkPage));
} finally {
  installation.remove();
}
checkCodes();
console.log(`${passed} passed, ${failed} failed`);
process.exitCode = failed ? 1 : 0;
