// Links generated components with ngcast and with the official linker, and shrinks those on which they differ.
// usage: node link.mjs KIT NGCAST [--count N] [--seed FIRST] [--show N]
import { spawnSync } from 'node:child_process';
import { existsSync, mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { parseArgs } from 'node:util';
import { generate, moduleOf, partsOf } from './component.mjs';
import { firstDifference, loadKit } from './oracle.mjs';
import { simplifications } from './phrase.mjs';

const number = (value) => ({ type: 'string', default: String(value) });
const { values, positionals } = parseArgs({ allowPositionals: true, options: { count: number(500), seed: number(0), show: number(5) } });
const [kit, ngcast] = positionals;
const { compareFile, link: official } = await loadKit(kit);

const BATCH = 250;
const FAILURES = ['differs', 'refused', 'accepted', 'crashed'];

/** Links each module with ngcast. */
function ours(codes) {
  const folder = mkdtempSync(join(tmpdir(), 'ngcast-differential-'));
  try {
    mkdirSync(join(folder, 'in'));
    codes.forEach((code, at) => writeFileSync(join(folder, 'in', `${at}.mjs`), code));
    const run = spawnSync(ngcast, ['link', 'in', '--out-dir', 'out', '--angular', '22.3'], { cwd: folder, encoding: 'utf8', maxBuffer: 2 ** 28 });
    if (run.error) throw run.error;
    if (run.status > 1 || run.signal) return codes.length > 1 ? codes.flatMap((code) => ours([code])) : [{ crash: run.stderr }];
    const errors = run.stderr.split(/^(?=error)/m);
    return codes.map((_, at) => {
      const file = join(folder, 'out', `${at}.mjs`);
      if (existsSync(file)) return { output: readFileSync(file, 'utf8') };
      return { refusal: errors.find((error) => error.includes(`${join('in', `${at}.mjs`)}:`))?.split('\n')[0] ?? 'no output' };
    });
  } finally {
    rmSync(folder, { recursive: true });
  }
}

async function judge(code, actual) {
  if (actual.crash !== undefined) return { verdict: 'crashed', detail: actual.crash.slice(0, 300) };
  const expected = await official(code);
  if (expected.crash) return { verdict: 'official linker breaks', detail: expected.crash };
  if (expected.refusal) return { verdict: actual.refusal ? 'both refuse' : 'accepted', detail: expected.refusal };
  if (actual.refusal) return { verdict: 'refused', detail: actual.refusal };
  const failed = compareFile(expected.output, actual.output).find((check) => check.problem);
  if (!failed) return { verdict: 'same' };
  return { verdict: 'differs', detail: failed.problem === 'differs' ? firstDifference(failed) : failed.problem };
}

async function* judgeAll(phrases) {
  const codes = phrases.map(moduleOf);
  for (const [at, actual] of ours(codes).entries()) yield { phrase: phrases[at], ...(await judge(codes[at], actual)) };
}

async function shrink(failure) {
  const candidates = simplifications(failure.phrase);
  for (let batch; (batch = Array.from({ length: 16 }, () => candidates.next().value).filter(Boolean)).length; ) {
    for await (const smaller of judgeAll(batch)) {
      if (smaller.verdict === failure.verdict) return shrink({ ...failure, ...smaller });
    }
  }
  return failure;
}

/** Failures whose details have the same shape are probably of one kind. */
const kindOf = ({ verdict, detail }) => `${verdict} ${detail.match(/^[-+] .*?ɵɵ\w+|^[A-Za-z][^"`'[]*/gm)?.join().replace(/\d/g, '')}`;

const counts = new Map();
const failures = [];
const end = Number(values.seed) + Number(values.count);
for (let first = Number(values.seed); first < end; first += BATCH) {
  const seeds = Array.from({ length: Math.min(BATCH, end - first) }, (_, at) => first + at);
  (await Array.fromAsync(judgeAll(seeds.map(generate)))).forEach((result, at) => {
    counts.set(result.verdict, (counts.get(result.verdict) ?? 0) + 1);
    if (FAILURES.includes(result.verdict)) failures.push({ seed: seeds[at], ...result });
  });
}

failures.sort((a, b) => a.phrase.toString().length - b.phrase.toString().length);
const kinds = [...Map.groupBy(failures, kindOf).values()].toSorted((a, b) => b.length - a.length);
for (const kind of kinds.slice(0, Number(values.show))) {
  const { seed, verdict, phrase, detail } = await shrink(kind[0]);
  const { fields, template } = partsOf(phrase);
  console.log(`seed ${seed} (${kind.length} alike) ${verdict}: ${fields}template: ${JSON.stringify(template)}\n${detail}\n`);
}
console.log([...counts].map(([verdict, count]) => `${verdict}: ${count}`).join(', '));
console.log(`${(counts.get('same') ?? 0) + (counts.get('both refuse') ?? 0)} passed, ${failures.length} failed`);
process.exitCode = failures.length ? 1 : 0;
