/** Learns which files Less reads, so that a build does not write over them. */

import { absolute } from '../../files.js';

interface PreProcessor {
  process(text: string, extra: { fileInfo: { filename: string } }): string;
}

export function lessImportsPlugin(files: Set<string>): object {
  const recorder: PreProcessor = {
    process(text, { fileInfo }) {
      files.add(absolute(fileInfo.filename));
      return text;
    },
  };
  return {
    install(_less: unknown, manager: { addPreProcessor(processor: PreProcessor): void }): void {
      manager.addPreProcessor(recorder);
    },
  };
}
