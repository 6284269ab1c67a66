// Parses the statements of Java and C#, which differ little.
import { Cursor } from './cursor';
import { parseExpression } from './expressions';
import { parseParameters } from './primaries';
import { tokenize } from './tokens';
import type { Expression, Handler, Statement, StatementShape } from './tree';

const MODIFIERS =
  /^(public|private|protected|internal|static|final|readonly|const|async|override|virtual|partial|sealed)$/;

export function parseBraced(text: string, language: 'Java' | 'C#'): Statement[] {
  const cursor = new Cursor(tokenize(text, language), { language, isTolerant: false, block: parseStatements });
  const body = parseStatements(cursor);
  if (!cursor.isAtEnd) throw cursor.unexpected('a statement');
  return body;
}

function parseStatements(cursor: Cursor): Statement[] {
  const body: Statement[] = [];
  while (!cursor.isAtEnd && !cursor.is('}')) if (!cursor.take(';')) body.push(parseStatement(cursor));
  return body;
}

function parseBody(cursor: Cursor): Statement[] {
  if (!cursor.take('{')) return [parseStatement(cursor)];
  const body = parseStatements(cursor);
  cursor.expect('}');
  return body;
}

function parseStatement(cursor: Cursor): Statement {
  const { start } = cursor.token;
  const shape = cursor.nested(() => parseControl(cursor) ?? parseMember(cursor));
  return cursor.finish(start, shape);
}

/** A line break will do for a semicolon, as it does in the console's JavaScript. */
function endStatement<T>(cursor: Cursor, statement: T): T {
  if (!cursor.take(';') && !cursor.isAtEnd && !cursor.startsLine && !cursor.is('}')) throw cursor.unexpected('`;`');
  return statement;
}

function parseCondition(cursor: Cursor): Expression {
  cursor.expect('(');
  const test = parseExpression(cursor);
  cursor.expect(')');
  return test;
}

function parseControl(cursor: Cursor): StatementShape | undefined {
  if (cursor.is('{')) return { kind: 'group', body: parseBody(cursor) };
  if (cursor.is('switch', 'do', 'goto', 'lock', 'synchronized', 'enum', 'interface', 'else')) {
    throw cursor.refuse(`This \`${cursor.token.text}\``);
  }
  if (cursor.take('if')) {
    const [test, body] = [parseCondition(cursor), parseBody(cursor)];
    return { kind: 'if', test, body, otherwise: cursor.take('else') ? parseBody(cursor) : undefined };
  }
  if (cursor.take('while')) return { kind: 'for', test: parseCondition(cursor), body: parseBody(cursor) };
  if (cursor.take('for') || cursor.take('foreach')) return parseFor(cursor);
  if (cursor.take('try')) return parseTry(cursor);
  if (cursor.is('return', 'throw', 'break', 'continue')) {
    const keyword = cursor.next().text;
    const value = cursor.is(';', '}') || cursor.isAtEnd ? undefined : parseExpression(cursor);
    return endStatement(cursor, { kind: 'jump', keyword, value });
  }
  if (cursor.language === 'Java' && cursor.take('assert')) {
    const test = parseExpression(cursor);
    return endStatement(cursor, {
      kind: 'assert',
      test,
      message: cursor.take(':') ? parseExpression(cursor) : undefined,
    });
  }
  if (cursor.is('await') && cursor.peek(1).text === 'using') cursor.next();
  if (cursor.take('using')) {
    if (cursor.is('(')) return { kind: 'group', body: [...parseResources(cursor), ...parseBody(cursor)] };
    if (isDeclaration(cursor)) return endStatement(cursor, parseSimple(cursor));
  } else if (!cursor.take('import') && !cursor.take('package') && !cursor.take('namespace')) {
    return undefined;
  }
  while (!cursor.is(';', '{') && !cursor.isAtEnd && !cursor.startsLine) cursor.next();
  return { kind: 'group', body: cursor.is('{') ? parseBody(cursor) : [] };
}

/** What they would close at the end is the session's, and stays open. */
function parseResources(cursor: Cursor): Statement[] {
  const resources: Statement[] = [];
  if (!cursor.take('(')) return resources;
  do resources.push(cursor.finish(cursor.token.start, parseSimple(cursor)));
  while (cursor.take(';') && !cursor.is(')'));
  cursor.expect(')');
  return resources;
}

function parseFor(cursor: Cursor): StatementShape {
  cursor.expect('(');
  cursor.take('final');
  const type = cursor.typeAt(0);
  if (type && /^(:|in)$/.test(cursor.peek(type.after + 1).text)) {
    cursor.index += type.after;
    const names = [cursor.name()];
    cursor.next();
    const source = parseExpression(cursor);
    cursor.expect(')');
    return { kind: 'each', names, source, body: parseBody(cursor) };
  }
  const setUp = cursor.is(';') ? undefined : cursor.finish(cursor.token.start, parseSimple(cursor));
  cursor.expect(';');
  const test = cursor.is(';') ? undefined : parseExpression(cursor);
  cursor.expect(';');
  const update = cursor.is(')') ? undefined : parseExpression(cursor);
  cursor.expect(')');
  return { kind: 'for', setUp, test, update, body: parseBody(cursor) };
}

function parseTry(cursor: Cursor): StatementShape {
  const body = [...parseResources(cursor), ...parseBody(cursor)];
  let handler: Handler | undefined;
  if (cursor.take('catch')) {
    handler = { body: [] };
    if (cursor.take('(')) {
      const type = cursor.typeAt(0);
      cursor.index += type?.after ?? 0;
      handler.type = type?.name;
      if (!cursor.is(')')) handler.name = cursor.name();
      cursor.expect(')');
    }
    handler.body = parseBody(cursor);
  }
  if (cursor.is('catch')) throw cursor.refuse('A second `catch`');
  const cleanUp = cursor.take('finally') ? parseBody(cursor) : undefined;
  return handler || cleanUp ? { kind: 'try', body, handler, cleanUp } : { kind: 'group', body };
}

function parseMarks(cursor: Cursor): Expression[] {
  const marks: Expression[] = [];
  for (;;) {
    if (cursor.language === 'Java' && cursor.take('@')) {
      marks.push(cursor.finish(cursor.token.start, { kind: 'name', name: cursor.name() }));
      if (cursor.is('(')) cursor.index += cursor.afterBrackets(0) ?? 0;
    } else if (cursor.language === 'C#' && cursor.is('[') && /^[A-Z]/.test(cursor.peek(1).text)) {
      marks.push(cursor.finish(cursor.next().start, { kind: 'name', name: cursor.token.text }));
      cursor.index += cursor.afterBrackets(-1) ?? 0;
    } else {
      return marks;
    }
  }
}

function isDeclaration(cursor: Cursor): boolean {
  const type = cursor.typeAt(0);
  const name = type && cursor.peek(type.after);
  return name?.kind === 'name' && name.indent === undefined && name.text !== 'is';
}

/** A class, a method, a field or a simple statement. */
function parseMember(cursor: Cursor): StatementShape {
  const marks = parseMarks(cursor);
  while (MODIFIERS.test(cursor.token.text)) cursor.next();
  if (cursor.take('class')) {
    const name = cursor.name();
    while (!cursor.is('{') && !cursor.isAtEnd) cursor.next();
    const body = parseBody(cursor);
    if (body.every(member => member.kind !== 'function' || member.name !== name)) return { kind: 'group', body };
    throw cursor.refuse(`The class \`${name}\`, which has a constructor,`, body[0]?.start);
  }
  const after = isDeclaration(cursor) ? (cursor.typeAt(0)?.after ?? 0) : 0;
  const isConstructor = cursor.peek(1).text === '(' && cursor.peek(cursor.afterBrackets(1) ?? 0).text === '{';
  if (after === 0 ? !isConstructor : cursor.peek(after + 1).text !== '(')
    return endStatement(cursor, parseSimple(cursor));
  cursor.index += after;
  const name = cursor.name();
  cursor.expect('(');
  const parameters = parseParameters(cursor, ')');
  cursor.expect(')');
  if (cursor.take('throws')) while (!cursor.is('{') && !cursor.isAtEnd) cursor.next();
  if (!cursor.is('{')) throw cursor.unexpected('`{`');
  return { kind: 'function', name, parameters, marks, body: parseBody(cursor) };
}

function parseSimple(cursor: Cursor): StatementShape {
  const type = isDeclaration(cursor) ? cursor.typeAt(0) : undefined;
  if (!type) return { kind: 'expression', value: parseExpression(cursor) };
  cursor.index += type.after;
  const names = [cursor.name()];
  const value = cursor.take('=') ? parseExpression(cursor) : undefined;
  return { kind: 'declare', keyword: 'const', names, type: type.name, value };
}
