// Translates promises of events. Python starts and ends such a wait with a `with` block around the action.
import type * as t from '@babel/types';
import { type Binding, bindingOf, globalPath } from '../syntax/scopes';
import {
  ancestorsOf,
  bare,
  type Call,
  constantText,
  isCall,
  isFunction,
  methodOf,
  receiverOf,
  uncast,
} from '../syntax/tree';
import { calledMember, typeOf } from '../syntax/types';
import { lookUp } from '../text';
import { pythonMember } from './api';
import { refuse, suite, within } from './code';
import { expression } from './expressions';
import type { PythonFile } from './file';
import { apiArguments, keywords } from './playwright';

const EVENT_NAMES: Record<string, string> = { console: 'ConsoleMessage' };

export function isWait(node: t.Node | null | undefined): node is Call {
  return (
    isCall(node ?? undefined) &&
    /^waitFor(Event|Request|Response|Navigation|URL)$/.test(calledMember(node as Call)?.name ?? '')
  );
}

/** Such as `page.expect_popup()`. */
export function expectation(call: Call, file: PythonFile): string {
  const receiver = receiverOf(call) as t.Node;
  const owner = typeOf(receiver) as string;
  const target = within(expression(receiver, file));
  const method = methodOf(call) as string;
  if (method === 'waitForURL') refuse(call, 'Python cannot start this wait early; await it after the action');
  const [event, options] = call.arguments;
  const name = method === 'waitForEvent' ? constantText(event) : undefined;
  // `expect_request` takes a URL, and not the event's options.
  const special =
    name &&
    !/^(request|response|event|navigation)$/.test(name) &&
    pythonMember(owner, `expect${lookUp(EVENT_NAMES, name) ?? name}`);
  if (special) {
    const values = !options
      ? []
      : isFunction(options)
        ? [expression(options, file).text]
        : keywords(options, special, file);
    return `${target}.${special.name}(${values.join(', ')})`;
  }
  const member =
    pythonMember(owner, method.replace('waitFor', 'expect')) ?? refuse(call, `Playwright for Python has no such wait`);
  return `${target}.${member.name}(${apiArguments(call, owner, member, file)})`;
}

/** The parts of `const promise = page.waitFor…()`. */
export function keptWait(statement: t.Node | undefined): { binding: Binding; call: Call } | undefined {
  const [only, other] = statement?.type === 'VariableDeclaration' ? statement.declarations : [];
  const call = only?.init && uncast(only.init);
  const binding = bindingOf(only?.id);
  return binding && !other && isWait(call) ? { binding, call } : undefined;
}

/** Whether it does nothing but await a kept promise, as `const popup = await popupPromise` does. */
function onlyCollects(statement: t.Node | undefined, promises: Binding[]): boolean {
  const [only, other] = statement?.type === 'VariableDeclaration' ? statement.declarations : [];
  const value = statement?.type === 'ExpressionStatement' ? statement.expression : other ? undefined : only?.init;
  return Boolean(value && promises.some(promise => promise === bindingOf(bare(value))));
}

/**
 * Where the block of the wait at `start` ends: at the first statement that uses the promise. Leaving a block waits for its
 * event, so it also takes in all the blocks that start within it.
 */
export function endOfWait(statements: t.Node[], start: number): number {
  const open: Binding[] = [];
  let end = start + 1;
  for (let at = start; at < end; at++) {
    const wait = keptWait(statements[at]);
    if (!wait) continue;
    open.push(wait.binding);
    const users = new Set(wait.binding.uses.flatMap(ancestorsOf));
    // With no use here it is used in the rest of an outer block, whose end is this one's too.
    let used = at + 1;
    while (used < statements.length && !users.has(statements[used] as t.Node)) used++;
    end = Math.max(end, used);
  }
  while (end - 1 > start && onlyCollects(statements[end - 1], open)) end--;
  return end;
}

/**
 * `await Promise.all([wait, action])`, and a lone wait of a kind that Python has only as a block.
 * `target` is what the result is declared as.
 */
export function combinedWait(value: t.Node, target: t.Node | undefined, file: PythonFile): string[] | undefined {
  const call = uncast(value).type === 'AwaitExpression' ? bare(value) : undefined;
  if (!isCall(call)) return undefined;
  const isLone = isWait(call) && !/Event|URL/.test(methodOf(call) ?? '');
  const [list] = call.arguments;
  if (!isLone && (globalPath(call.callee) !== 'Promise.all' || list?.type !== 'ArrayExpression')) return undefined;
  const items = isLone ? [call] : (list as t.ArrayExpression).elements;
  const targets = isLone
    ? [target]
    : target?.type === 'ArrayPattern'
      ? target.elements
      : target
        ? refuse(target, 'name each result, as in `[popup]`')
        : [];
  const odd = targets.find(each => each && each.type !== 'Identifier');
  if (odd) refuse(odd, 'only a plain name can take this result');

  const nameAt = (at: number) => targets[at] && expression(targets[at], file).text;
  const waits = items.flatMap((item, at) =>
    isWait(item) && methodOf(item) !== 'waitForURL' ? [{ item, name: nameAt(at) }] : [],
  );
  const others = items.flatMap((item, at) =>
    item && !waits.some(wait => wait.item === item) ? [{ item, name: nameAt(at) }] : [],
  );
  const [actions, urlWaits] = [others.filter(({ item }) => !isWait(item)), others.filter(({ item }) => isWait(item))];
  if (actions.length > 1) refuse(call, "Python's calls cannot overlap; await them one by one");
  const body = [...actions, ...urlWaits].map(({ item, name }) => (name ? `${name} = ` : '') + finished(item, file));
  if (waits.length === 0) return body;
  const infos = waits.map(({ name }) => name && file.newName(`${name}_info`));
  const heads = waits.map(({ item }, at) => expectation(item, file) + (infos[at] ? ` as ${infos[at]}` : ''));
  return [
    ...suite(`with ${heads.join(', ')}`, body),
    ...waits.flatMap(({ name }, at) => (name ? `${name} = ${infos[at]}.value` : [])),
  ];
}

function finished(item: t.Node, file: PythonFile): string {
  file.awaited.add(item);
  return expression(item, file).text;
}
