// Usage: node reference.mjs KIT INPUT EXPECTED
// Writes what the official linker makes of each script under INPUT.
import path from 'node:path';
import { pathToFileURL } from 'node:url';

const [kit, input, expected] = process.argv.slice(2).map((folder) => path.resolve(folder));
const { linkers, read, scripts, write } = await import(pathToFileURL(path.join(kit, 'common.mjs')));

const link = await linkers.official();
for (const file of scripts(input)) {
  write(path.join(expected, file), link(read(input, file), path.join(input, file)) + '\n');
}
