// Reads the files in cases/. A case is `=== name`, the pasted text, `--- result` and what that result holds.
import { readdirSync, readFileSync } from 'node:fs';
import { parse } from 'acorn';
import { transform } from 'sucrase';
import { isFinder } from '../../server/script/runtime/src/language/api/members';
import { typeOfBuiltIn } from '../../server/script/runtime/src/language/api/types';
import type { Environment } from '../../server/script/runtime/src/language/environment';
import { prepare } from '../../server/script/runtime/src/language/prepare';

export interface PasteCase {
  id: string;
  text: string;
  /** `unchanged`, `error`, `JavaScript`, or the language that it is translated from; then the code or the message. */
  wanted: string;
}

const FOLDER = new URL('cases/', import.meta.url);

/** `<U+00A0>` stands for that character, since the awkward ones cannot be seen. */
function decode(text: string): string {
  return text.replace(/<U\+([\dA-F]{4})>/g, (_, digits: string) => String.fromCharCode(parseInt(digits, 16)));
}

export function loadPasteCases(): PasteCase[] {
  return readdirSync(FOLDER).flatMap(file => {
    const blocks = readFileSync(new URL(file, FOLDER), 'utf8').split(/^=== /m).slice(1);
    return blocks.map(block => {
      const [, name, text = '', wanted = ''] = /^(.*)\n([^]*?)\n--- ([^]*)$/.exec(block) ?? [];
      return { id: `${file.replace('.cases', '')}/${name}`, text: decode(text), wanted: decode(wanted).trimEnd() };
    });
  });
}

function parses(code: string): boolean {
  try {
    const options = { disableESTransforms: true, keepUnusedImports: true };
    const script = transform(code, { transforms: ['typescript'], ...options }).code;
    parse(script, { ecmaVersion: 'latest', sourceType: 'module' });
    return true;
  } catch {
    return false;
  }
}

/** A console in which nothing has been declared. */
export const freshConsole: Environment = {
  parses,
  hasGlobal: name =>
    name in globalThis || typeOfBuiltIn(name) !== undefined || (isFinder(name) && /^[a-z][^_]*$/.test(name)),
  typeOfGlobal: typeOfBuiltIn,
};

/** In the form of `PasteCase.wanted`. Unwrapped JavaScript is shown without the spaces that keep its positions. */
export function outcomeOf(text: string): string {
  const prepared = prepare(text, freshConsole)?.prepared;
  if (!prepared) return 'unchanged';
  if ('error' in prepared) return `error\n${prepared.error.message}`;
  if (prepared.from) return `${prepared.from}\n${prepared.code}`;
  const lines = prepared.code.split('\n').map(line => line.trim());
  return ['JavaScript', ...lines.filter(Boolean)].join('\n');
}
