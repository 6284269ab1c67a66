// Tells which calls give promises, and which of those lack an `await`.
import type * as t from '@babel/types';
import { membersNamed } from '../../../runtime/src/language/api/members';
import { bindingOf, globalPath, valueOf } from './scopes';
import {
  type Call,
  consumerOf,
  functionAround,
  isCall,
  isFunction,
  isMember,
  keyOf,
  methodOf,
  ofType,
  parentOf,
  receiverOf,
} from './tree';
import { apiMember, assertionOf, calledMember, typeOf } from './types';

/** Playwright's names that the built-in collections have too. */
const AMBIGUOUS = /^(get|delete|clear|all)$/;
const PROMISE_METHODS = /^(then|catch|finally)$/;

const usesValue = ofType(
  'ExpressionStatement',
  'IfStatement',
  'WhileStatement',
  'DoWhileStatement',
  'ForStatement',
  'ForOfStatement',
  'SwitchStatement',
  'BinaryExpression',
  'TemplateLiteral',
);

export function givesPromise(call: Call): boolean {
  const assertion = assertionOf(call);
  if (assertion) {
    const { modifiers, matcher } = assertion;
    return modifiers.some(each => /^(poll|resolves|rejects)$/.test(each)) || !apiMember('GenericAssertions', matcher);
  }
  if (/^(Promise\.(all|allSettled|race|any)|test\.step|fetch)$/.test(globalPath(call.callee) ?? '')) return true;
  const member = calledMember(call);
  if (member) return member.isAsync;
  const receiver = receiverOf(call);
  if (!receiver) {
    const callee = valueOf(call.callee);
    return isFunction(callee) && Boolean(callee.async);
  }
  const method = methodOf(call) ?? '';
  if (PROMISE_METHODS.test(method)) return isCall(receiver) && givesPromise(receiver);
  // Of something from an earlier entry or from an import, only the method's name is known.
  const candidates = typeOf(receiver) || AMBIGUOUS.test(method) ? [] : membersNamed(method);
  return candidates.length > 0 && candidates.every(each => each.isAsync && each.name === method);
}

/** Whether the code around `node` would work on a promise's value, or drop the promise. */
function wantsValue(node: t.Node): boolean {
  const { parent, child } = consumerOf(node);
  if (isMember(parent)) return !PROMISE_METHODS.test(keyOf(parent) ?? '');
  if (isCall(parent)) {
    if (/^(resolves|rejects)$/.test(keyOf(parentOf(parent)) ?? '')) return false;
    const callee = valueOf(parent.callee);
    const parameter = isFunction(callee)
      ? callee.params[parent.arguments.findIndex(each => each === child)]
      : undefined;
    if (parameter) return !isKeptForLater(parameter, node);
    return (
      Boolean(calledMember(parent) ?? assertionOf(parent)) ||
      /^(expect|console|Number|String|parse|JSON)/.test(globalPath(parent.callee) ?? '')
    );
  }
  switch (parent?.type) {
    case 'VariableDeclarator':
      return !isKeptForLater(parent.id, node);
    case 'AssignmentExpression':
      return !isKeptForLater(parent.left, node);
    case 'UnaryExpression':
      return parent.operator !== 'void';
    case 'LogicalExpression':
      return parent.left === child || wantsValue(parent);
    case 'ConditionalExpression':
      return parent.test === child || wantsValue(parent);
    default:
      return usesValue(parent);
  }
}

function isKeptForLater(target: t.Node, value: t.Node): boolean {
  if (target.type === 'Identifier' && /promise$/i.test(target.name)) return true;
  if (methodOf(value)?.startsWith('waitFor')) return true;
  return Boolean(
    bindingOf(target)?.uses.some(use => {
      const { parent } = consumerOf(use);
      const list = parent?.type === 'ArrayExpression' ? parentOf(parent) : undefined;
      if (isCall(list)) return globalPath(list.callee)?.startsWith('Promise.');
      return parent?.type === 'AwaitExpression' || /^(then|catch|finally)$/.test(keyOf(parent) ?? '');
    }),
  );
}

export function lacksAwait(node: t.Node): node is Call {
  return isCall(node) && wantsValue(node) && givesPromise(node) && (functionAround(node)?.async ?? true);
}
