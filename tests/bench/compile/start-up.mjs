// Usage: node start-up.mjs KIT NGCAST
// Times a whole `ngcast compile` of a small template beside a Node that only imports @angular/compiler.
import { execFileSync } from 'node:child_process';
import path from 'node:path';

const [kit, ngcast] = process.argv.slice(2).map((given) => path.resolve(given));
const example = path.join(import.meta.dirname, '../../../docs/examples/todo');

function bestMilliseconds(command, ...args) {
  const times = Array.from({ length: 15 }, () => {
    const start = performance.now();
    execFileSync(command, args, { cwd: kit });
    return performance.now() - start;
  });
  return Math.min(...times);
}

const ours = bestMilliseconds(ngcast, 'compile', `${example}.html`, '--directives', `${example}.directives.json`);
const theirs = bestMilliseconds(process.execPath, '--input-type=module', '--eval', 'import "@angular/compiler"');
console.log(`a small template as a whole process: ${ours.toFixed(1)} ms`);
console.log(`  importing @angular/compiler: ${theirs.toFixed(1)} ms; ngcast is ${(theirs / ours).toFixed(0)}x`);
