// Translates `assert`, and the plain assertions of JUnit, NUnit, MSTest and xUnit, into `expect`.
import { entryOf, pathOf, type Expression, type Node } from '../syntax/tree';
import { call, member, method, refusal } from './build';
import type { Scope } from './scope';
import { translate, translateAll, translateTest } from './values';

const COMPARISONS: Record<string, string> = {
  '==': 'toEqual',
  '!=': 'not.toEqual',
  '>': 'toBeGreaterThan',
  '>=': 'toBeGreaterThanOrEqual',
  '<': 'toBeLessThan',
  '<=': 'toBeLessThanOrEqual',
};
/** By the name of the assertion or of NUnit's constraint, without its prefix. */
const MATCHERS: Record<string, string> = {
  Equals: 'toEqual',
  Equal: 'toEqual',
  EqualTo: 'toEqual',
  True: 'toBeTruthy',
  False: 'toBeFalsy',
  Null: 'toBeNull',
  Contains: 'toContain',
  Contain: 'toContain',
  GreaterThan: 'toBeGreaterThan',
  LessThan: 'toBeLessThan',
};

/** `subject` holds the value, and perhaps a message. */
function expectation(
  node: Expression,
  subject: Expression[],
  matcher: string,
  isNegated: boolean,
  ...expected: Expression[]
): Expression {
  const start = call(node, 'expect', ...subject);
  const name = matcher.replace('not.', '');
  return method(node, isNegated === (name === matcher) ? member(node, start, 'not') : start, name, ...expected);
}

export function translateAssert(test: Expression, message: Expression | undefined, scope: Scope): Expression {
  const isNegated = test.kind === 'unary' && test.operator === '!';
  const claim = isNegated ? test.operand : test;
  const messages = message ? [translate(message, scope)] : [];
  const matcher = claim.kind === 'binary' && entryOf(COMPARISONS, claim.operator);
  if (claim.kind !== 'binary' || (!matcher && claim.operator !== 'in')) {
    return expectation(test, [translateTest(claim, scope), ...messages], isNegated ? 'toBeFalsy' : 'toBeTruthy', false);
  }
  const [left, right] = [translate(claim.left, scope), translate(claim.right, scope)];
  if (matcher) return expectation(test, [left, ...messages], matcher, isNegated, right);
  const container = scope.typeOf(right) === 'Record' ? call(right, 'Object.keys', right) : right;
  return expectation(test, [container, ...messages], 'toContain', isNegated, left);
}

/** Such as `assertEquals(expected, actual)`, `Assert.IsTrue(value)` or `Assert.That(actual, Is.EqualTo(expected))`. */
export function translateAssertionCall(name: string, node: Node<'call'>, scope: Scope): Expression | undefined {
  const [, not, word = ''] = /^(?:(?:Assert(?:ions)?\.)?assert|Assert\.(?:Is|Are)?)(Not)?([A-Z]\w*)$/.exec(name) ?? [];
  const [actual, constraint] = node.args;
  if (word === 'That' && name === 'Assert.That' && actual) {
    const words = constraint
      ? (pathOf(constraint.kind === 'call' ? constraint.callee : constraint)?.split('.') ?? [])
      : ['True'];
    const matcher = entryOf(MATCHERS, words.at(-1) ?? '');
    if (!matcher) throw refusal('This constraint', (constraint ?? node).start);
    const expected = constraint?.kind === 'call' ? translateAll(constraint.args, scope) : [];
    return expectation(node, [translate(actual, scope)], matcher, words.includes('Not'), ...expected);
  }
  const matcher = entryOf(MATCHERS, word);
  if (!matcher) return undefined;
  const args = translateAll(node.args, scope);
  const expected = args.splice(0, matcher === 'toEqual' || matcher === 'toContain' ? 1 : 0);
  if (args.length === 0) throw refusal(`\`${name}\` without a value`, node.start);
  return expectation(node, args, matcher, Boolean(not), ...expected);
}
