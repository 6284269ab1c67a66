// Reads the editor's text as far as it goes.
import { dialectOf } from '../dialect';
import { readingsOf } from '../paste';
import { Misunderstood, type Language, type Statement } from '../syntax/tree';
import { sketch } from '../translate';
import { environment } from './globals';

export interface Draft {
  /** The text with spaces for whatever is not code. */
  code: string;
  language: Language;
  program: Statement[];
}

/** `isUnfinished` says that it is not to be taken for JavaScript just because it parses. */
export function readDraft(text: string, isUnfinished = false): Draft {
  try {
    const parses = (code: string) => !isUnfinished && environment.parses(code);
    const isJavaScript = parses(text);
    const [code] = readingsOf(text, isJavaScript, environment);
    const language = dialectOf(code, code === text ? isJavaScript : parses(code), environment) ?? 'JavaScript';
    return { code, language, program: sketch(code, language, environment) };
  } catch (error) {
    if (error instanceof Misunderstood) return { code: text, language: 'JavaScript', program: [] };
    throw error;
  }
}
