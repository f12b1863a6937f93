/** Where the native binding and command line for this machine are. */

import { existsSync } from 'node:fs';
import { createRequire } from 'node:module';
import { dirname, join } from 'node:path';

interface Manifest {
  version: string;
  optionalDependencies?: Record<string, string>;
}

const SCOPE = '@ngcast/';
const require = createRequire(import.meta.url);

/** Such as `darwin-arm64` or `linux-x64-musl`. */
export function platformName(): string {
  const name = `${process.platform}-${process.arch}`;
  return process.platform === 'linux' && !hasGlibc() ? `${name}-musl` : name;
}

function hasGlibc(): boolean {
  // A report takes milliseconds, so a file that only one kind of system has is tried first.
  if (existsSync('/etc/alpine-release')) return false;
  if (existsSync('/etc/ld.so.cache')) return true;
  const report = process.report.getReport() as { header: { glibcVersionRuntime?: string } };
  return report.header.glibcVersionRuntime !== undefined;
}

/**
 * The path of a file that was built for this platform. The tarball of `cargo xtask dist` holds its
 * own. From a registry, they come in a package for each platform, and npm installs the one that fits.
 */
export function nativeFile(name: string): string {
  const platform = platformName();
  const own = join(import.meta.dirname, '../native', platform);
  return join(existsSync(own) ? own : platformPackage(platform), name);
}

function platformPackage(platform: string): string {
  const name = SCOPE + platform;
  const { version, optionalDependencies = {} } = require('../package.json') as Manifest;
  if (!(name in optionalDependencies)) {
    const others = Object.keys(optionalDependencies).filter((it) => it.startsWith(SCOPE));
    const known = others.map((it) => it.slice(SCOPE.length)).join(', ');
    throw new Error(
      `this ngcast package has no build for ${platform}${known && `, only for ${known}`}; ` +
        "make one by running `cargo xtask dist` in ngcast's repository on this machine",
    );
  }
  const remedy = `run \`npm install --save-optional ${name}@${version}\``;
  let manifest: string;
  try {
    manifest = require.resolve(`${name}/package.json`);
  } catch {
    throw new Error(
      `ngcast needs the package ${name}, which is not installed. That happens when optional ` +
        `dependencies are omitted, or node_modules comes from another platform; ${remedy}`,
    );
  }
  const found = (require(manifest) as Manifest).version;
  if (found !== version) throw new Error(`ngcast ${version} found ${name} ${found}; ${remedy}`);
  return dirname(manifest);
}
