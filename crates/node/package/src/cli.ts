#!/usr/bin/env node
/** The package's bin: the native command line, told where the package's TypeScript is. */

import { spawnSync } from 'node:child_process';
import { typescriptFolder } from './native.js';
import { nativeFile } from './platform.js';

function nativeProgram(): string {
  try {
    return nativeFile(process.platform === 'win32' ? 'ngcast.exe' : 'ngcast');
  } catch (error) {
    console.error(`error: ${(error as Error).message}`);
    process.exit(2);
  }
}

const program = nativeProgram();
const env = { ...process.env, NGCAST_TYPESCRIPT: typescriptFolder() };
const args = process.argv.slice(2);

if (args[0] === 'extract-i18n') {
  // It bundles the application, which only Node can.
  const { extractCommand } = await import('./i18n/command.js');
  process.exit(await extractCommand(args.slice(1)));
}
if (args[0] === 'package') {
  // The bundler and Sass are packages of Node's.
  const { packageCommand } = await import('./library/command.js');
  process.exit(await packageCommand(args.slice(1)));
}

if (process.platform !== 'win32') {
  // Becoming the program leaves no parent that could be signalled in its place.
  process.execve?.(program, ['ngcast', ...args], env);
}
const { status, error } = spawnSync(program, args, { env, stdio: 'inherit' });
if (error) throw error;
process.exitCode = status ?? 2;
