// Turns a result into the text of a result line, and compares two such lines.
import { isDeepStrictEqual } from 'node:util';
import type { EntryResult } from '../support/engine';

/** The text of a result line: `= 3`, `= undefined`, `= <any>` or `! TIMEOUT`. */
export type Outcome = string;

const ANY = '= <any>';
const WORDS = new Map([
  ['undefined', '= undefined'],
  ['locator', '= <locator>'],
  ['unspecified', ANY],
]);
// Escaped, so that a reader sees them and an editor leaves them alone.
const INVISIBLE = /[\u00a0\u00ad\u2000-\u200f\u2028-\u202f\u3000\ufeff]/g;

/** A `type` that disagrees with the value shows in the outcome. */
export function resultOutcome({ type, value }: EntryResult): Outcome {
  if (type === 'undefined' && value !== undefined) return `= <undefined> ${JSON.stringify(value)}`;
  const word = WORDS.get(type);
  if (word) return word;
  const actualType = value === null ? 'null' : Array.isArray(value) ? 'array' : typeof value;
  const escape = (character: string) => `\\u${character.charCodeAt(0).toString(16).padStart(4, '0')}`;
  const json = String(JSON.stringify(value)).replace(INVISIBLE, escape);
  return type === actualType ? `= ${json}` : `= <${type}> ${json}`;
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
