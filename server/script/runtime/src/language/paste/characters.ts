// Repairs the characters that web pages and word processors put into JavaScript.
import { INVISIBLE, tokenize, type Token } from '../syntax/tokens';

function straightString(text: string, { literal, end }: Token): string {
  if (!literal) return '';
  const { quote, from, isOpen } = literal;
  const content = text
    .slice(from, isOpen ? end : end - 1)
    // The quotes of a selector's value were curled along with the outer ones.
    .replace(/([=(])(?:[“”]([^“”]*)[“”]|[‘’]([^‘’]*)[‘’])/g, (_, lead: string, double?: string, single?: string) =>
      double === undefined ? `${lead}'${single}'` : `${lead}"${double}"`,
    )
    .replace(/\\.|['"]/g, part => (part === quote ? `\\${part}` : part));
  return quote + content + (isOpen ? '' : quote);
}

/** Straightens curly quotes that delimit strings, and drops characters of no width from the code between strings. */
export function straighten(text: string): string {
  if (!/[\u00ad\u200b-\u201e\u2060\ufeff]/.test(text)) return text;
  let result = '';
  let done = 0;
  for (const token of tokenize(text, 'JavaScript')) {
    result += text.slice(done, token.start).replace(INVISIBLE, ' ');
    if (token.literal?.isCurly) result += straightString(text, token);
    else
      result += token.kind === 'name' ? token.text.padEnd(token.end - token.start) : text.slice(token.start, token.end);
    done = token.end;
  }
  return result;
}
