// Reads a string literal in any of the languages: plain, raw, verbatim, multi-line or interpolated.
import type { Lexicon, Token } from './tokens';

export interface StringLiteral {
  /** Its text, and the tokens of each hole. It starts and ends with text. */
  parts: (string | Token[])[];
  /** Such as `f` or `@`, in lower case. */
  prefix: string;
  /** The straight form of its quotation mark. */
  quote: string;
  /** Where the content starts. */
  from: number;
  end: number;
  isOpen: boolean;
  /** Whether either delimiter is a typographic quotation mark. */
  isCurly: boolean;
}

const ESCAPES: Record<string, string> = { n: '\n', r: '\r', t: '\t', b: '\b', f: '\f', v: '\v', 0: '\0', '\n': '' };
const CODE_POINT = /x([\da-fA-F]{2})|u([\da-fA-F]{4})|u\{([\da-fA-F]{1,5})\}|U(000[\da-fA-F]{5})/y;
const PLAIN_RUN = /[^\\'"`{}$\r\n]+/y;

/** The text that the escape at `offset` stands for, and its length. */
function readEscape(text: string, offset: number, lexicon: Lexicon): [string, number] {
  CODE_POINT.lastIndex = offset + 1;
  const match = CODE_POINT.exec(text);
  if (match) return [String.fromCodePoint(parseInt(match.slice(1).join(''), 16)), match[0].length + 1];
  if (text.startsWith('\r\n', offset + 1)) return ['', 3];
  const letter = text.charAt(offset + 1);
  // Python keeps the backslash of an escape that it does not know, and patterns such as "\d" rely on that.
  const keepsBackslash = lexicon !== 'JavaScript' && !'\\\'"'.includes(letter);
  return [ESCAPES[letter] ?? (keepsBackslash ? `\\${letter}` : letter), 1 + letter.length];
}

/** An apostrophe looks the same as a closing mark, so the mark is the first that is followed by more code. */
function curlyClose(text: string, from: number, quote: string, wasCurly: boolean): number | undefined {
  const marks = quote === '"' ? '"“”' : "'‘’";
  const follower = wasCurly ? /^\s*([,)\]};:+]|\.\w|$)/ : /^\s*[,)\]};]/;
  const lineEnd = text.indexOf('\n', from);
  const line = text.slice(from, lineEnd < 0 ? undefined : lineEnd);
  for (let index = 0; index < line.length; index++) {
    if (marks.includes(line.charAt(index)) && follower.test(line.slice(index + 1, index + 20))) return from + index;
  }
  return undefined;
}

/** Java's and C#'s multi-line strings leave out their first line break and their common indentation. */
function dedent(block: string, lexicon: Lexicon): string {
  const lines = block.split('\n').slice(1);
  if (lines.length === 0) return block;
  const counted = lines.filter((line, index) => line.trim() || index === lines.length - 1);
  const margin = counted.reduce((least, line) => Math.min(least, line.length - line.trimStart().length), Infinity);
  return (lexicon === 'C#' ? lines.slice(0, -1) : lines).map(line => line.slice(margin)).join('\n');
}

/** `opening` is the prefix and first quotation mark at `start`. `scanHole` gives the tokens of an interpolation. */
export function readString(
  source: string,
  start: number,
  opening: string,
  lexicon: Lexicon,
  scanHole: (offset: number) => Token[],
): StringLiteral {
  const prefix = opening.slice(0, -1).toLowerCase();
  const mark = opening.slice(-1);
  const quote = '“”„'.includes(mark) ? '"' : '‘’'.includes(mark) ? "'" : mark;
  const isVerbatim = prefix.includes('@');
  const isTriple =
    lexicon !== 'JavaScript' &&
    quote !== '`' &&
    !isVerbatim &&
    source.startsWith(quote.repeat(3), start + prefix.length);
  const closing = isTriple ? quote.repeat(3) : quote;
  const from = start + prefix.length + closing.length;
  const isRaw = prefix.includes('r');
  const hasEscapes = !isVerbatim && !(isTriple && lexicon === 'C#');
  const hasBraceHoles = prefix.includes('f') || prefix.includes('$');
  const isMultiLine = isTriple || isVerbatim || quote === '`';

  /** With `limit`, the closing mark is known to be there. */
  const read = (limit?: number): StringLiteral => {
    const text = limit === undefined ? source : source.slice(0, limit);
    const parts: StringLiteral['parts'] = [];
    let value = '';
    let offset = from;
    let isOpen = limit === undefined;
    while (offset < text.length) {
      const character = text.charAt(offset);
      const isDoubled = text[offset + 1] === character;
      let [piece, length] = [character, 1];
      PLAIN_RUN.lastIndex = offset;
      if (PLAIN_RUN.test(text)) {
        piece = text.slice(offset, PLAIN_RUN.lastIndex);
        length = piece.length;
      } else if (isDoubled && (character === '"' ? isVerbatim : hasBraceHoles && '{}'.includes(character))) {
        length = 2;
      } else if (limit === undefined && text.startsWith(closing, offset)) {
        isOpen = false;
        offset += closing.length;
        break;
      } else if (character === '\n' || character === '\r') {
        if (!isMultiLine) break;
        if (character === '\r') piece = '';
      } else if (character === '\\' && hasEscapes) {
        [piece, length] = isRaw ? [text.slice(offset, offset + 2), 2] : readEscape(text, offset, lexicon);
      } else if (quote === '`' ? text.startsWith('${', offset) : hasBraceHoles && character === '{') {
        const hole = scanHole(offset + (quote === '`' ? 2 : 1));
        parts.push(value, hole);
        [value, piece, length] = ['', '', (hole.at(-1)?.end ?? offset) + 1 - offset];
      }
      value += piece;
      offset += length;
    }
    parts.push(isTriple && lexicon !== 'Python' && parts.length === 0 ? dedent(value, lexicon) : value);
    const end =
      limit === undefined ? Math.min(offset, text.length) : Math.max(limit + 1, Math.min(offset, source.length));
    return { parts, prefix, quote, from, end, isOpen, isCurly: limit !== undefined };
  };

  if (mark !== quote) return read(curlyClose(source, from, quote, true));
  const literal = read();
  // One with holes is not read twice, which would double the work at each level of nesting.
  const mayEndCurly = literal.isOpen && !isMultiLine && literal.parts.length === 1 && !hasBraceHoles;
  const limit = mayEndCurly ? curlyClose(source, from, quote, false) : undefined;
  return limit !== undefined && source[limit] !== quote ? read(limit) : literal;
}
