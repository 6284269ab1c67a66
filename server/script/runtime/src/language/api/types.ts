// Infers the types of JavaScript expressions, as far as Playwright's API decides them.
import { entryOf, type Expression, type Node } from '../syntax/tree';
import { isApiType, isFinder, memberOf, type Member } from './members';

/** Gives a variable's type, in the terms of `Member.result`. */
export type TypeOfName = (name: string) => string | undefined;

/** The console's globals, and the exports of the `playwright` module. */
const GLOBALS: Record<string, string> = {
  page: 'Page',
  context: 'BrowserContext',
  browser: 'Browser',
  chromium: 'BrowserType',
  firefox: 'BrowserType',
  webkit: 'BrowserType',
  request: 'APIRequestContext',
  selectors: 'Selectors',
  devices: 'Record',
  expect: 'Expect',
  test: 'TestType',
};

/** What a listener of each event is given. A parameter with such a name most likely holds the same. */
const PAYLOADS: Record<string, string> = {
  page: 'Page',
  popup: 'Page',
  load: 'Page',
  dialog: 'Dialog',
  download: 'Download',
  filechooser: 'FileChooser',
  console: 'ConsoleMessage',
  request: 'Request',
  requestfailed: 'Request',
  requestfinished: 'Request',
  response: 'Response',
  route: 'Route',
  frame: 'Frame',
  frameattached: 'Frame',
  framenavigated: 'Frame',
  websocket: 'WebSocket',
  worker: 'Worker',
  weberror: 'WebError',
  pageerror: 'Data',
  playwright: 'Playwright',
};

const CALLBACKS: Record<string, string> = {
  route: 'Route',
  routeWebSocket: 'WebSocketRoute',
  waitForRequest: 'Request',
  waitForResponse: 'Response',
  addLocatorHandler: 'Locator',
};

export const typeOfBuiltIn: TypeOfName = name => entryOf(GLOBALS, name);
export const payloadOf: TypeOfName = name => entryOf(PAYLOADS, name);

export function itemOf(type: string | undefined): string | undefined {
  return type?.endsWith('[]') ? type.slice(0, -2) || undefined : undefined;
}

function eventPayload(event: Expression | undefined): string | undefined {
  return event?.kind === 'string' ? payloadOf(event.value) : undefined;
}

/** The type of the first parameter of a callback that is passed to `method` of a `receiver`, after `first`. */
export function callbackType(receiver: string | undefined, method: string, first?: Expression): string | undefined {
  if (/^(on|once|waitForEvent)$/.test(method)) return eventPayload(first);
  return entryOf(CALLBACKS, method) ?? itemOf(receiver);
}

/** The method that a call calls, if it is Playwright's. */
export function calledMember({ callee }: Node<'call'>, typeOfName: TypeOfName): Member | undefined {
  if (callee.kind === 'name') return isFinder(callee.name) ? memberOf('Page', callee.name) : undefined;
  const receiver = callee.kind === 'member' ? typeOf(callee.object, typeOfName) : undefined;
  return receiver && callee.kind === 'member' ? memberOf(receiver, callee.name) : undefined;
}

export function isExpectCall({ callee }: Node<'call'>): boolean {
  const root = callee.kind === 'member' && /^(soft|poll)$/.test(callee.name) ? callee.object : callee;
  return root.kind === 'name' && root.name === 'expect';
}

function typeOfCall(node: Node<'call'>, typeOfName: TypeOfName): string | undefined {
  const { callee, args } = node;
  const [first] = args;
  if (isExpectCall(node)) {
    const subject = first && typeOf(first, typeOfName);
    if (subject === undefined) return first?.kind === 'name' ? 'LocatorAssertions' : 'GenericAssertions';
    return isApiType(`${subject}Assertions`) ? `${subject}Assertions` : 'GenericAssertions';
  }
  if (callee.kind === 'name' && callee.name === 'require') return 'Playwright';
  if (callee.kind !== 'member') return calledMember(node, typeOfName)?.result;
  if (callee.name === 'waitForEvent') return eventPayload(first);
  const receiver = typeOf(callee.object, typeOfName);
  if (receiver && isApiType(receiver)) return memberOf(receiver, callee.name)?.result || undefined;
  if (receiver === 'string') return callee.name === 'split' ? 'string[]' : 'Data';
  if (receiver?.endsWith('[]'))
    return callee.name === 'at' ? itemOf(receiver) : /^(slice|filter)$/.test(callee.name) ? receiver : 'Data';
  // Whatever it is called on, a finder gives a locator.
  return isFinder(callee.name) ? memberOf('Page', callee.name)?.result : undefined;
}

/** A promise has the type of its value. */
export function typeOf(node: Expression, typeOfName: TypeOfName): string | undefined {
  switch (node.kind) {
    case 'name':
      return typeOfName(node.name);
    case 'string':
    case 'template':
      return 'string';
    case 'constant':
      return typeof node.value === 'number' ? 'number' : 'Data';
    case 'object':
      return 'Record';
    case 'regex':
      return 'Data';
    case 'array':
      return `${(node.items[0] && typeOf(node.items[0], typeOfName)) ?? ''}[]`;
    case 'unary':
      return node.operator === 'await' ? typeOf(node.operand, typeOfName) : 'Data';
    case 'call':
      return typeOfCall(node, typeOfName);
    case 'index': {
      const owner = typeOf(node.object, typeOfName);
      return owner === 'Data' ? owner : itemOf(owner);
    }
    case 'member': {
      const owner = typeOf(node.object, typeOfName);
      if (owner === 'Playwright') return node.name === 'request' ? 'APIRequest' : typeOfBuiltIn(node.name);
      if (!owner || !isApiType(owner)) return owner && (node.name === 'length' ? 'number' : 'Data');
      const member = memberOf(owner, node.name);
      return member?.parameters ? undefined : member?.result;
    }
    default:
      return undefined;
  }
}
