// Makes JavaScript of whatever was pasted.
import type { Failure } from '../generated';
import { DIALECT_HINT, dialectOf } from './dialect';
import type { Environment } from './environment';
import { readingsOf, WRAPPING_HINT } from './paste';
import { straighten } from './paste/characters';
import { Misunderstood, positionAt, TooDeep, type Dialect } from './syntax/tree';
import { toJavaScript } from './translate';

/** What `Runtime.prepare` gives. It comes before each entry, so ordinary JavaScript must pass at almost no cost. */
type Prepared =
  /** `from` is set if the text was in another language, and the JavaScript is then shown to the user. */
  | { code: string; from?: Dialect }
  /** Says which part was not understood or is nested too deeply, with `line` and `column` in its details. */
  | { error: Failure };

export interface Preparation {
  prepared: Prepared;
  /** For a translation: the offset in the pasted text of each line's statement. */
  origins?: number[];
}

interface Attempt extends Preparation {
  runs: boolean;
}

function refused(text: string, dialect: Dialect, cause: Misunderstood): Prepared {
  const details = positionAt(text, cause.offset);
  const message = `${cause.message} (line ${details.line}, column ${details.column}, read as ${dialect})`;
  if (cause instanceof TooDeep) return { error: { code: 'LIMIT_EXCEEDED', message, details } };
  return { error: { code: 'SYNTAX_ERROR', message: `SyntaxError: ${message}`, details } };
}

function attempt(reading: string, parses: (code: string) => boolean, environment: Environment): Attempt {
  const straight = straighten(reading);
  const isJavaScript = parses(straight);
  const code = isJavaScript ? straight : reading;
  const from = dialectOf(code, isJavaScript, environment);
  // If it still does not parse, the host's parser says why.
  if (!from) return { prepared: { code: straight }, runs: isJavaScript };
  try {
    const { code: translated, origins } = toJavaScript(code, from, environment);
    if (!parses(translated))
      throw new Misunderstood('This code has no valid counterpart in JavaScript', code.search(/\S/));
    return { prepared: { code: translated, from }, origins, runs: true };
  } catch (error) {
    if (!(error instanceof Misunderstood)) throw error;
    return { prepared: refused(code, from, error), runs: false };
  }
}

/** Gives nothing if the text needs no change. */
export function prepare(
  text: string,
  environment: Environment,
  isJavaScript = environment.parses(text),
): Preparation | undefined {
  if (isJavaScript && !DIALECT_HINT.test(text) && !WRAPPING_HINT.test(text)) return undefined;
  const parses = (code: string) => (code === text ? isJavaScript : environment.parses(code));
  try {
    const [first, ...others] = readingsOf(text, isJavaScript, environment);
    let best = attempt(first, parses, environment);
    for (const reading of others) {
      const next = best.runs ? best : attempt(reading, parses, environment);
      if (next.runs) best = next;
    }
    const { prepared } = best;
    return 'code' in prepared && !prepared.from && prepared.code === text ? undefined : best;
  } catch (error) {
    // Strings nested beyond the tokenizer's limit, in text whose language is not known.
    if (error instanceof TooDeep && !isJavaScript) {
      const details = positionAt(text, error.offset);
      return { prepared: { error: { code: 'LIMIT_EXCEEDED', message: error.message, details } } };
    }
    if (error instanceof Misunderstood) return undefined;
    throw error;
  }
}
