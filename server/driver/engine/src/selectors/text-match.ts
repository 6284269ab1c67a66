// Turns a string or a regular expression into a test on text.
import type { TextMatch } from '../generated';
import { natively } from './error';

export type Pattern = Extract<TextMatch, { regex: string }>;
export type TextTest = (text: string) => boolean;

const UNTIDY = /[^\S ]|[\u200b\u00ad]| {2}|^ | $/;

export function normalizeWhiteSpace(text: string): string {
  if (!UNTIDY.test(text)) return text;
  return text
    .replace(/[\u200b\u00ad]/g, '')
    .trim()
    .replace(/\s+/g, ' ');
}

export const escapeRegex = (text: string) => text.replace(/[\\^$.*+?()[\]{}|/]/g, '\\$&');

/** Compares text as it is: whole if exact, else as a substring in any case. */
export function verbatimTest(match: TextMatch): TextTest {
  if ('regex' in match) {
    const pattern = natively(() => new RegExp(match.regex, match.flags));
    // Unlike `test`, `search` keeps no position between calls.
    return text => text.search(pattern) >= 0;
  }
  if (match.exact) return text => text === match.text;
  const wanted = match.text.toLowerCase();
  return text => text.toLowerCase().includes(wanted);
}

/** Ignores differences in white space, unless the match is a regular expression. */
export function normalizedTest(match: TextMatch): TextTest {
  if ('regex' in match) return verbatimTest(match);
  const test = verbatimTest({ text: normalizeWhiteSpace(match.text), exact: match.exact });
  return text => test(normalizeWhiteSpace(text));
}

/** A string that every matching text contains, give or take case and white space. It may be empty. */
export function requiredText(match: TextMatch): string {
  if (!('regex' in match)) return match.text;
  const { regex, flags } = match;
  // Alternatives, Unicode case folding and escapes that take an argument are not worth analysing.
  if (/\||\\[ckpPux\d]/.test(regex) || /[uv]/.test(flags)) return '';
  let outline = regex.replace(/\\[^]|\[(?:\\[^]|[^\]\\])*\]/g, '.');
  for (let last = ''; last !== outline;) [last, outline] = [outline, outline.replace(/\([^()]*\)/g, '.')];
  const runs = outline.replace(/[^]?(?:[?*]|\{[^}]*\})/g, '.').match(/[\w ]+/g) ?? [];
  return runs.reduce((longest, run) => (run.length > longest.length ? run : longest), '');
}

/** Drops what matching may ignore: white space, case, and the letters whose lower case depends on their context. */
function skeleton(text: string): string {
  return text.toLowerCase().replace(/[\s\u200b\u00adσς]+/g, '');
}

/**
 * A quick test that passes whenever the match would, for this text or for any part of it.
 * It scans the raw text once and copies nothing.
 */
export function screeningTest(match: TextMatch): TextTest {
  const letters = skeleton(requiredText(match))
    .replace(/\u0307/g, '')
    .slice(0, 40);
  // Only ASCII has case rules simple enough to spell out. U+0130 and U+212A have it as their lower case.
  if (/[^!-~]/.test(letters)) {
    const wanted = skeleton(requiredText(match));
    return text => skeleton(text).includes(wanted);
  }
  const lookalikes: Record<string, string> = { i: '[i\u0130]', k: '[k\u212a]' };
  const source = [...letters].map(letter => lookalikes[letter] ?? letter.replace(/\W/, '\\$&'));
  const pattern = new RegExp(source.join('[\\s\u200b\u00adσ\u0307]*'), 'i');
  return text => pattern.test(text);
}
