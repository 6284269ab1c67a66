// Turns a result or an error into the text that a case records, and compares two such texts.
import { isDeepStrictEqual } from 'node:util';
import type { EntryResult } from '../support/engine';
import { LOG_HEADING, stableLines } from './message';

/** `= 3`, `= undefined`, `= <any>`, or `! TIMEOUT` and the lines of its message. */
export type Outcome = string;

const ANY = '= <any>';
const ANY_MESSAGE = ' <any>';
const WORDS = new Map([
  ['undefined', '= undefined'],
  ['locator', '= <locator>'],
  ['unspecified', ANY],
]);
// Escaped, so that a reader sees them and an editor leaves them alone.
const INVISIBLE = /[\r\u00a0\u00ad\u2000-\u200f\u2028-\u202f\u3000\ufeff]/g;

const escape = (character: string) => `\\u${character.charCodeAt(0).toString(16).padStart(4, '0')}`;

/** A `type` that disagrees with the value shows in the outcome. */
export function resultOutcome({ type, value }: EntryResult): Outcome {
  if (type === 'undefined' && value !== undefined) return `= <undefined> ${JSON.stringify(value)}`;
  const word = WORDS.get(type);
  if (word) return word;
  const actualType = value === null ? 'null' : Array.isArray(value) ? 'array' : typeof value;
  const json = String(JSON.stringify(value)).replace(INVISIBLE, escape);
  return type === actualType ? `= ${json}` : `= <${type}> ${json}`;
}

/** The message is left out where `wanted` says that only the code counts. */
export function errorOutcome(code: string, message: string, wanted: Outcome | undefined): Outcome {
  if (wanted?.startsWith('! ') && wanted.endsWith(ANY_MESSAGE)) return `! ${code}${ANY_MESSAGE}`;
  const lines = stableLines(message.replace(INVISIBLE, escape));
  return [`! ${code}`, ...lines.map(line => `: ${line}`.trimEnd())].join('\n');
}

export function hasLog(outcome: Outcome | undefined): boolean {
  return outcome?.includes(`\n: ${LOG_HEADING}\n`) ?? false;
}

/** Whether the two are the same error, but for a call log that ends early in `got`. */
export function isCutShort(got: Outcome | undefined, whole: Outcome | undefined): boolean {
  return hasLog(whole) && Boolean(whole?.startsWith(`${got}\n`));
}

/** The order of an object's keys does not count. */
export function satisfies(got: Outcome, wanted: Outcome | undefined): boolean {
  if (got === wanted) return true;
  if (!wanted?.startsWith('= ') || !got.startsWith('= ')) return false;
  if (wanted === ANY) return true;
  try {
    return isDeepStrictEqual(JSON.parse(got.slice(2)), JSON.parse(wanted.slice(2)));
  } catch {
    return false;
  }
}
