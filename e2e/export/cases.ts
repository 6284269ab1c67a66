// Reads the files in cases/.
import { readFileSync } from 'node:fs';

export const readCaseFile = (name: string) => readFileSync(new URL(`cases/${name}`, import.meta.url), 'utf8');

/** A case is `=== name`, its input, `--- heading` and what is wanted. */
export function readCases(file: string) {
  const blocks = readCaseFile(file).split(/^=== /m).slice(1);
  return blocks.map(block => {
    const [, name = '', input = '', heading = '', wanted = ''] = /^(.*)\n([^]*?)\n--- (.*)\n([^]*)$/.exec(block) ?? [];
    return { name, input, heading, wanted: wanted.trimEnd() };
  });
}
