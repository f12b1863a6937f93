// Copies of the sample application. NGCAST_KIT names the kit, whose packages they use.
import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';

export const CART = 'src/app/cart.html';

export function write(root, files) {
  for (const [name, content] of Object.entries(files)) {
    fs.mkdirSync(path.dirname(path.join(root, name)), { recursive: true });
    const text = typeof content === 'string' ? content : JSON.stringify(content);
    fs.writeFileSync(path.join(root, name), text);
  }
}

export function installPackages(root) {
  fs.mkdirSync(path.join(root, 'node_modules'), { recursive: true });
  for (const name of ['rxjs', 'tslib', 'typescript', '@angular']) {
    const installed = path.join(process.env.NGCAST_KIT, 'node_modules', name);
    fs.symlinkSync(installed, path.join(root, 'node_modules', name));
  }
}

/** A folder that is removed when the process ends. Its path has a space, as many do. */
export function temporaryFolder(prefix = 'ngcast editor ') {
  const folder = fs.realpathSync(fs.mkdtempSync(path.join(os.tmpdir(), prefix)));
  process.on('exit', () => fs.rmSync(folder, { recursive: true, force: true, maxRetries: 5 }));
  return folder;
}

/** The application, with `files` added or replaced. */
export function workspace(files = {}) {
  const root = path.join(temporaryFolder(), 'shop');
  fs.cpSync(path.join(import.meta.dirname, 'app'), root, { recursive: true });
  installPackages(root);
  write(root, files);
  return root;
}
