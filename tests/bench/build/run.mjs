// Usage: node bench.mjs NGCAST KIT [TSCONFIG...] [--ngc]
// Times `build --raw-styles --no-types` against the Rust peer's transformAngularFileSync over the same files, and with
// --ngc against the project's own ngc. With no TSCONFIG, it uses two generated applications, one ten times the other.
import { spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import fs from 'node:fs';
import { createRequire } from 'node:module';
import path from 'node:path';
import { createInterface } from 'node:readline';
import { parseArgs } from 'node:util';
import { generate } from './generate.mjs';

const { values, positionals } = parseArgs({ allowPositionals: true, options: { ngc: { type: 'boolean' } } });
const [ngcast, kit, ...given] = positionals.map((argument) => path.resolve(argument));
const peer = createRequire(path.join(kit, 'package.json'))('@oxc-angular/binding-linux-x64-gnu');
const work = path.join(kit, 'out', 'bench-build');
const out = path.join(work, 'out');
const ROUNDS = 7;

const median = (numbers) => numbers.toSorted((left, right) => left - right)[numbers.length >> 1];

/** The CPU seconds of a process, and its output. Node cannot ask for a child's, but the shell can. */
function measure(command, cwd) {
  fs.rmSync(out, { recursive: true, force: true });
  const script = ['-c', 'TIMEFORMAT="%3U %3S"; time "$@"', 'bash', ...command];
  const { status, stdout, stderr } = spawnSync('bash', script, { cwd, encoding: 'utf8', maxBuffer: Infinity });
  if (status !== 0) throw new Error(stderr);
  const [user, system] = stderr.trim().split('\n').at(-1).replaceAll(',', '.').split(' ').map(Number);
  return { cpu: user + system, stdout };
}

/** A function that times the peer. It works in memory, with the templates and styles already read. */
async function preparePeer(files) {
  const jobs = await Promise.all(files.map(async (file) => {
    const source = fs.readFileSync(file, 'utf8');
    const { templateUrls, styleUrls } = await peer.extractComponentUrls(source, file);
    const read = (url) => fs.readFileSync(path.join(path.dirname(file), url), 'utf8');
    const templates = Object.fromEntries(templateUrls.map((url) => [url, read(url)]));
    return [source, file, {}, { templates, styles: Object.fromEntries(styleUrls.map((url) => [url, [read(url)]])) }];
  }));
  return () => {
    const start = process.cpuUsage();
    for (const job of jobs) peer.transformAngularFileSync(...job);
    const { user, system } = process.cpuUsage(start);
    return (user + system) / 1e6;
  };
}

const buildArguments = (tsconfig) =>
  ['build', '-p', tsconfig, '--out-dir', out, '--root-dir', path.dirname(tsconfig), '--raw-styles', '--no-types'];

const buildTime = (tsconfig) => measure([ngcast, ...buildArguments(tsconfig)], path.dirname(tsconfig)).cpu;

/** Peak megabytes. `--watch` keeps the process there to be asked, at a slight cost. */
async function buildMemory(tsconfig) {
  const child = spawn(ngcast, [...buildArguments(tsconfig), '--watch']);
  for await (const line of createInterface({ input: child.stderr })) if (/^(built|wrote)/.test(line)) break;
  const [, kilobytes] = /VmHWM:\s*(\d+)/.exec(fs.readFileSync(`/proc/${child.pid}/status`, 'utf8'));
  child.kill();
  await once(child, 'exit');
  return kilobytes / 1024;
}

function measureNgc(tsconfig) {
  const root = path.dirname(tsconfig);
  const manifest = createRequire(tsconfig).resolve('@angular/compiler-cli/package.json');
  const bin = path.join(path.dirname(manifest), 'bundles/src/bin/ngc.js');
  const tellMemory = 'data:text/javascript,process.on("exit", () => console.log("" + process.resourceUsage().maxRSS))';
  const { cpu, stdout } = measure([process.execPath, '--import', tellMemory, bin, '-p', tsconfig, '--outDir', out, '--rootDir', root], root);
  return { cpu, memory: stdout.trim().split('\n').at(-1) / 1024 };
}

async function compare(tsconfig) {
  const root = path.dirname(tsconfig);
  buildTime(tsconfig);
  const files = fs.globSync('**/*.js', { cwd: out }).map((file) => path.join(root, file.replace(/js$/, 'ts')));
  const peerTime = await preparePeer(files);
  // They take turns, so that both meet the same load on the machine.
  const rounds = Array.from({ length: ROUNDS }, () => [buildTime(tsconfig), peerTime()]);
  const [ours, theirs] = [0, 1].map((side) => median(rounds.map((round) => round[side])));
  const memory = await buildMemory(tsconfig);
  const report = [
    `${path.basename(root)}, ${files.length} files: ngcast ${ours.toFixed(3)} s, ${memory.toFixed(0)} MB`,
    `peer ${theirs.toFixed(3)} s (${(theirs / ours).toFixed(1)}x)`,
  ];
  if (values.ngc) {
    const ngc = measureNgc(tsconfig);
    report.push(`ngc ${ngc.cpu.toFixed(1)} s (${(ngc.cpu / ours).toFixed(0)}x), ${ngc.memory.toFixed(0)} MB (${(ngc.memory / memory).toFixed(1)}x)`);
  }
  console.log(report.join('; '));
  return memory;
}

for (const tsconfig of given) await compare(tsconfig);
if (!given.length) {
  const sizes = [generate(path.join(work, 'usual'), 300), generate(path.join(work, 'tenfold'), 3000)];
  const memory = [await compare(sizes[0]), await compare(sizes[1])];
  // Measured anew: a virtual machine takes idle pages back, and the peer's turn leaves the larger build idle for longer.
  const cpu = sizes.map((tsconfig) => median(Array.from({ length: ROUNDS }, () => buildTime(tsconfig))));
  console.log(`ten times the size: ${(cpu[1] / cpu[0]).toFixed(1)}x the CPU, ${(memory[1] / memory[0]).toFixed(1)}x the memory`);
}
