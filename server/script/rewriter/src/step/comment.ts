// Decides whether a step's words are worth a comment in an export.
import type * as t from '@babel/types';
import { describe } from './words';

interface CommentedCode {
  comment: string;
  code: string;
}

/** The verbs that a description starts with, and the calls that say as much. */
const VERBS: [verb: RegExp, call: RegExp][] = [
  [/^(click|double-click|right-click|middle-click|press and hold)\b/i, /\.(click|dblclick)\(/],
  [/^(type|fill|enter|clear|edit)\b/i, /\.(fill|type|pressSequentially|insertText|clear|press)\(/],
  [/^(check that|wait until|expect)\b/i, /\bexpect\(/],
  [/^(check|uncheck)\b/i, /\.(check|uncheck|setChecked)\(/],
  [/^(select|choose)\b/i, /\.selectOption\(/],
  [/^(open|go to)\b/i, /\.(goto|newPage)\(/],
  [/^press\b/i, /\.press\(/],
  [/^hover\b/i, /\.hover\(/],
  [/^drag\b/i, /\.dragTo\(/],
  [/^upload\b/i, /\.setInputFiles\(/],
  [/^(go|reload|close)\b/i, /\.(goBack|goForward|reload|close)\(/],
];

/** Words that say nothing which the code does not: those that join the others, and the plain names of its terms. */
const PLAIN_WORDS = new Set(
  [
    'a an the and in into on over to with is has have that which times',
    'element field list button link checkbox radio menu item image heading text row cell option tab page address',
    'shown says contains value empty closed opens downloads file',
  ].flatMap(words => words.split(' ')),
);

const wordsOf = (text: string): string[] => text.toLowerCase().match(/[\p{L}\p{N}]+/gu) ?? [];

function repeats(description: string, code: string): boolean {
  const verb = VERBS.find(([verb, call]) => verb.test(description) && call.test(code))?.[0];
  if (!verb) return false;
  const hidden = code.includes('.toBeHidden(') ? 'not' : '';
  const inCode = new Set(wordsOf(`${code} ${code.replace(/(\p{Ll})(\p{Lu})|\\n/gu, '$1 $2')} ${hidden}`));
  // A long text is quoted only in part, and may be cut within a word.
  const rest = description.replace(verb, '').replace(/[\p{L}\p{N}]*…/gu, '');
  return wordsOf(rest).every(word => inCode.has(word) || PLAIN_WORDS.has(word));
}

/** The description, or nothing if it only repeats the code. */
export function commentFor(description: string, code: string, program: t.Program): string {
  const words = description.trim();
  return repeats(words, code) || words === describe(program) ? '' : description;
}

/** Steps of one line that have no comment follow each other with no blank line. */
export function runsOn(previous: CommentedCode | undefined, step: CommentedCode): boolean {
  const isBareLine = ({ comment, code }: CommentedCode) => !comment.trim() && !code.trim().includes('\n');
  return !!previous && isBareLine(previous) && isBareLine(step);
}
