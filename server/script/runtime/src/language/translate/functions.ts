// Translates lambdas and functions, and turns test functions into `test(…)` blocks.
import { isApiType } from '../api/members';
import { payloadOf, typeOfBuiltIn } from '../api/types';
import {
  at,
  childrenOf,
  pathOf,
  type Expression,
  type Node,
  type Parameter,
  type Statement,
  type StatementOf,
} from '../syntax/tree';
import { call, path, refusal, statementOf, text } from './build';
import { safeName, Scope } from './scope';
import { translateStatements } from './statements';
import { translate } from './values';

const TEST_MARK = /^(Test|TestMethod|Fact)$/;
const IDLE_MARK = /^(pytest\.mark\.asyncio|Override|DisplayName|Description)$/;
/** Each with the marks that stand for it. */
const HOOKS = {
  beforeEach: /^(BeforeEach|Before|SetUp|TestInitialize)$/,
  afterEach: /^(AfterEach|After|TearDown|TestCleanup)$/,
  beforeAll: /^(BeforeAll|BeforeClass|OneTimeSetUp)$/,
  afterAll: /^(AfterAll|AfterClass|OneTimeTearDown)$/,
};

/** The table's name for a declared type, such as `ILocator`. */
export function declaredType(name: string | undefined): string | undefined {
  if (name === 'String' || name === 'str' || name === 'string') return 'string';
  return [name, name?.replace(/^I/, '')].find(each => each === 'Playwright' || isApiType(each));
}

function partsOf(statement: Statement): (Expression | Statement[] | undefined)[] {
  switch (statement.kind) {
    case 'if':
      return [statement.test, statement.body, statement.otherwise];
    case 'each':
      return [statement.source, statement.body];
    case 'for':
      return [statement.setUp && [statement.setUp], statement.test, statement.update, statement.body];
    case 'try':
      return [statement.body, statement.handler?.body, statement.cleanUp];
    default:
      return ['value' in statement ? statement.value : undefined];
  }
}

/** Whether translated code awaits anything, outside the functions in it. */
export function hasAwait(code: Expression | Statement[] | undefined): boolean {
  if (!code) return false;
  if (Array.isArray(code)) return code.some(statement => partsOf(statement).some(hasAwait));
  return (code.kind === 'unary' && code.operator === 'await') || childrenOf(code).some(hasAwait);
}

function enter(parameters: Parameter[], outer: Scope, firstType?: string): [Scope, Parameter[]] {
  const scope = new Scope(outer.job, outer);
  const translated = parameters.map(({ name, type, fallback }, place) => {
    const known = declaredType(type) ?? (place === 0 ? firstType : undefined) ?? payloadOf(name) ?? typeOfBuiltIn(name);
    // C# and Python may name several unused parameters `_`.
    const own = scope.variables.has(name) ? scope.freshName(name) : safeName(name);
    scope.variables.set(own, { type: known });
    return { name: own, fallback: fallback && translate(fallback, outer) };
  });
  return [scope, translated];
}

export function translateLambda(node: Node<'lambda'>, outer: Scope, firstType?: string): Expression {
  const [scope, parameters] = enter(node.parameters, outer, firstType);
  const { body } = node;
  const block = scope.collect(() => {
    if (Array.isArray(body)) translateStatements(body, scope);
    else scope.emit(at(body, { kind: 'jump', keyword: 'return', value: translate(body, scope) }));
  });
  const [only] = block;
  const isShort = block.length === 1 && !Array.isArray(body) && only?.kind === 'jump';
  return { ...node, parameters, body: (isShort && only.value) || block };
}

export function translateFunction(statement: StatementOf<'function'>, outer: Scope): void {
  const { name, body } = statement;
  const marks = statement.marks.map(mark => ({ mark, name: pathOf(mark.kind === 'call' ? mark.callee : mark) ?? '' }));
  const [found] = marks.filter(each => !IDLE_MARK.test(each.name));
  const [hook] = Object.entries(HOOKS).find(([, pattern]) => pattern.test(found?.name ?? '')) ?? [];

  if (found ? TEST_MARK.test(found.name) : outer.dialect === 'Python' && name.startsWith('test_') && !outer.outer) {
    const title = outer.dialect === 'Python' ? name.slice('test_'.length).replaceAll('_', ' ') : name;
    return emitTestCall(statement, 'test', [text(statement, title)], body, outer);
  }
  if (hook) return emitTestCall(statement, `test.${hook}`, [], body, outer);
  if (found && isAutomaticFixture(found.mark)) {
    const pause = body.findIndex(each => each.kind === 'jump' && each.keyword === 'yield');
    const [before, after] = pause < 0 ? [body, []] : [body.slice(0, pause), body.slice(pause + 1)];
    if (before.length > 0) emitTestCall(statement, 'test.beforeEach', [], before, outer);
    if (after.length > 0) emitTestCall(statement, 'test.afterEach', [], after, outer);
    return;
  }
  if (found) throw refusal(`A function marked \`${found.name}\``, found.mark.start);
  if (outer.dialect !== 'Python' && /^main$/i.test(name)) return translateStatements(body, outer);

  const [scope, parameters] = enter(statement.parameters, outer);
  const block = scope.collect(() => translateStatements(body, scope));
  outer.emit({ ...statement, name: safeName(name), parameters, body: block });
}

function isAutomaticFixture(mark: Expression): boolean {
  if (mark.kind !== 'call' || pathOf(mark.callee) !== 'pytest.fixture') return false;
  return (mark.named ?? []).some(({ key }) => key?.kind === 'string' && key.value === 'autouse');
}

function emitTestCall(
  statement: StatementOf<'function'>,
  callee: string,
  title: Expression[],
  body: Statement[],
  outer: Scope,
): void {
  // Java and C# tests inherit their page, unless the class has a field for it.
  const inherits = outer.dialect !== 'Python' && !callee.endsWith('All') && !outer.find('page');
  const fixtures = inherits && statement.parameters.length === 0 ? [{ name: 'page' }] : statement.parameters;
  const [scope, parameters] = enter(fixtures, outer);
  const block = scope.collect(() => translateStatements(body, scope));
  const pattern = parameters.length > 0 ? [{ name: `{ ${parameters.map(each => each.name).join(', ')} }` }] : [];
  const lambda = at(statement, { kind: 'lambda', parameters: pattern, body: block, isAsync: true });
  outer.emit(statementOf(call(statement, path(statement, callee), ...title, lambda)));
}
