// The folder in which the examples of one section run.
import { execFile, spawnSync } from 'node:child_process';
import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { promisify } from 'node:util';

const TSCONFIG = {
  compilerOptions: {
    strict: true,
    experimentalDecorators: true,
    module: 'preserve',
    target: 'es2022',
    outDir: 'out',
    skipLibCheck: true,
  },
};

/** Root reads any file, unless it gives up the right to. */
const AS_USER = process.getuid() === 0 ? ['setpriv', '--bounding-set=-dac_override,-dac_read_search'] : [];

export const canRunAsUser = () => spawnSync('env', [...AS_USER, 'true']).status === 0;

export class Installation {
  /** The packages of `nodeModules`, and the `unpacked` npm package as `ngcast`. */
  constructor(ngcast, nodeModules, unpacked) {
    this.root = fs.realpathSync(fs.mkdtempSync(path.join(os.tmpdir(), 'ngcast-manual-')));
    this.modules = path.join(this.root, 'installed');
    fs.mkdirSync(path.join(this.modules, '.bin'), { recursive: true });
    const link = (target, name) => fs.symlinkSync(target, path.join(this.modules, name));
    for (const name of fs.globSync(['*', '.bin/*'], { cwd: nodeModules })) {
      if (path.basename(name) !== 'ngcast') link(path.join(nodeModules, name), name);
    }
    link(unpacked, 'ngcast');
    // npm makes a package's bin executable only when it installs the package.
    const script = `#!/bin/sh\nexec node "$(dirname "$0")/../ngcast/dist/cli.js" "$@"\n`;
    fs.writeFileSync(path.join(this.modules, '.bin/ngcast'), script, { mode: 0o755 });
    const folders = [path.dirname(ngcast), path.join(this.modules, '.bin'), process.env.PATH];
    this.env = { ...process.env, NO_COLOR: '1', npm_config_loglevel: 'error', npm_config_offline: 'true' };
    this.env.PATH = folders.join(path.delimiter);
  }

  newFolder() {
    const folder = fs.mkdtempSync(path.join(this.root, 'section-'));
    fs.symlinkSync(this.modules, path.join(folder, 'node_modules'));
    fs.writeFileSync(path.join(folder, 'tsconfig.json'), JSON.stringify(TSCONFIG));
    return folder;
  }

  /** What the command prints, without the folder's own path. */
  async run(command, folder, isUnprivileged) {
    const args = [...(isUnprivileged ? AS_USER : []), 'bash', '-c', `{ ${command}\n} 2>&1; true`];
    const { stdout } = await promisify(execFile)('env', args, { cwd: folder, env: this.env });
    return stdout.replaceAll(folder + path.sep, '').replace(/[ \t]+$/gm, '').trimEnd();
  }

  remove() {
    fs.rmSync(this.root, { recursive: true });
  }
}
