// Splits text into tokens. It accepts anything: what it does not know becomes a symbol, and a string may be left open.
import { readString, type StringLiteral } from './strings';
import { MAX_DEPTH, TooDeep, type Language, type Span } from './tree';

/** `unknown` accepts the comments and strings of every language, for text whose language is yet to be found. */
export type Lexicon = Language | 'unknown';

export interface Token extends Span {
  kind: 'name' | 'number' | 'string' | 'regex' | 'symbol' | 'comment' | 'end';
  /** Empty for a string, so that its content is never taken for syntax. */
  text: string;
  /** Its column, if it is the first on its line. */
  indent: number | undefined;
  literal?: StringLiteral;
}

/** Characters of no width, which come along from web pages. */
export const INVISIBLE = /[\u00ad\u200b-\u200f\u2060\ufeff]/g;

const SPACE = /[\s\u00ad\u200b-\u200f\u2060]+/y;
const NAME = /[A-Za-z_$\u00c0-\u167f\u3040-\ud7ff][\w$\u00ad\u00c0-\u167f\u200b-\u200f\u2060\u3040-\ud7ff]*/y;
const NUMBER = /0[xX][\da-fA-F_]+|(?:\d[\d_]*(?:\.\d[\d_]*)?|\.\d+)(?:[eE][+-]?\d+)?[nlLfFdDmM]?/y;
const SYMBOL = /\.\.\.|[=!]==?|=>|->|\?\.(?!\d)|\?\?|&&|\|\||\+\+|--|\*\*|\/\/|::|[<>+\-*/%]=|[^]/y;
const STRING_START = /(?:[rRfFbBuU]{1,2}|[$@]{1,2})?['"`‘’“”„]/y;
const REGEX = /\/(?:[^\\/[\n]|\\.|\[(?:[^\\\]\n]|\\.)*\]){1,2000}\/[a-z]*/y;
const OPEN_REGEX = /\/[^/\n]*$/y;
const LINE = /.*/y;

function matchAt(pattern: RegExp, text: string, offset: number): string | undefined {
  pattern.lastIndex = offset;
  return pattern.test(text) ? text.slice(offset, pattern.lastIndex) : undefined;
}

function commentAt(text: string, offset: number, lexicon: Lexicon): string | undefined {
  const first = text[offset];
  if (first === '#') {
    const isComment = lexicon === 'Python' || (lexicon === 'unknown' && /[\s#!]/.test(text[offset + 1] ?? ' '));
    return isComment ? matchAt(LINE, text, offset) : undefined;
  }
  if (first !== '/' || lexicon === 'Python') return undefined;
  if (text[offset + 1] === '/') return matchAt(LINE, text, offset);
  if (text[offset + 1] !== '*') return undefined;
  const close = text.indexOf('*/', offset + 2);
  return text.slice(offset, close < 0 ? undefined : close + 2);
}

function allowsRegex(previous: Token | undefined): boolean {
  if (!previous) return true;
  if (previous.kind === 'name') return /^(return|typeof|await|case|in|of|void|yield|else)$/.test(previous.text);
  return previous.kind === 'symbol' && !/^([)\]}<]|\+\+|--)$/.test(previous.text);
}

/** The last token is always an `end`. In a hole of a string (`depth` above 0), that is its closing brace. */
function scan(text: string, lexicon: Lexicon, from: number, depth: number): Token[] {
  if (depth > MAX_DEPTH) throw new TooDeep(from);
  const tokens: Token[] = [];
  const hasRegexes = lexicon === 'JavaScript' || lexicon === 'unknown';
  let previous: Token | undefined;
  let lineStart = depth === 0 ? 0 : undefined;
  let offset = from;
  let braces = 0;

  const add = (kind: Token['kind'], word: string, length = word.length, literal?: StringLiteral) => {
    const indent = lineStart === undefined ? undefined : offset - lineStart;
    const token = { kind, text: word, start: offset, end: (offset += length), indent, literal };
    tokens.push(token);
    if (kind !== 'comment') [previous, lineStart] = [token, undefined];
  };

  while (offset < text.length) {
    let word: string | undefined;
    if ((word = matchAt(SPACE, text, offset))) {
      const lineBreak = word.lastIndexOf('\n');
      if (previous?.text === '\\' && lineBreak >= 0 && tokens.at(-1) === previous) tokens.pop();
      else if (lineBreak >= 0) lineStart = offset + lineBreak + 1;
      offset += word.length;
    } else if ((word = matchAt(STRING_START, text, offset)) && (word.length === 1 || lexicon !== 'JavaScript')) {
      const literal = readString(text, offset, word, lexicon, hole => scan(text, lexicon, hole, depth + 1));
      add('string', '', literal.end - offset, literal);
    } else if ((word = matchAt(NAME, text, offset))) {
      add('name', word.replace(INVISIBLE, ''), word.length);
    } else if ((word = matchAt(NUMBER, text, offset))) {
      add('number', word);
    } else if ((word = commentAt(text, offset, lexicon))) {
      add('comment', word);
    } else if (
      hasRegexes &&
      text[offset] === '/' &&
      allowsRegex(previous) &&
      (word = matchAt(REGEX, text, offset) ?? matchAt(OPEN_REGEX, text, offset))
    ) {
      add('regex', word);
    } else {
      word = matchAt(SYMBOL, text, offset) ?? ' ';
      if (word === '{') braces++;
      if (word === '}' && --braces < 0 && depth > 0) break;
      add('symbol', word);
    }
  }
  add('end', '');
  return tokens;
}

export function tokenize(text: string, lexicon: Lexicon): Token[] {
  return scan(text, lexicon, 0, 0);
}
