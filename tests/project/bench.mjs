// Usage: node bench.mjs NGCAST KIT [TSCONFIG...] [--ngc]
// Times `build --raw-styles --no-types` against the Rust peer's transformAngularFileSync over the same files, and with
// --ngc against the project's own ngc. With no TSCONFIG, it uses two generated applications, one ten times the other.
import { spawnSync } from 'node:child_process';
import fs from 'node:fs';
import { createRequire } from 'node:module';
import path from 'node:path';
import { parseArgs } from 'node:util';
import { generate } from './generate.mjs';

const { values, positionals } = parseArgs({ allowPositionals: true, options: { ngc: { type: 'boolean' } } });
const [ngcast, kit, ...given] = positionals.map((argument) => path.resolve(argument));
const peer = createRequire(path.join(kit, 'package.json'))('@oxc-angular/binding-linux-x64-gnu');
const work = path.join(kit, 'out', 'bench-build');
const out = path.join(work, 'out');
const ROUNDS = 7;

const median = (runs) => runs.toSorted((left, right) => left.cpu - right.cpu)[runs.length >> 1];

/** CPU seconds and peak megabytes of a process, which Python's standard library can report exactly. */
function measure(command, cwd) {
  const script = `import os, subprocess, sys
_, status, used = os.wait4(subprocess.Popen(sys.argv[1:], stdout=subprocess.DEVNULL).pid, 0)
print(used.ru_utime + used.ru_stime, used.ru_maxrss / 1024)
sys.exit(status != 0)`;
  fs.rmSync(out, { recursive: true, force: true });
  const { status, stdout, stderr } = spawnSync('python3', ['-c', script, ...command], { cwd, encoding: 'utf8' });
  if (status !== 0) throw new Error(stderr);
  const [cpu, memory] = stdout.split(' ').map(Number);
  return { cpu, memory };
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
    return { cpu: (user + system) / 1e6 };
  };
}

function measureBuild(tsconfig) {
  const root = path.dirname(tsconfig);
  return measure([ngcast, 'build', '-p', tsconfig, '--out-dir', out, '--root-dir', root, '--raw-styles', '--no-types'], root);
}

async function compare(tsconfig) {
  const root = path.dirname(tsconfig);
  measureBuild(tsconfig);
  const files = fs.globSync('**/*.js', { cwd: out }).map((file) => path.join(root, file.replace(/js$/, 'ts')));
  const measurePeer = await preparePeer(files);
  // They take turns, so that both meet the same load on the machine.
  const rounds = Array.from({ length: ROUNDS }, () => [measureBuild(tsconfig), measurePeer()]);
  const [ours, theirs] = [0, 1].map((side) => median(rounds.map((round) => round[side])));
  const report = [
    `${path.basename(root)}, ${files.length} files: ngcast ${ours.cpu.toFixed(3)} s, ${ours.memory.toFixed(0)} MB`,
    `peer ${theirs.cpu.toFixed(3)} s (${(theirs.cpu / ours.cpu).toFixed(1)}x)`,
  ];
  if (values.ngc) {
    const manifest = createRequire(tsconfig).resolve('@angular/compiler-cli/package.json');
    const bin = path.join(path.dirname(manifest), 'bundles/src/bin/ngc.js');
    const { cpu, memory } = measure([process.execPath, bin, '-p', tsconfig, '--outDir', out, '--rootDir', root], root);
    report.push(`ngc ${cpu.toFixed(1)} s (${(cpu / ours.cpu).toFixed(0)}x), ${memory.toFixed(0)} MB (${(memory / ours.memory).toFixed(1)}x)`);
  }
  console.log(report.join('; '));
}

for (const tsconfig of given) await compare(tsconfig);
if (!given.length) {
  const sizes = [generate(path.join(work, 'usual'), 300), generate(path.join(work, 'tenfold'), 3000)];
  for (const tsconfig of sizes) await compare(tsconfig);
  // Measured anew: a virtual machine takes idle pages back, and the peer's turn leaves the larger build idle for longer.
  const [small, large] = sizes.map((tsconfig) => median(Array.from({ length: ROUNDS }, () => measureBuild(tsconfig))));
  console.log(`ten times the size: ${(large.cpu / small.cpu).toFixed(1)}x the CPU, ${(large.memory / small.memory).toFixed(1)}x the memory`);
}
