/** `extractLicenses`: the licence of each package that has code or styles in the build. */

import { existsSync, readdirSync, statSync } from 'node:fs';
import { readJson, readText } from '../files.js';
import type { Plan } from '../plan/plan.js';
import type { Output } from './output.js';

export const LICENSES = '3rdpartylicenses.txt';
const PACKAGE_FOLDER = /^.*\/node_modules\/(?:@[^/]+\/)?[^/]+/;
const LICENSE_FILE = /^(licen[cs]e|copying|notice)\b/i;
const RULE = '-'.repeat(80);

export function extractLicenses({ sites, baseFiles }: Output, plan: Plan): void {
  if (!plan.output.extractLicenses) return;
  const chunks = sites.flatMap(({ browser, server }) => [
    ...browser.chunks,
    ...(server?.chunks ?? []),
  ]);
  const folders = new Set<string>();
  for (const [path, bytes] of chunks.flatMap(({ sources }) => [...sources])) {
    const [folder] = PACKAGE_FOLDER.exec(path) ?? [];
    if (folder && bytes > 0) folders.add(folder);
  }
  const packages = [...folders].filter((folder) => existsSync(`${folder}/package.json`));
  const notices = new Set(packages.map(notice).toSorted());
  baseFiles.set(LICENSES, [...notices].map((text) => `${RULE}\n${text}\n`).join(''));
}

function notice(folder: string): string {
  const { name, license } = readJson(`${folder}/package.json`) as Record<string, unknown>;
  const [, named] = /^SEE LICEN[CS]E IN ([^/\\]+)$/i.exec(String(license)) ?? [];
  const texts = readdirSync(folder)
    .filter((file) => LICENSE_FILE.test(file) || file === named)
    .filter((file) => statSync(`${folder}/${file}`).isFile())
    .toSorted()
    .map((file) => readText(`${folder}/${file}`));
  return [`Package: ${String(name)}\nLicense: ${JSON.stringify(license)}\n`, ...texts].join('\n');
}
