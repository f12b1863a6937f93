/** Has Less find its imports as Angular does, and learns which files it reads. */

import { absolute } from '../../files.js';

interface FileManager {
  supports(name: string): boolean;
  supportsSync(): boolean;
  loadFile(name: string, ...context: unknown[]): Promise<{ filename: string }>;
}

interface Less {
  FileManager: new () => FileManager;
}

interface PluginManager {
  getFileManagers(): FileManager[];
  addFileManager(manager: FileManager): void;
}

/** The files go into `read`, so that a build does not write over them. */
export function lessImportsPlugin(read: Set<string>): object {
  return {
    install(less: Less, plugins: PluginManager): void {
      // Vite's own looks among the packages before the include paths: `@import 'base'` would get a script.
      const [ofVite] = plugins.getFileManagers();
      const own = new less.FileManager();
      const manager = new less.FileManager();
      manager.supports = (name) => ofVite?.supports(name) ?? true;
      manager.supportsSync = () => false;
      manager.loadFile = async (name, ...context) => {
        const file = await own.loadFile(name, ...context).catch(async (error: unknown) => {
          if (!ofVite) throw error;
          // It is read again, since Vite rewrites each `url()`, and Less does that too.
          const { filename } = await ofVite.loadFile(name, ...context);
          return own.loadFile(filename, ...context);
        });
        read.add(absolute(file.filename));
        return file;
      };
      plugins.addFileManager(manager);
    },
  };
}
