/** Finds the messages of a module, and writes those of an application as a translation file. */

import { mkdirSync, renameSync, writeFileSync } from 'node:fs';
import { posix } from 'node:path';
import { BuildError } from '../errors.js';
import { absolute } from '../files.js';
import { binding, type ScriptText } from '../native.js';
import type { ExtractionPlan } from '../plan/extraction.js';
import { DEFAULT_LOCALE } from '../plan/locale.js';
import { localizeTools, type Diagnostics, type Serializer, type Tools } from './tools.js';

interface Position {
  line: number;
  column: number;
}

interface Location {
  /** As the source map names it. */
  source: string | null;
  start: Position;
  end: Position;
  text: string | null;
}

/** One use of a message, as the binding gives it. */
interface Extracted {
  message: {
    id: string;
    hasCustomId: boolean;
    legacyIds: string[];
    meaning: string;
    description: string;
    parts: string[];
    placeholders: { name: string; messageId: string | null }[];
  };
  location: Location;
  values: Location[];
}

/** The same, with the further fields that the serializers of `@angular/localize` read. */
export interface Message {
  id: string;
  text: string;
}

export async function messagesOf(script: ScriptText): Promise<Message[]> {
  const found = JSON.parse(await binding().extractMessages(script)) as Extracted[];
  const placed = ({ source, start, end, text }: Location): object => {
    const file = source ? absolute(script.name, '..', source) : script.name;
    return { file, start, end, text: text ?? undefined };
  };
  return found.map(({ message, location, values }) => {
    const { id, hasCustomId, parts, placeholders, ...notes } = message;
    const names = placeholders.map(({ name }) => name);
    const byName = (list: unknown[]): object =>
      Object.fromEntries(names.map((name, index) => [name, list[index] ?? undefined]));
    return {
      ...notes,
      id,
      customId: hasCustomId ? id : undefined,
      text: parts.reduce((text, part, index) => `${text}{$${names[index - 1]}}${part}`),
      messageParts: parts,
      placeholderNames: names,
      associatedMessageIds: byName(placeholders.map(({ messageId }) => messageId)),
      substitutionLocations: byName(values.map(placed)),
      location: placed(location),
    };
  });
}

/** Gives the warnings. */
export async function writeMessages(messages: Message[], plan: ExtractionPlan): Promise<string[]> {
  const { build, file, duplicate } = plan;
  const tools = await localizeTools(build);
  const diagnostics = tools.checkDuplicateMessages(posix, messages, duplicate, build.root);
  const texts = (): string[] => diagnostics.messages.map(({ message }) => message);
  if (duplicate === 'error' && texts().length > 0) throw new BuildError(texts().join('\n'));

  const text = serializer(tools, plan, diagnostics).serialize(messages);
  mkdirSync(posix.dirname(file), { recursive: true });
  writeFileSync(`${file}.new`, text);
  renameSync(`${file}.new`, file);
  return texts();
}

function serializer(tools: Tools, plan: ExtractionPlan, diagnostics: Diagnostics): Serializer {
  const { root, i18n } = plan.build;
  const locale = i18n.sourceLocale ?? DEFAULT_LOCALE;
  const usesLegacyIds = false;
  switch (plan.format) {
    case 'xliff':
      return new tools.Xliff1TranslationSerializer(locale, root, usesLegacyIds, {}, posix);
    case 'xliff2':
      return new tools.Xliff2TranslationSerializer(locale, root, usesLegacyIds, {}, posix);
    case 'xmb':
      return new tools.XmbTranslationSerializer(root, usesLegacyIds, posix);
    case 'json':
      return new tools.SimpleJsonTranslationSerializer(locale);
    case 'arb':
      return new tools.ArbTranslationSerializer(locale, root, posix);
    case 'legacy-migrate':
      return new tools.LegacyMessageIdMigrationSerializer(diagnostics);
  }
}
