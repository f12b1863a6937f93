/** The application's own `@angular/localize/tools`, which read and write translation files. */

import { createRequire } from 'node:module';
import { pathToFileURL } from 'node:url';
import { BuildError } from '../errors.js';
import type { Place } from '../plan/plan.js';

export interface Diagnostics {
  messages: { type: 'warning' | 'error'; message: string }[];
}

export interface ParsedTranslation {
  /** With each placeholder as `{$name}`. */
  text: string;
  messageParts: string[];
  placeholderNames: string[];
}

export interface ParsedFile {
  locale: string | undefined;
  translations: Record<string, ParsedTranslation>;
  diagnostics: Diagnostics;
}

export interface Parser {
  analyze(
    path: string,
    text: string,
  ): { canParse: boolean; diagnostics: Diagnostics; hint: unknown };
  parse(path: string, text: string, hint: unknown): ParsedFile;
}

export interface Serializer {
  serialize(messages: object[]): string;
}

type Format = 'Arb' | 'SimpleJson' | 'Xliff1' | 'Xliff2';
type SerializerName =
  `${Format | 'Xmb'}TranslationSerializer` | 'LegacyMessageIdMigrationSerializer';

export type Tools = Record<`${Format | 'Xtb'}TranslationParser`, new () => Parser> &
  Record<SerializerName, new (...settings: unknown[]) => Serializer> & {
    Diagnostics: new () => Diagnostics;
    checkDuplicateMessages(
      paths: object,
      all: object[],
      handling: string,
      base: string,
    ): Diagnostics;
  };

export async function localizeTools({ projectRoot, packageFile }: Place): Promise<Tools> {
  if (!packageFile('@angular/localize')) {
    throw new BuildError('translations need @angular/localize; run `ng add @angular/localize`');
  }
  const path = createRequire(`${projectRoot}/`).resolve('@angular/localize/tools');
  return (await import(pathToFileURL(path).href)) as Tools;
}
