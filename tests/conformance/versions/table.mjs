// The thresholds of crates/capabilities/src/table.rs, each with the releases on its two sides.
import fs from 'node:fs';

const read = (file) => fs.readFileSync(new URL(file, import.meta.url), 'utf8');

export const RELEASES = read('releases.txt').match(/\d+\.\d+\.\d+/g);

const compare = (a, b) => a.localeCompare(b, 'en', { numeric: true });

/** For `name: application >= (20, 3, 15) | (21, 0, 2);`, one entry for each of the two. */
export const thresholds = [];
const ROW = /^ {4}(\w+): (?:application|source) >= ([^;]+);/gm;
for (const [, name, versions] of read('../../../crates/capabilities/src/table.rs').matchAll(ROW)) {
  for (const [, major, minor, patch = 0] of versions.matchAll(/\((\d+), (\d+)(?:, (\d+))?\)/g)) {
    const index = RELEASES.findIndex((release) => compare(release, `${major}.${minor}.${patch}`) >= 0);
    // The rest are about libraries that are older than any application.
    if (index > 0) thresholds.push({ name, before: RELEASES[index - 1], after: RELEASES[index] });
  }
}
