// Parses Python's statements.
import { Cursor } from './cursor';
import { isAssignment, parseExpression } from './expressions';
import { parseParameters } from './primaries';
import { tokenize } from './tokens';
import { at, pathOf, type Expression, type Handler, type Statement, type StatementShape } from './tree';

const NOTHING: StatementShape = { kind: 'group', body: [] };

export function parsePython(text: string): Statement[] {
  const cursor = new Cursor(tokenize(text, 'Python'), { language: 'Python', isTolerant: false, block: () => [] });
  // A pasted excerpt may be indented in any way, so only the bodies of blocks are held to their indentation.
  return parseLines(cursor, 0);
}

function parseLines(cursor: Cursor, indent: number): Statement[] {
  const body: Statement[] = [];
  while (!cursor.isAtEnd && (cursor.token.indent ?? indent) >= indent) body.push(parseStatement(cursor));
  return body;
}

/** Starts at the colon of a header whose line has the indentation `outer`. */
function parseBody(cursor: Cursor, outer: number): Statement[] {
  cursor.expect(':');
  const { indent } = cursor.token;
  if (cursor.isAtEnd || (indent !== undefined && indent <= outer)) throw cursor.unexpected('an indented block');
  return cursor.nested(() => parseLines(cursor, indent ?? Infinity));
}

function isAtLineEnd(cursor: Cursor): boolean {
  return cursor.isAtEnd || cursor.startsLine || cursor.is(';');
}

function parseStatement(cursor: Cursor): Statement {
  const { start, indent = 0 } = cursor.token;
  const compound = parseCompound(cursor, indent);
  if (compound) return cursor.finish(start, compound);
  const statement = cursor.finish(start, { ...parseSimple(cursor) });
  if (!isAtLineEnd(cursor)) throw cursor.unexpected('the end of the line');
  cursor.take(';');
  return statement;
}

function parseCompound(cursor: Cursor, indent: number): StatementShape | undefined {
  const marks: Expression[] = [];
  while (cursor.take('@')) marks.push(parseExpression(cursor));
  cursor.take('async');
  if (cursor.take('def')) return parseFunction(cursor, indent, marks);
  if (cursor.is('class')) throw cursor.refuse('A class');
  if (marks.length > 0) throw cursor.unexpected('`def`');
  if (cursor.take('if')) return parseIf(cursor, indent);
  if (cursor.take('with')) return parseWith(cursor, indent);
  if (cursor.take('try')) return parseTry(cursor, indent);
  if (cursor.take('while')) return { kind: 'for', test: parseExpression(cursor), body: parseBody(cursor, indent) };
  if (!cursor.take('for')) return undefined;
  const names = [cursor.name()];
  while (cursor.take(',')) names.push(cursor.name());
  cursor.expect('in');
  return { kind: 'each', names, source: parseExpression(cursor), body: parseBody(cursor, indent) };
}

function parseFunction(cursor: Cursor, indent: number, marks: Expression[]): StatementShape {
  const name = cursor.name();
  cursor.expect('(');
  const parameters = parseParameters(cursor, ')');
  cursor.expect(')');
  if (cursor.take('->')) parseExpression(cursor);
  return { kind: 'function', name, parameters, marks, body: parseBody(cursor, indent) };
}

/** Takes a word such as `else`, if it goes with the header at `indent`. */
function takeClause(cursor: Cursor, word: string, indent: number): boolean {
  return (cursor.token.indent ?? -1) >= indent && cursor.take(word);
}

function parseIf(cursor: Cursor, indent: number): StatementShape {
  const test = parseExpression(cursor);
  const body = parseBody(cursor, indent);
  const { start } = cursor.token;
  if (takeClause(cursor, 'elif', indent)) {
    const next = cursor.nested(() => parseIf(cursor, indent));
    return { kind: 'if', test, body, otherwise: [cursor.finish(start, next)] };
  }
  return {
    kind: 'if',
    test,
    body,
    otherwise: takeClause(cursor, 'else', indent) ? parseBody(cursor, indent) : undefined,
  };
}

function parseWith(cursor: Cursor, indent: number): StatementShape {
  const manager = parseExpression(cursor);
  const name = cursor.take('as') ? cursor.name() : undefined;
  if (!cursor.take(',')) return { kind: 'with', manager, name, body: parseBody(cursor, indent) };
  const { start } = cursor.token;
  const inner = cursor.nested(() => parseWith(cursor, indent));
  return { kind: 'with', manager, name, body: [cursor.finish(start, inner)] };
}

function parseTry(cursor: Cursor, indent: number): StatementShape {
  const body = parseBody(cursor, indent);
  let handler: Handler | undefined;
  if (takeClause(cursor, 'except', indent)) {
    const type = cursor.is(':') ? undefined : pathOf(parseExpression(cursor));
    handler = { type, name: cursor.take('as') ? cursor.name() : undefined, body: parseBody(cursor, indent) };
  }
  if (cursor.is('except', 'else') && cursor.token.indent === indent)
    throw cursor.refuse(`This \`${cursor.token.text}\``);
  const cleanUp = takeClause(cursor, 'finally', indent) ? parseBody(cursor, indent) : undefined;
  if (!handler && !cleanUp) throw cursor.unexpected('`except` or `finally`');
  return { kind: 'try', body, handler, cleanUp };
}

function skipImport(cursor: Cursor): StatementShape {
  do cursor.index += (cursor.is('(') ? cursor.afterBrackets(0) : undefined) ?? 1;
  while (!isAtLineEnd(cursor));
  return NOTHING;
}

/** One value, or several with commas between them. */
function parseValues(cursor: Cursor): Expression {
  const first = parseExpression(cursor);
  const items = [first];
  while (cursor.take(',') && !isAtLineEnd(cursor)) items.push(parseExpression(cursor));
  return items.length === 1 ? first : cursor.finish(first.start, { kind: 'array', items });
}

function parseSimple(cursor: Cursor): StatementShape {
  if (cursor.is('import', 'from')) return skipImport(cursor);
  if (cursor.take('pass') || cursor.take('...')) return NOTHING;
  if (cursor.is('del', 'global', 'nonlocal', 'else', 'elif', 'except'))
    throw cursor.refuse(`This \`${cursor.token.text}\``);
  if (cursor.is('return', 'raise', 'break', 'continue', 'yield')) {
    const keyword = cursor.next().text.replace('raise', 'throw');
    return { kind: 'jump', keyword, value: isAtLineEnd(cursor) ? undefined : parseValues(cursor) };
  }
  if (cursor.take('assert')) {
    const test = parseExpression(cursor);
    return { kind: 'assert', test, message: cursor.take(',') ? parseExpression(cursor) : undefined };
  }
  const left = parseValues(cursor);
  const type = left.kind === 'name' && cursor.take(':') ? pathOf(parseExpression(cursor)) : undefined;
  if (cursor.startsLine || !isAssignment(cursor.token.text)) return { kind: 'expression', value: left };
  const operator = cursor.next().text;
  const right = parseValues(cursor);
  const targets = left.kind === 'array' ? left.items : [left];
  const names = targets.flatMap(target => (target.kind === 'name' ? [target.name] : []));
  if (operator === '=' && names.length > 0 && names.length === targets.length) {
    return { kind: 'declare', keyword: '', names, type, value: right };
  }
  return {
    kind: 'expression',
    value: at({ start: left.start, end: right.end }, { kind: 'binary', operator, left, right }),
  };
}
