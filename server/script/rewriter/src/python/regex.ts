// Translates regular expressions.
import type * as t from '@babel/types';
import { escapeUnprintable, lookUp } from '../text';
import { refuse, string } from './code';
import type { PythonFile } from './file';

const TOKEN = /\\u[\da-f]{4}|\\x[\da-f]{2}|\\[^]|\(\?<[=!]|\(\?<[^>]*>|\(\?[^]|\[\^?\]|\{,|[^]/giu;
const FLAGS: Record<string, string> = { i: 'IGNORECASE', m: 'MULTILINE', s: 'DOTALL' };
const WORD = 'A-Za-z0-9_';
/** Python's own `\d` and `\w` take in every script, and its `$` also matches before a last line break. */
const OUTSIDE_SETS: Record<string, string> = {
  '\\d': '[0-9]',
  '\\D': '[^0-9]',
  '\\w': `[${WORD}]`,
  '\\W': `[^${WORD}]`,
  '\\b': '(?a:\\b)',
  '\\B': '(?a:\\B)',
};
const INSIDE_SETS: Record<string, string> = { '\\d': '0-9', '\\w': WORD };

/** Playwright hands a pattern to the browser, which reads it as JavaScript; but Python must still compile it. */
export type Reader = 'browser' | 'python';

function check(node: t.RegExpLiteral, token: string, isInSet: boolean, reader: Reader): void {
  const isOddEscape = /^\\[a-zA-Z]$/.test(token) && !/[dDwWsSbBfnrtv]/.test(token);
  const isOddGroup = !isInSet && /^(\(\?[^:=!<]|\[\^?\]|\{,)$/.test(token);
  const isOddInSet = isInSet && (token === '\\B' || (reader === 'python' && /^\\[DW]$/.test(token)));
  if (isOddEscape || isOddGroup || isOddInSet)
    refuse(node, `Python's regular expressions do not read \`${token}\` the same way`);
}

function patternOf(node: t.RegExpLiteral, reader: Reader): string {
  if (/\(\?<[=!][^)]*[*+?{|]/.test(node.pattern.replace(/\\./g, 'x')))
    refuse(node, "Python's look-behind must have a fixed width");
  let isInSet = false;
  return node.pattern.replace(TOKEN, (token, at: number) => {
    check(node, token, isInSet, reader);
    const wasInSet = isInSet;
    if (token === '[' || token.endsWith(']')) isInSet = token === '[' || (token === '\\]' && isInSet);
    if (wasInSet && /^\\[dws]-[^\]]/i.test(node.pattern.slice(at)))
      refuse(node, `Python reads \`${token}-\` as a range; write \`\\-\``);
    if (wasInSet)
      return token === '[' ? '\\[' : ((reader === 'python' ? lookUp(INSIDE_SETS, token) : undefined) ?? token);
    // Nothing here can read a group by its name.
    if (/^\(\?<.*>$/.test(token)) return '(';
    if (reader === 'browser') return token;
    if (token === '$' && !node.flags.includes('m')) return '\\Z';
    return token === '.' && !node.flags.includes('s')
      ? '[^\\n\\r\\u2028\\u2029]'
      : (lookUp(OUTSIDE_SETS, token) ?? token);
  });
}

/** The pattern's literal, and its flags if it has any. */
export function regexParts(
  node: t.RegExpLiteral,
  reader: Reader,
  file: PythonFile,
): { pattern: string; flags: string } {
  const odd = /[^gims]/.exec(node.flags);
  if (odd) refuse(node, `Python has no \`${odd[0]}\` flag`);
  file.module('re');
  const text = patternOf(node, reader);
  const mark = ['"', "'"].find(each => !text.includes(each));
  return {
    pattern: mark && escapeUnprintable(text) === text ? `r${mark}${text}${mark}` : string(text),
    flags: [...node.flags].flatMap(flag => (FLAGS[flag] ? `re.${FLAGS[flag]}` : [])).join(' | '),
  };
}

export function compileRegex(node: t.RegExpLiteral, file: PythonFile): string {
  const { pattern, flags } = regexParts(node, 'browser', file);
  return `re.compile(${pattern}${flags && `, ${flags}`})`;
}
