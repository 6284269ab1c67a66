// Parses the values that an expression is built from: literals, names, lists, objects, `new` and lambdas.
import { Cursor } from './cursor';
import { parseBinary, parseExpression } from './expressions';
import type { Token } from './tokens';
import { at, entryOf, Misunderstood, type Expression, type Field, type Parameter } from './tree';

const CONSTANTS = { true: true, false: false, null: null, True: true, False: false, None: null };

/** Calls `parseItem` for each item, up to and with `closer`. Gives whether the closer is missing. */
function parseList(cursor: Cursor, closer: string, parseItem: () => void): boolean {
  cursor.brackets++;
  while (!cursor.is(closer)) {
    if (cursor.grammar.isTolerant && (cursor.isAtEnd || cursor.is(')', ']', '}', ';'))) break;
    const { index } = cursor;
    parseItem();
    if (cursor.take(',') || cursor.is(closer)) continue;
    if (!cursor.grammar.isTolerant) throw cursor.unexpected(`\`,\` or \`${closer}\``);
    if (cursor.index === index) cursor.next();
  }
  cursor.brackets--;
  return !cursor.take(closer);
}

function keyOf(token: Token): Expression {
  return at(token, { kind: 'string', value: token.text });
}

/** Starts after the opening bracket. */
export function parseArguments(cursor: Cursor): { args: Expression[]; named: Field[]; isOpen: boolean } {
  const args: Expression[] = [];
  const named: Field[] = [];
  const separator = cursor.language === 'Python' ? '=' : cursor.language === 'C#' ? ':' : undefined;
  const isOpen = parseList(cursor, ')', () => {
    const { token } = cursor;
    if (token.kind === 'name' && cursor.peek(1).text === separator) {
      cursor.index += 2;
      named.push({ key: keyOf(token), value: parseExpression(cursor) });
    } else if (named.length > 0 && token.kind === 'name' && cursor.peek(1).kind === 'end') {
      // A keyword that is still being typed.
      named.push({ key: keyOf(token), value: parseExpression(cursor) });
    } else if (cursor.take('**')) {
      named.push({ key: undefined, value: parseExpression(cursor) });
    } else {
      args.push(parseItem(cursor));
    }
  });
  return { args, named, isOpen };
}

function parseItem(cursor: Cursor): Expression {
  const { start } = cursor.token;
  if (cursor.take('*'))
    return cursor.finish(start, { kind: 'unary', operator: '...', operand: parseExpression(cursor) });
  const item = parseExpression(cursor);
  return cursor.language === 'Python' && cursor.is('for') ? parseComprehension(cursor, item) : item;
}

/** `item for name in source if test` becomes calls of `where` and `select`. */
function parseComprehension(cursor: Cursor, item: Expression): Expression {
  cursor.next();
  const parameters = [{ name: cursor.name() }];
  cursor.expect('in');
  const apply = (object: Expression, name: string, body: Expression): Expression => {
    const callee = at(object, { kind: 'member', object, name });
    return cursor.finish(item.start, { kind: 'call', callee, args: [at(body, { kind: 'lambda', parameters, body })] });
  };
  const source = cursor.nested(() => parseBinary(cursor, 0));
  return apply(cursor.take('if') ? apply(source, 'where', parseExpression(cursor)) : source, 'select', item);
}

function parseItems(cursor: Cursor, start: number, closer: string): Expression & { kind: 'array' } {
  const items: Expression[] = [];
  parseList(cursor, closer, () => items.push(parseItem(cursor)));
  return cursor.finish(start, { kind: 'array', items });
}

function parseField(cursor: Cursor): Field {
  const { token, language } = cursor;
  if (cursor.take('...') || cursor.take('**')) return { key: undefined, value: parseExpression(cursor) };
  let key: Expression;
  if (language === 'Python') {
    key = parseExpression(cursor);
  } else if (cursor.take('[')) {
    key = parseExpression(cursor);
    cursor.expect(']');
  } else {
    key = token.kind === 'name' ? keyOf(cursor.next()) : cursor.nested(() => parsePrimary(cursor));
  }
  if (cursor.take(language === 'C#' ? '=' : ':')) return { key, value: parseExpression(cursor) };
  if (!cursor.grammar.isTolerant) throw cursor.unexpected(language === 'C#' ? '`=`' : '`:`');
  return { key, value: at(token, token.kind === 'name' ? { kind: 'name', name: token.text } : { kind: 'unknown' }) };
}

/** Starts after the brace. In Java and C#, braces without fields hold a list. */
function parseBraces(cursor: Cursor, start: number): Expression {
  const { language } = cursor;
  const following = cursor.peek(1);
  const isField = following.text === '=' || following.kind === 'end' || cursor.is('[', '}');
  if (language === 'Java' || (language === 'C#' && !isField)) return parseItems(cursor, start, '}');
  const fields: Field[] = [];
  const isOpen = parseList(cursor, '}', () => fields.push(parseField(cursor)));
  return cursor.finish(start, { kind: 'object', fields, isOpen });
}

function parseNew(cursor: Cursor, start: number): Expression {
  const declared = cursor.typeAt(0);
  cursor.index += declared?.after ?? 0;
  let type = declared?.name ?? '';
  if (cursor.is('[') && cursor.peek(1).text === ']') {
    cursor.index += 2;
    type += '[]';
  }
  if (!cursor.is('(', '{') && !cursor.grammar.isTolerant) throw cursor.unexpected('`(` or `{`');
  // An anonymous object keeps its fields' names, where those of options are respelled.
  if (!type && cursor.take('{')) return parseBraces(cursor, start);
  const args = cursor.take('(') ? parseArguments(cursor).args : [];
  const brace = cursor.token.start;
  const initializer = cursor.language !== 'JavaScript' && cursor.take('{') ? parseBraces(cursor, brace) : undefined;
  return cursor.finish(start, { kind: 'new', type, args, initializer });
}

function parseString(cursor: Cursor): Expression {
  const { start } = cursor.token;
  const parts: (string | Expression)[] = [];
  let isOpen = false;
  // Python joins strings that stand side by side.
  do {
    const { literal, start } = cursor.next();
    isOpen = literal?.isOpen ?? false;
    if (isOpen && !cursor.grammar.isTolerant) throw new Misunderstood('This string has no closing quote', start);
    for (const part of literal?.parts ?? []) parts.push(typeof part === 'string' ? part : parseHole(cursor, part));
  } while (cursor.language === 'Python' && cursor.token.kind === 'string' && !cursor.isCutOff);
  const isPlain = parts.every(part => typeof part === 'string');
  return cursor.finish(
    start,
    isPlain ? { kind: 'string', value: parts.join(''), isOpen } : { kind: 'template', parts },
  );
}

function parseHole(outer: Cursor, tokens: Token[]): Expression {
  const cursor = new Cursor(tokens, outer.grammar, outer.depth);
  cursor.brackets++;
  const value = parseExpression(cursor);
  if (cursor.isAtEnd) return value;
  if (!cursor.grammar.isTolerant) throw cursor.refuse('A format inside a string');
  return at(value, { kind: 'unknown' });
}

export function parsePrimary(cursor: Cursor): Expression {
  const { kind, text, start } = cursor.token;
  const { language } = cursor;
  if (kind === 'string') {
    const isBytes = cursor.token.literal?.prefix.includes('b');
    const value = parseString(cursor);
    if (!isBytes) return value;
    return at(value, { kind: 'call', callee: at(value, { kind: 'name', name: 'bytes' }), args: [value] });
  }
  if (kind === 'number') {
    const digits = cursor.next().text.replaceAll('_', '');
    return cursor.finish(start, { kind: 'constant', value: /^0x/i.test(digits) ? Number(digits) : parseFloat(digits) });
  }
  if (kind === 'regex') {
    const close = cursor.next().text.lastIndexOf('/') || text.length;
    return cursor.finish(start, { kind: 'regex', source: text.slice(1, close), flags: text.slice(close + 1) });
  }
  if (kind === 'name') {
    cursor.next();
    if (text === 'new' && language !== 'Python') return parseNew(cursor, start);
    const value = language === 'Python' || !/^[A-Z]/.test(text) ? entryOf(CONSTANTS, text) : undefined;
    return cursor.finish(start, value === undefined ? { kind: 'name', name: text } : { kind: 'constant', value });
  }
  if (cursor.take('{')) return parseBraces(cursor, start);
  if (cursor.is('(', '[')) {
    const list = parseItems(cursor, start, cursor.next().text === '(' ? ')' : ']');
    const [only] = list.items;
    if (!only || list.items.length > 1 || cursor.peek(-2).text === ',') return list;
    const isComprehension = only.kind === 'call' && only.callee.start > only.start;
    return text === '(' || isComprehension ? only : list;
  }
  if (!cursor.grammar.isTolerant) throw cursor.unexpected('a value');
  return { kind: 'unknown', start, end: start };
}

/** Up to `closer`, which is left. Types and patterns are passed over. */
export function parseParameters(cursor: Cursor, closer: string): Parameter[] {
  const parameters: Parameter[] = [];
  while (!cursor.is(closer) && !cursor.isAtEnd) {
    if (cursor.is('*', '**') && !cursor.grammar.isTolerant) throw cursor.refuse('A variable list of parameters');
    const declared = cursor.language === 'Java' || cursor.language === 'C#' ? cursor.typeAt(0) : undefined;
    const type = declared && cursor.peek(declared.after).kind === 'name' ? declared : undefined;
    cursor.index += type?.after ?? 0;
    const parameter: Parameter = { name: cursor.name(), type: type?.name };
    if (closer !== ':' && cursor.take(':')) parameter.type = cursor.token.text;
    while (!cursor.is(',', '=', closer) && !cursor.isAtEnd) {
      cursor.index += (cursor.is('(', '[', '{') ? cursor.afterBrackets(0) : undefined) ?? 1;
    }
    if (cursor.take('=')) parameter.fallback = parseExpression(cursor);
    parameters.push(parameter);
    cursor.take(',');
  }
  return parameters;
}

function parseLambdaHead(cursor: Cursor): Parameter[] | undefined {
  if (cursor.language === 'Python') {
    if (!cursor.take('lambda')) return undefined;
    const parameters = parseParameters(cursor, ':');
    cursor.expect(':');
    return parameters;
  }
  const skipped = cursor.is('async') && cursor.peek(1).text !== '=>' ? 1 : 0;
  const first = cursor.peek(skipped);
  const isFunction = first.text === 'function' && cursor.language === 'JavaScript';
  if (isFunction) {
    cursor.index += skipped + (cursor.peek(skipped + 1).kind === 'name' ? 2 : 1);
  } else {
    const after = first.text === '(' ? cursor.afterBrackets(skipped) : first.kind === 'name' ? skipped + 1 : undefined;
    if (after === undefined || cursor.peek(after).text !== (cursor.language === 'Java' ? '->' : '=>')) return undefined;
    cursor.index += skipped;
  }
  const hasBrackets = cursor.take('(');
  const parameters = hasBrackets ? parseParameters(cursor, ')') : [{ name: cursor.name() }];
  if (hasBrackets) cursor.expect(')');
  if (!isFunction) cursor.next();
  return parameters;
}

export function parseLambda(cursor: Cursor): Expression | undefined {
  const { start } = cursor.token;
  const parameters = parseLambdaHead(cursor);
  if (!parameters) return undefined;
  if (cursor.language === 'Python' || !cursor.take('{')) {
    return cursor.finish(start, { kind: 'lambda', parameters, body: parseExpression(cursor) });
  }
  const { brackets } = cursor;
  cursor.brackets = 0;
  const body = cursor.grammar.block(cursor);
  cursor.brackets = brackets;
  cursor.expect('}');
  return cursor.finish(start, { kind: 'lambda', parameters, body });
}
