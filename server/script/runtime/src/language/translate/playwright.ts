// Translates uses of Playwright's own API: names, properties, matchers and events.
import { isApiType, memberOf, membersNamed, plainName, type Member } from '../api/members';
import { callbackType, payloadOf } from '../api/types';
import { at, entryOf, Misunderstood, type Expression, type Node } from '../syntax/tree';
import { translateArguments } from './arguments';
import { awaited, call, constant, lowerFirst, member, method, object, path, refusal, text } from './build';
import { isDataMethod } from './data';
import { translateLambda } from './functions';
import type { Scope } from './scope';
import { translate, translateAll } from './values';
import { translateWait } from './waits';

/** Members that JavaScript names otherwise, by their plain names. */
const RENAMED: Record<string, string> = {
  navigate: 'goto',
  queryselector: '$',
  queryselectorall: '$$',
  evalonselector: '$eval',
  evalonselectorall: '$$eval',
  apirequest: 'request',
  resume: 'continue',
};
const JAVA_MATCHERS: Record<string, string> = { is: 'toBe', has: 'toHave', contains: 'toContain', matches: 'toMatch' };
const ASSERTIONS = ['LocatorAssertions', 'PageAssertions', 'APIResponseAssertions', 'GenericAssertions'];

export function isRenamed(name: string): boolean {
  return Object.hasOwn(RENAMED, plainName(name));
}

/** The member that a name stands for. With no `type`, it is the first of that name that passes `fits`. */
export function findMember(
  type: string | undefined,
  name: string,
  fits: (each: Member) => boolean,
): Member | undefined {
  const bare = name.replace(/Async$/, '');
  for (const spelling of [bare, entryOf(RENAMED, plainName(bare))]) {
    const found = spelling && (type ? memberOf(type, spelling) : membersNamed(spelling).find(fits));
    if (found) return found;
  }
  return undefined;
}

/** For a name that the table lacks, so that the console can say that it is not supported, or suggest another. */
function respell(name: string): string {
  return lowerFirst(name.replace(/Async$/, '')).replace(/_(.?)/g, (_, letter: string) => letter.toUpperCase());
}

function nameStart(node: Node<'member'> | Node<'call'>): number {
  const named = node.kind === 'call' ? node.callee : node;
  return named.kind === 'member' ? named.end - named.name.length : named.start;
}

/** A member of what `sync_playwright()` or `Playwright.create()` gives. */
function exportOf(node: Expression, owner: Expression, name: string): Expression {
  if (/^(start|create)$/.test(respell(name))) return owner;
  // The session's Playwright outlives the entry.
  if (/^(stop|close|dispose)$/.test(respell(name))) return constant(node, undefined);
  const exported = name === 'APIRequest' ? 'request' : respell(name);
  return owner.kind === 'call' && exported !== 'request' ? path(node, exported) : member(node, owner, exported);
}

/** Python and C# make properties of the methods that take nothing and need no waiting. */
function isReadLikeProperty({ isAsync, parameters }: Member): boolean {
  return !isAsync && (parameters ?? []).length === 0;
}

export function translateApiMember(node: Node<'member'>, owner: Expression, scope: Scope): Expression | undefined {
  const type = scope.typeOf(owner);
  if (type === 'Playwright') return exportOf(node, owner, node.name);
  if (type !== undefined && !isApiType(type)) return undefined;
  const found = findMember(type, node.name, isReadLikeProperty);
  if (!found && !type) return undefined;
  const access = { ...node, object: owner, name: found?.name ?? respell(node.name) };
  return found?.parameters && isReadLikeProperty(found) ? call(node, access) : access;
}

export function translateApiCall(
  node: Node<'call'>,
  owner: Expression,
  name: string,
  scope: Scope,
): Expression | undefined {
  const type = scope.typeOf(owner);
  if (type === 'Playwright') return exportOf(node, owner, name);
  if (isUnsupported(owner, scope)) return translateUnlisted(node, owner, name, scope);
  if (type === undefined ? isDataMethod(name) : !isApiType(type)) return undefined;
  if (type && ASSERTIONS.includes(type)) return translateMatcher(node, owner, name, type, scope);
  const special = translateWait(node, owner, name, scope) ?? translateJavaListener(node, owner, name, type, scope);
  if (special) return special;
  const found = findMember(type, name, () => true);
  if (!found) return type ? translateUnlisted(node, owner, name, scope) : undefined;
  if (!found.parameters) return member(node, owner, found.name);
  const callee = member(node.callee, owner, found.name);
  const isOptional = node.callee.kind === 'member' && node.callee.isOptional;
  const args = translateArguments(node, found, type, scope);
  const result = { ...call(node, { ...callee, isOptional }, ...args), isOpen: node.isOpen };
  const isAsync = type ? found.isAsync : membersNamed(callee.name).some(each => each.isAsync);
  return isAsync ? awaited(result) : result;
}

function isUnsupported(node: Expression, scope: Scope): boolean {
  return node.kind === 'member' && memberOf(scope.typeOf(node.object) ?? '', node.name)?.isSupported === false;
}

/** A call that the table does not describe, such as `page.screencast.start(…)`. The console will say what it lacks. */
function translateUnlisted(node: Node<'call'>, owner: Expression, name: string, scope: Scope): Expression {
  const options = (node.named ?? []).map(({ key, value }) => ({
    key: key?.kind === 'string' ? text(key, respell(key.value)) : key,
    value: translate(value, scope),
  }));
  const args = [...translateAll(node.args, scope), ...(options.length > 0 ? [object(node, options)] : [])];
  return awaited(call(node, member(node.callee, owner, respell(name)), ...args));
}

function translateMatcher(node: Node<'call'>, owner: Expression, name: string, type: string, scope: Scope): Expression {
  if (name === 'not') return member(node, owner, 'not');
  const isNegated = name.startsWith('not_');
  const [, verb = '', rest = ''] = /^(is|has|contains|matches)([A-Z].*|)$/.exec(name) ?? [];
  const spelling = name === 'isEqualTo' ? 'toEqual' : verb ? JAVA_MATCHERS[verb] + rest : name.replace(/^not_/, '');
  const [found] = [type, ...ASSERTIONS].flatMap(each => findMember(each, spelling, () => true) ?? []);
  if (!found) throw new Misunderstood(`\`${name}\` is not one of Playwright's assertions`, nameStart(node));
  const subject = isNegated ? member(node, owner, 'not') : owner;
  const result = method(node, subject, found.name, ...translateArguments(node, found, type, scope));
  return found.isAsync ? awaited(result) : result;
}

/** The event's JavaScript name, if `type` has it. */
export function eventNamed(type: string | undefined, name: string): string | undefined {
  const event = plainName(name).replace('consolemessage', 'console');
  const events = type ? memberOf(type, 'on')?.parameters?.[0]?.values : undefined;
  return (events ? events.includes(event) : !type && payloadOf(event)) ? event : undefined;
}

/** `page.onDialog(…)`, `onceDialog` and `offDialog`. */
function translateJavaListener(
  node: Node<'call'>,
  owner: Expression,
  name: string,
  type: string | undefined,
  scope: Scope,
): Expression | undefined {
  const [, verb = '', rest = ''] = /^(on|once|off)([A-Z].*)$/.exec(name) ?? [];
  const event = verb && eventNamed(type, rest);
  const [listener] = node.args;
  if (!event || !listener) return undefined;
  const translated =
    listener.kind === 'lambda' ? translateLambda(listener, scope, payloadOf(event)) : translate(listener, scope);
  return method(node, owner, verb, text(node, event), translated);
}

/** C#'s `page.Dialog += (sender, dialog) => …`. */
export function translateSubscription(node: Node<'binary'>, scope: Scope): Expression | undefined {
  const { left, right } = node;
  if (left.kind !== 'member' || (right.kind !== 'lambda' && right.kind !== 'name')) return undefined;
  const owner = translate(left.object, scope);
  const type = scope.typeOf(owner);
  const event = eventNamed(type, left.name);
  if (!event) return undefined;
  if (node.operator === '-=') throw refusal('Removing a handler with `-=`', left.end);
  const lambda: Node<'lambda'> =
    right.kind === 'lambda'
      ? { ...right, parameters: right.parameters.slice(1) }
      : at(right, {
          kind: 'lambda',
          parameters: [{ name: 'event' }],
          body: call(right, right, left.object, path(right, 'event')),
        });
  const name = text(left, event);
  return method(node, owner, 'on', name, translateLambda(lambda, scope, callbackType(type, 'on', name)));
}
