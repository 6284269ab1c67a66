// Translates statements, writing each into the scope's open block.
import { itemOf } from '../api/types';
import {
  at,
  childrenOf,
  pathOf,
  type Expression,
  type Handler,
  type Statement,
  type StatementOf,
} from '../syntax/tree';
import { startsAsFunction } from './arguments';
import { translateAssert } from './assertions';
import { array, binary, constant, method, path, refusal, statementOf, unary, unawaited } from './build';
import { declaredType, translateFunction } from './functions';
import { safeName, type Scope, type Variable } from './scope';
import { translate, translateAll, translateTest } from './values';
import { translateWith } from './waits';

export function translateStatements(statements: Statement[], scope: Scope): void {
  for (const each of statements) {
    if (each.kind === 'function') scope.variables.set(safeName(each.name), { parameters: each.parameters });
  }
  for (const each of statements) translateStatement(each, scope);
}

function translateBlock(statements: Statement[], scope: Scope): Statement[] {
  return scope.collect(() => translateStatements(statements, scope));
}

function translateStatement(statement: Statement, scope: Scope): void {
  switch (statement.kind) {
    case 'expression':
      return translateEffect(statement.value, scope);
    case 'declare':
      return translateDeclaration(statement, scope);
    case 'if': {
      const { test, body, otherwise } = statement;
      if (test.kind === 'binary' && pathOf(test.left) === '__name__') return translateStatements(body, scope);
      const translated = { test: translateTest(test, scope), body: translateBlock(body, scope) };
      return scope.emit({ ...statement, ...translated, otherwise: otherwise && translateBlock(otherwise, scope) });
    }
    case 'each':
      return translateEach(statement, scope);
    case 'for':
      return translateFor(statement, scope);
    case 'jump': {
      const { keyword, value } = statement;
      const isAllowed = keyword === 'return' ? scope.outer : keyword === 'throw' ? value : keyword !== 'yield';
      if (!isAllowed)
        throw refusal(
          `This \`${keyword === 'throw' && scope.dialect === 'Python' ? 'raise' : keyword}\``,
          statement.start,
        );
      return scope.emit({ ...statement, value: value && translate(value, scope) });
    }
    case 'try': {
      const body = translateBlock(statement.body, scope);
      const handler = statement.handler && translateHandler(statement, statement.handler, scope);
      return scope.emit({
        ...statement,
        body,
        handler,
        cleanUp: statement.cleanUp && translateBlock(statement.cleanUp, scope),
      });
    }
    case 'function':
      return translateFunction(statement, scope);
    case 'with':
      return translateWith(statement, scope);
    case 'assert':
      return scope.emit({
        ...statementOf(translateAssert(statement.test, statement.message, scope)),
        start: statement.start,
      });
    case 'group':
      return translateStatements(statement.body, scope);
  }
}

function translateEffect(node: Expression, scope: Scope): void {
  const [lambda] = node.kind === 'call' ? node.args : [];
  if (
    node.kind === 'call' &&
    node.callee.kind === 'member' &&
    /^[fF]orEach$/.test(node.callee.name) &&
    lambda?.kind === 'lambda'
  ) {
    const body = Array.isArray(lambda.body) ? lambda.body : [statementOf(lambda.body)];
    const names = lambda.parameters.map(each => each.name);
    return translateEach(at(node, { kind: 'each', names, source: node.callee.object, body }), scope);
  }
  const value = translate(node, scope);
  const isDocumentation = value.kind === 'string' && scope.outer;
  const isDropped = value.kind === 'constant' && value.value === undefined;
  if (!isDocumentation && !isDropped) scope.emit(at(node, { kind: 'expression', value }));
}

function translateDeclaration(statement: StatementOf<'declare'>, scope: Scope): void {
  const source = statement.value;
  // Such a field would hide the console's own object until it is assigned.
  if (!source && /^(page|context|browser)$/.test(statement.names.join())) return;
  let value = source && translate(source, scope);
  // C# says when it waits, so a task that it keeps for later stays a promise.
  if (value && source?.kind === 'call' && source.callee.kind === 'member' && source.callee.name.endsWith('Async')) {
    value = unawaited(value);
  }
  // `popup = info.value` does the waiting that the end of its `with` would.
  const previous = scope.block.at(-1);
  const waitedFor = previous?.kind === 'expression' && pathOf(unawaited(previous.value));
  if (value && waitedFor && scope.find(waitedFor)?.isPending && pathOf(unawaited(value)) === waitedFor)
    scope.block.pop();
  declare(statement, value, scope);
}

function mentions(node: Expression, name: string): boolean {
  return node.kind === 'name' ? node.name === name : childrenOf(node).some(child => mentions(child, name));
}

/** Declares the statement's names with a value that is already translated, or assigns them if they exist. */
export function declare(statement: StatementOf<'declare'>, value: Expression | undefined, scope: Scope): Variable {
  const names = statement.names.map(safeName);
  const isPython = scope.dialect === 'Python';
  const type = names.length > 1 ? undefined : ((value && scope.typeOf(value)) ?? declaredType(statement.type));
  const variable: Variable = { type, isScript: value && startsAsFunction(value) };
  const exists = (name: string) => {
    const earlier = scope.variables.get(name);
    if (earlier) return isPython || scope.block === earlier.block;
    return value !== undefined && mentions(value, name) && scope.isDefined(name);
  };

  const fresh = names.filter(name => !exists(name));
  const isWhole = fresh.length === names.length;
  // In the console, a later Python entry may assign to any variable of this one.
  const isFixed = value && isWhole && (statement.keyword === 'const' || (isPython && scope.outer));
  const declaration: StatementOf<'declare'> = { ...statement, keyword: isFixed ? 'const' : 'let', names, value };
  if (isWhole) scope.emit(declaration);
  else for (const name of fresh) scope.emit({ ...declaration, names: [name], value: undefined });
  for (const name of names) {
    const earlier = fresh.includes(name) ? undefined : scope.find(name);
    if (earlier?.declaration?.keyword === 'const') earlier.declaration.keyword = 'let';
    if (fresh.includes(name)) Object.assign(variable, { declaration, block: scope.block });
    scope.variables.set(name, Object.assign(earlier ?? (names.length > 1 ? {} : variable), variable));
  }
  if (!isWhole && value) {
    const targets = names.map(name => path(statement, name));
    scope.emit(
      statementOf(binary(statement, (targets.length === 1 && targets[0]) || array(statement, targets), '=', value)),
    );
  }
  return scope.find(names[0] ?? '') ?? variable;
}

function translateFor(statement: StatementOf<'for'>, scope: Scope): void {
  const { setUp, test, update } = statement;
  // The counter is declared in a block of its own, so that the next loop can declare it again.
  const [first] = translateBlock(setUp ? [setUp] : [], scope);
  const header = { setUp: first, test: test && translateTest(test, scope), update: update && translate(update, scope) };
  scope.emit({ ...statement, ...header, body: translateBlock(statement.body, scope) });
}

function translateEach(statement: StatementOf<'each'>, scope: Scope): void {
  const { source } = statement;
  const names = statement.names.map(safeName);
  const helper = source.kind === 'call' && scope.dialect === 'Python' ? pathOf(source.callee) : undefined;
  const args =
    source.kind === 'call' && (helper === 'range' || helper === 'enumerate') ? translateAll(source.args, scope) : [];
  const [first] = args;
  const isCounting = helper === 'range' && first;
  const isNumbered = helper === 'enumerate' && first;
  if (isNumbered && (args.length > 1 || (source.kind === 'call' && source.named?.length))) {
    throw refusal('`enumerate` with a start', source.start);
  }
  const list = first ?? translate(source, scope);
  const declaration: StatementOf<'declare'> = at(statement, { kind: 'declare', keyword: 'const', names });
  const hidden = names.map(name => scope.variables.get(name));
  for (const name of names) {
    const isItem = name === names.at(-1) && (isNumbered || names.length === 1);
    scope.variables.set(name, { type: isItem && !isCounting ? itemOf(scope.typeOf(list)) : undefined, declaration });
  }
  const body = translateBlock(statement.body, scope);
  names.forEach((name, place) =>
    hidden[place] ? scope.variables.set(name, hidden[place]) : scope.variables.delete(name),
  );

  if (isCounting) return scope.emit(countingLoop(declaration, args, body));
  const items = isNumbered ? method(source, list, 'entries') : list;
  scope.emit({ ...statement, keyword: declaration.keyword, names, source: items, body });
}

/** `for name in range(…)`. */
function countingLoop(counter: StatementOf<'declare'>, bounds: Expression[], body: Statement[]): Statement {
  const zero = constant(counter, 0);
  const [from = zero, to = zero, step] = bounds.length === 1 ? [zero, ...bounds] : bounds;
  const name = path(counter, counter.names[0] ?? '');
  const test = binary(counter, name, step?.kind === 'unary' && step.operator === '-' ? '>' : '<', to);
  const update = step ? binary(counter, name, '+=', step) : unary(counter, '++post', name);
  return at(counter, { kind: 'for', setUp: { ...counter, keyword: 'let', value: from }, test, update, body });
}

function translateHandler(statement: Statement, handler: Handler, scope: Scope): Handler {
  const isForTimeouts = /Timeout/.test(handler.type ?? '');
  const name = handler.name ? safeName(handler.name) : isForTimeouts ? scope.freshName('error') : undefined;
  if (name) scope.variables.set(name, { type: 'Data' });
  const body = translateBlock(handler.body, scope);
  if (!name) return { body };
  scope.variables.delete(name);
  if (!isForTimeouts) return { name, body };
  const error = path(statement, name);
  const test = unary(statement, '!', binary(statement, error, 'instanceof', path(statement, 'errors.TimeoutError')));
  const rethrow = at(statement, { kind: 'jump', keyword: 'throw', value: error });
  return { name, body: [at(statement, { kind: 'if', test, body: [rethrow] }), ...body] };
}
