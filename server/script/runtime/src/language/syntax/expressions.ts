// Parses operators and chains of calls, in all four languages.
import type { Cursor } from './cursor';
import { parseArguments, parseLambda, parsePrimary } from './primaries';
import { at, type Expression } from './tree';

/** How tightly each binary operator binds, under its JavaScript spelling. */
const LEVELS = ['??', '||', '&&', '|', '&', '== != === !==', '< > <= >= in instanceof', '+ -', '* / // %', '**'];
const NOT_LEVEL = 3;
const ASSIGNMENT = /^[+\-*/%]?=$/;
const PYTHON_WORDS: Record<string, string> = { or: '||', and: '&&', is: '==' };

let strengths: Map<string, number> | undefined;

export function strengthOf(operator: string): number | undefined {
  strengths ??= new Map(LEVELS.flatMap((level, index) => level.split(' ').map(each => [each, index] as const)));
  return strengths.get(operator);
}

export function isAssignment(operator: string): boolean {
  return ASSIGNMENT.test(operator);
}

export function parseExpression(cursor: Cursor): Expression {
  return cursor.nested(() => {
    const { start } = cursor.token;
    const left = parseLambda(cursor) ?? parseConditional(cursor);
    if (cursor.language === 'Python' || !isAssignment(cursor.token.text)) return left;
    const operator = cursor.next().text;
    return cursor.finish(start, { kind: 'binary', operator, left, right: parseExpression(cursor) });
  });
}

function parseConditional(cursor: Cursor): Expression {
  const first = parseBinary(cursor, 0);
  const isPython = cursor.language === 'Python';
  if (cursor.isCutOff || !cursor.take(isPython ? 'if' : '?')) return first;
  const second = parseExpression(cursor);
  cursor.expect(isPython ? 'else' : ':');
  const [test, yes] = isPython ? [second, first] : [first, second];
  return cursor.finish(first.start, { kind: 'conditional', test, yes, no: parseExpression(cursor) });
}

/** The binary operator here, and how many tokens it takes. Python's `not in` comes as `in` with 2. */
function operatorAt(cursor: Cursor): [operator: string, length: number] {
  const { text } = cursor.token;
  if (cursor.language !== 'Python' && text !== 'is') return [text, 1];
  const following = cursor.peek(1).text;
  if (text === 'is' && following === 'not') return ['!=', 2];
  if (text === 'not' && following === 'in') return ['in', 2];
  return [Object.hasOwn(PYTHON_WORDS, text) ? (PYTHON_WORDS[text] ?? text) : text, 1];
}

export function parseBinary(cursor: Cursor, weakest: number): Expression {
  const { depth } = cursor;
  let left = parseUnary(cursor);
  while (!cursor.isCutOff) {
    const [operator, length] = operatorAt(cursor);
    const strength = strengthOf(operator);
    if (strength === undefined || strength < weakest) break;
    cursor.index += length;
    cursor.deepen();
    const right = parseBinary(cursor, operator === '**' ? strength : strength + 1);
    left = cursor.finish(left.start, { kind: 'binary', operator, left, right });
    if (operator === 'in' && length === 2) left = at(left, { kind: 'unary', operator: '!', operand: left });
  }
  cursor.depth = depth;
  return left;
}

function parseUnary(cursor: Cursor): Expression {
  const { start, text } = cursor.token;
  if (cursor.language === 'Python' && cursor.take('not')) {
    const operand = cursor.nested(() => parseBinary(cursor, NOT_LEVEL));
    return cursor.finish(start, { kind: 'unary', operator: '!', operand });
  }
  if (cursor.is('await', '!', '-', '+', '++', '--', '...') || (text === 'typeof' && cursor.language === 'JavaScript')) {
    cursor.next();
    return cursor.finish(start, { kind: 'unary', operator: text, operand: cursor.nested(() => parseUnary(cursor)) });
  }
  return skipCast(cursor) ? cursor.nested(() => parseUnary(cursor)) : parseChain(cursor);
}

function skipCast(cursor: Cursor): boolean {
  if (!cursor.is('(') || cursor.language === 'Python' || cursor.language === 'JavaScript') return false;
  const type = cursor.typeAt(1);
  if (!type || cursor.peek(type.after).text !== ')') return false;
  const { kind, text } = cursor.peek(type.after + 1);
  if (kind !== 'name' && kind !== 'string' && text !== '(') return false;
  cursor.index += type.after + 1;
  return true;
}

/** A value with the members, calls and indexes that follow it. */
export function parseChain(cursor: Cursor): Expression {
  const { depth } = cursor;
  const { start } = cursor.token;
  let node = parsePrimary(cursor);
  if (node.kind === 'unknown' && node.start === node.end) return node;
  for (let link; (link = parseLink(cursor, start, node)); node = link) if (link.kind !== 'member') cursor.deepen();
  cursor.depth = depth;
  return node;
}

function parseLink(cursor: Cursor, start: number, object: Expression): Expression | undefined {
  if (cursor.is('.', '?.')) {
    if (object.kind === 'member') cursor.deepen();
    const isOptional = cursor.next().text === '?.';
    // A dot that is still being typed does not take the next line's first word.
    const name = cursor.grammar.isTolerant && cursor.startsLine && cursor.is('await') ? '' : cursor.name();
    const member = cursor.finish(start, { kind: 'member', object, name, isOptional });
    const after = cursor.language === 'Python' ? 0 : cursor.afterTypeArguments(0);
    if (cursor.peek(after).text === '(') cursor.index += after;
    return member;
  }
  if (cursor.startsLine && cursor.brackets === 0) return undefined;
  if (cursor.take('(')) return cursor.finish(start, { kind: 'call', callee: object, ...parseArguments(cursor) });
  if (cursor.take('[')) return parseIndex(cursor, start, object);
  if (cursor.language === 'Python') return undefined;
  if (cursor.is('++', '--')) {
    const operator = `${cursor.next().text}post`;
    return cursor.finish(start, { kind: 'unary', operator, operand: object });
  }
  // The `!` of C# and TypeScript only speaks to the compiler.
  return cursor.take('!') ? cursor.nested(() => parseLink(cursor, start, object)) : undefined;
}

function parseIndex(cursor: Cursor, start: number, object: Expression): Expression {
  cursor.brackets++;
  const zero = at(cursor.token, { kind: 'constant', value: 0 });
  const index = cursor.is(':') ? zero : parseExpression(cursor);
  const bounds = cursor.take(':') ? [index, ...(cursor.is(']') ? [] : [parseExpression(cursor)])] : undefined;
  cursor.brackets--;
  cursor.expect(']');
  if (!bounds) return cursor.finish(start, { kind: 'index', object, index });
  const callee = at(object, { kind: 'member', object, name: 'slice' });
  return cursor.finish(start, { kind: 'call', callee, args: bounds });
}
