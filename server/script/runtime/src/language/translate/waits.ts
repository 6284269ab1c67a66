// Translates the ways to wait for an event around an action, which JavaScript writes with a promise made beforehand.
import { memberOf, plainName } from '../api/members';
import { at, type Expression, type Node, type StatementOf } from '../syntax/tree';
import { translateArguments } from './arguments';
import { awaited, lowerFirst, method, path, refusal, statementOf, text, unawaited } from './build';
import { eventNamed } from './playwright';
import type { Scope } from './scope';
import { declare, translateStatements } from './statements';
import { translate } from './values';

const WAIT = /^(?:expect_|waitFor|WaitFor|RunAndWaitFor)(\w+?)(?:Async)?$/;
/** These have methods of their own in JavaScript. */
const OWN_METHOD = /^(request|response|navigation|event)$/;

/** `expect_popup()`, `waitForPopup(() -> …)`, `RunAndWaitForPopupAsync(() => …)` and their kin. */
export function translateWait(
  node: Node<'call'>,
  owner: Expression,
  name: string,
  scope: Scope,
): Expression | undefined {
  const subject = WAIT.exec(name)?.[1];
  if (!subject) return undefined;
  const type = scope.typeOf(owner);
  const hasOwnMethod = OWN_METHOD.test(plainName(subject));
  const event = hasOwnMethod ? undefined : eventNamed(type, subject);
  const methodName = hasOwnMethod ? `waitFor${plainName(subject)}` : 'waitForEvent';
  const waiter = memberOf(type ?? 'Page', methodName);
  if (!waiter || (!hasOwnMethod && !event)) return undefined;

  const action = node.args.find(each => each.kind === 'lambda' && each.parameters.length === 0);
  const args = [...(event ? [text(node, event)] : []), ...node.args.filter(each => each !== action)];
  const promise = method(node, owner, waiter.name, ...translateArguments({ ...node, args }, waiter, type, scope));
  if (action?.kind !== 'lambda') return awaited(promise);

  const variable = scope.freshName(`${lowerFirst(subject)}Promise`);
  declare(at(node, { kind: 'declare', keyword: 'const', names: [variable] }), promise, scope);
  translateStatements(Array.isArray(action.body) ? action.body : [statementOf(action.body)], scope);
  return awaited(path(node, variable));
}

export function translateWith(statement: StatementOf<'with'>, scope: Scope): void {
  const { manager, name, body } = statement;
  const value = translate(manager, scope);
  const callee = manager.kind === 'call' && manager.callee.kind === 'member' ? manager.callee.name : '';
  const isWait = callee.startsWith('expect_') && value !== unawaited(value);
  if (!isWait && !/^(Playwright|Browser|BrowserContext|Page)$/.test(scope.typeOf(value) ?? '')) {
    throw refusal('This `with`', manager.start);
  }
  const variable = name ?? scope.freshName(isWait ? `${callee.slice('expect_'.length)}_info` : 'resource');
  const declaration = at(statement, { kind: 'declare', keyword: 'const', names: [variable] });
  declare(declaration, isWait ? unawaited(value) : value, scope).isPending = isWait;
  translateStatements(body, scope);
  if (isWait) scope.emit(statementOf(awaited(path(statement, variable))));
}
