// A tolerant parse of text that is being typed. It keeps only expressions and simple declarations, and skips the rest.
import { Cursor } from './cursor';
import { parseExpression } from './expressions';
import { tokenize } from './tokens';
import type { Language, Statement } from './tree';

const KEYWORDS =
  /^(if|elif|else|for|foreach|while|with|try|catch|finally|return|throw|assert|def|export|default|of|in)$/;

export function parseLoosely(text: string, language: Language): Statement[] {
  const cursor = new Cursor(tokenize(text, language), { language, isTolerant: true, block: parseBlock });
  const body = parseBlock(cursor);
  while (cursor.take('}')) body.push(...parseBlock(cursor));
  return body;
}

/** The distance to the `=` of a declaration of the name here, past any annotation such as `: Locator`. */
function distanceToValue(cursor: Cursor): number | undefined {
  const isAnnotated =
    cursor.peek(1).text === ':' && cursor.peek(2).kind === 'name' && cursor.peek(2).indent === undefined;
  const distance = isAnnotated ? 3 : 1;
  return cursor.token.kind === 'name' && cursor.peek(distance).text === '=' ? distance : undefined;
}

/** Inner blocks are flattened into this one. */
function parseBlock(cursor: Cursor): Statement[] {
  const body: Statement[] = [];
  let braces = 0;
  while (!cursor.isAtEnd && !(cursor.is('}') && braces === 0)) {
    const { start, text } = cursor.token;
    const { index } = cursor;
    const distance = distanceToValue(cursor);
    if (text === '{' || text === '}') {
      braces += text === '{' ? 1 : -1;
    } else if (text === '(' && /^(for|foreach|try|using)$/.test(cursor.peek(-1).text)) {
      // These brackets hold statements.
    } else if (distance) {
      cursor.index += distance + 1;
      body.push(
        cursor.finish(start, { kind: 'declare', keyword: 'let', names: [text], value: parseExpression(cursor) }),
      );
    } else if (cursor.token.kind === 'name' && /^(of|in)$/.test(cursor.peek(1).text)) {
      cursor.index += 2;
      body.push(cursor.finish(start, { kind: 'each', names: [text], source: parseExpression(cursor), body: [] }));
    } else if (!KEYWORDS.test(text)) {
      const value = parseExpression(cursor);
      if (cursor.index > index) body.push(cursor.finish(start, { kind: 'expression', value }));
    }
    if (cursor.index === index) cursor.next();
  }
  return body;
}
