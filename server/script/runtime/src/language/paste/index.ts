// Finds the code in pasted text.
import type { Environment } from '../environment';
import { locatorInError } from './error-text';
import { withoutGutters, withoutPrompts } from './margins';
import { unfence, untick } from './markdown';

/** Valid JavaScript with none of these has no wrapping. A fence, for one, parses as a tagged template. */
export const WRAPPING_HINT = /^\s*(?:`|Locator:|\d+ ?\|)|```|[\u200c\u200d]/;

/**
 * The ways to read the text, likeliest first. Each has the length of the text, with spaces for all that is not code.
 * `isJavaScript` says that the text parses as it is.
 */
export function readingsOf(text: string, isJavaScript: boolean, environment: Environment): [string, ...string[]] {
  const given = text.split('\n');
  const lines = untick(unfence(given));
  const isValid = lines === given ? isJavaScript : environment.parses(lines.join('\n'));
  const locator = locatorInError(lines, isValid, environment);
  const framed = locator ? [locator] : withoutGutters(lines, isValid);
  const readings = framed.length > 0 || isValid ? framed : withoutPrompts(lines).map(each => untick(unfence(each)));
  const [first = lines.join('\n'), ...others] = readings.map(each => each.join('\n'));
  return [first, ...others];
}
