/** Reads the translation files of a locale. */

import { createHash } from 'node:crypto';
import { existsSync, readFileSync } from 'node:fs';
import { posix } from 'node:path';
import { BuildError } from '../errors.js';
import { readText } from '../files.js';
import type { InlinedScripts } from '../native.js';
import type { LocalePlan } from '../plan/locale.js';
import type { Plan } from '../plan/plan.js';
import { localizeTools, type ParsedFile, type ParsedTranslation, type Tools } from './tools.js';

/** By message id. */
export type Translations = Map<string, ParsedTranslation>;

export interface Faults {
  warnings: string[];
  errors: string[];
}

/** Where XLIFF 1.2 lists a message's source files. That is most of a file, and of parsing it. */
const SOURCE_LOCATION = /<context-group purpose="location">[^]*?<\/context-group>/g;

/** Of two files with one message, the later wins. The source locale has no translations. */
export async function readTranslations(
  plan: Plan,
  locale: LocalePlan,
  faults: Faults,
): Promise<Translations | undefined> {
  if (locale.files.length === 0) return undefined;
  const tools = await localizeTools(plan);
  const merged: Translations = new Map();
  for (const path of existingFiles(locale)) {
    const name = posix.relative(plan.root, path);
    const file = parse(tools, name, readText(path));
    // Angular's builder goes on without an entry that it cannot read, so that is no error here.
    const [first, ...more] = file.diagnostics.messages.filter(({ type, message }) => {
      const isIgnored = plan.i18n.duplicate === 'ignore' && message.startsWith('Duplicated');
      return type === 'error' && !isIgnored;
    });
    const others = more.length > 0 ? ` (and ${more.length} more faults)` : '';
    if (first) faults.warnings.push(oneLine(name, first.message) + others);
    // A file for `de` suits `de-CH`.
    if (file.locale !== undefined && !`${locale.code}-`.startsWith(`${file.locale}-`)) {
      faults.warnings.push(`${name} is for "${file.locale}", but is used for "${locale.code}".`);
    }
    for (const [id, translation] of Object.entries(file.translations)) {
      if (merged.has(id)) {
        report(faults, plan.i18n.duplicate, `${name}: an earlier file translates "${id}" too.`);
      }
      merged.set(id, translation);
    }
  }
  return merged;
}

function existingFiles({ code, files }: LocalePlan): string[] {
  const absent = files.find((path) => !existsSync(path));
  if (absent) throw new BuildError(`cannot find ${absent}, the translation for "${code}"`);
  return files;
}

function parse(tools: Tools, name: string, whole: string): ParsedFile {
  // The line breaks stay, for the positions in error messages.
  const lineBreaks = (text: string): string => text.replace(/[^\n]+/g, '');
  const isXliff = whole.trimStart().startsWith('<') && !whole.includes('<![CDATA[');
  const text = isXliff ? whole.replace(SOURCE_LOCATION, lineBreaks) : whole;
  const parsers = [
    new tools.ArbTranslationParser(),
    new tools.SimpleJsonTranslationParser(),
    new tools.Xliff1TranslationParser(),
    new tools.Xliff2TranslationParser(),
    new tools.XtbTranslationParser(),
  ];
  const reasons = new Set<string>();
  for (const parser of parsers) {
    const { canParse, hint, diagnostics } = parser.analyze(name, text);
    if (canParse) return parser.parse(name, text, hint);
    for (const { type, message } of diagnostics.messages) {
      if (type === 'error' && isXliff) reasons.add(oneLine(name, message));
    }
  }
  const formats = 'valid XLIFF 1.2, XLIFF 2.0, XTB, ARB or JSON with "locale" and "translations"';
  throw new BuildError([`${name} is not ${formats}`, ...reasons].join('\n'));
}

/** `Text ("snippet"): a.xlf@4:2` becomes `a.xlf:5: Text`. */
function oneLine(name: string, message: string): string {
  const [, text, line] = /^(.*?) \("[^]*"\): .*@(\d+):\d+/.exec(message) ?? [];
  return text ? `${name}:${Number(line) + 1}: ${text}` : `${name}: ${message}`;
}

function report(faults: Faults, handling: string, text: string): void {
  if (handling === 'error') faults.errors.push(text);
  else if (handling === 'warning') faults.warnings.push(text);
}

/** Adds what could not be translated. A message that is used twice is named once. */
export function reportUntranslated(
  plan: Plan,
  { code }: LocalePlan,
  { missing, errors }: InlinedScripts,
  faults: Faults,
): void {
  for (const text of new Set(missing)) report(faults, plan.i18n.missing, `[${code}] ${text}`);
  for (const text of new Set(errors)) faults.errors.push(`[${code}] ${text}`);
}

/** A locale as the binding takes it. */
export function localeJson(translations: Translations | undefined, expression: string): string {
  const entries = [...(translations ?? [])].map(([id, { messageParts, placeholderNames }]) => {
    return [id, { parts: messageParts, placeholders: placeholderNames }] as const;
  });
  return JSON.stringify({ translations: translations && Object.fromEntries(entries), expression });
}

/** Changes with any translation of the build. */
export function translationsDigest({ i18n }: Plan): string {
  const digest = createHash('sha256');
  for (const locale of i18n.locales) {
    digest.update(`${locale.code} ${locale.subPath}`);
    for (const path of existingFiles(locale)) digest.update(readFileSync(path));
  }
  return digest.digest('hex');
}
