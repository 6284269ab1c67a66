// Works out what an expression's value would be, if it is a literal, a variable or a chain that builds a locator.
import { BrowserContext } from '../../api/browser-context';
import { Frame } from '../../api/frame';
import { FrameLocator } from '../../api/frame-locator';
import { Locator } from '../../api/locator';
import { Page } from '../../api/page';
import { isFinder } from '../api/members';
import type { Expression, Node } from '../syntax/tree';
import { prototypeOf, readProperty, UNKNOWN } from './globals';

/** Stands for a value that the text ends before. */
const UNFINISHED = Symbol('unfinished');
const MAX_COPY_DEPTH = 3;
/** The only methods that are ever called. Each builds a locator and does nothing else. */
const BUILDERS = `locator frameLocator getByRole getByText getByLabel getByPlaceholder getByAltText getByTitle getByTestId
  filter visible and or within first last nth contentFrame owner describe`;

export interface Variables {
  readonly page: Page | undefined;
  valueOf(name: string): unknown;
}

type Searchable = Page | Frame | Locator | FrameLocator;

/** The builders as they were at the start, with the prototypes that hold them. */
const originals: [holder: object, name: string, method: unknown][] = [];
const builders = new Set<string>();

export function rememberBuilders(): void {
  for (const name of BUILDERS.split(/\s+/)) builders.add(name);
  const remember = (holder: object, name: string) => originals.push([holder, name, readProperty(holder, name)]);
  for (const { prototype } of [Locator, FrameLocator]) {
    for (let holder: object | null = prototype; holder; holder = prototypeOf(holder) ?? null) {
      for (const name of builders) remember(holder, name);
      if (Object.hasOwn(holder, 'getByRole')) break;
    }
  }
  for (const name of ['name', 'page']) remember(Frame.prototype, name);
}

/** A snippet can replace a method on its prototype. Nothing is interpreted then. */
export function buildersAreIntact(): boolean {
  return originals.every(([holder, name, method]) => {
    const descriptor = Reflect.getOwnPropertyDescriptor(holder, name);
    return descriptor ? descriptor.value === method : method === UNKNOWN;
  });
}

export function isBuilder(name: string): boolean {
  return builders.has(name) || name === 'getByRef';
}

export function isA<T extends object>(value: unknown, type: { prototype: T }): value is T {
  return prototypeOf(value) === type.prototype;
}

export function isSearchable(value: unknown): value is Searchable {
  return isA(value, Page) || isA(value, Frame) || isA(value, Locator) || isA(value, FrameLocator);
}

/** A new object for the same search, free of any method that a snippet has put on the old one. */
export function renew(value: Searchable): Locator | FrameLocator {
  if (isA(value, FrameLocator)) return new FrameLocator(renew(value._owner) as Locator);
  return new Locator(value._frame, isA(value, Locator) ? value._asWritten.steps : []);
}

/** A copy that a builder can read without running any of the user's code. */
function toArgument(value: unknown, depth = 0): unknown {
  if (typeof value === 'function') return UNKNOWN;
  if (typeof value !== 'object' || value === null) return value;
  if (isA(value, Locator)) return renew(value);
  if (isA(value, RegExp)) return Reflect.ownKeys(value).length === 1 ? value : UNKNOWN;
  const prototype = prototypeOf(value);
  if ((prototype !== Object.prototype && prototype !== null) || depth > MAX_COPY_DEPTH) return UNKNOWN;
  const copy = Object.create(null) as Record<string, unknown>;
  for (const name of Object.keys(value)) {
    copy[name] = toArgument(readProperty(value, name), depth + 1);
    if (copy[name] === UNKNOWN) return UNKNOWN;
  }
  return copy;
}

const isKnown = (value: unknown) => value !== UNKNOWN && value !== UNFINISHED;
const isPrimitive = (value: unknown): value is string | number =>
  typeof value === 'string' || typeof value === 'number';

export function interpret(node: Expression, variables: Variables): unknown {
  const valueOf = (part: Expression) => interpret(part, variables);
  switch (node.kind) {
    case 'string':
      return node.isOpen && !node.value ? UNFINISHED : node.value;
    case 'constant':
      return node.value;
    case 'unknown':
      return node.start === node.end ? UNFINISHED : UNKNOWN;
    case 'name':
      return variables.valueOf(node.name);
    case 'regex':
      return node.source ? toRegExp(node.source, node.flags) : UNFINISHED;
    case 'new': {
      const [source, flags = ''] = node.args.map(valueOf);
      return node.type === 'RegExp' && typeof source === 'string' && typeof flags === 'string'
        ? toRegExp(source, flags)
        : UNKNOWN;
    }
    case 'template': {
      const parts = node.parts.map(part => (typeof part === 'string' ? part : valueOf(part)));
      return parts.every(isPrimitive) ? parts.join('') : UNKNOWN;
    }
    case 'array':
      return node.items.map(valueOf);
    case 'object':
      return interpretObject(node, variables);
    case 'member':
      return readProperty(valueOf(node.object), node.name);
    case 'index': {
      const key = valueOf(node.index);
      return isPrimitive(key) ? readProperty(valueOf(node.object), String(key)) : UNKNOWN;
    }
    case 'unary': {
      const operand = valueOf(node.operand);
      return node.operator === 'await'
        ? operand
        : node.operator === '-' && typeof operand === 'number'
          ? -operand
          : UNKNOWN;
    }
    case 'binary':
      return combine(valueOf(node.left), node.operator, valueOf(node.right));
    case 'call':
      return interpretCall(node, variables);
    default:
      return UNKNOWN;
  }
}

function toRegExp(source: string, flags: string): unknown {
  try {
    return new RegExp(source, flags);
  } catch {
    return UNKNOWN;
  }
}

function combine(left: unknown, operator: string, right: unknown): unknown {
  if (typeof left === 'number' && typeof right === 'number') {
    return operator === '+' ? left + right : operator === '-' ? left - right : UNKNOWN;
  }
  return operator === '+' && isPrimitive(left) && isPrimitive(right) ? `${left}${right}` : UNKNOWN;
}

function interpretObject(node: Node<'object'>, variables: Variables): unknown {
  const result = Object.create(null) as Record<string, unknown>;
  for (const field of node.fields) {
    const key = field.key && interpret(field.key, variables);
    const value = interpret(field.value, variables);
    const isBeingTyped = field === node.fields.at(-1) && field.value.kind === 'name' && node.isOpen !== false;
    if (value === UNFINISHED || (isBeingTyped && value === UNKNOWN)) continue;
    if (isPrimitive(key)) result[key] = value;
    else if (field.key || toArgument(value) === UNKNOWN) return UNKNOWN;
    else Object.assign(result, toArgument(value));
  }
  return result;
}

/** The method that a call calls, and the expression that it is called on. A bare finder has none. */
export function splitCall({ callee }: Node<'call'>): { name: string; receiver?: Expression } {
  if (callee.kind === 'member') return { name: callee.name, receiver: callee.object };
  return { name: callee.kind === 'name' && isFinder(callee.name) ? callee.name : '' };
}

function interpretCall(node: Node<'call'>, variables: Variables): unknown {
  const { name, receiver } = splitCall(node);
  if (!isBuilder(name) && !/^(pages|frames?|mainFrame)$/.test(name)) return UNKNOWN;
  const owner = receiver ? interpret(receiver, variables) : variables.page;
  if (isA(owner, BrowserContext)) return name === 'pages' ? BrowserContext.prototype.pages.call(owner) : UNKNOWN;
  if (!isSearchable(owner)) return UNKNOWN;

  const args = node.args.map(each => toArgument(interpret(each, variables)));
  // A name that is still being typed is no variable yet.
  if (args.at(-1) === UNFINISHED || (node.isOpen && args.at(-1) === UNKNOWN && node.args.at(-1)?.kind === 'name'))
    args.pop();
  if (!args.every(isKnown)) return UNKNOWN;
  if (node.isOpen && args.length === 0 && !/^(first|last|visible|contentFrame|owner)$/.test(name)) {
    return isA(owner, Locator) || isA(owner, FrameLocator) ? owner : UNFINISHED;
  }
  if (isA(owner, Page) && !builders.has(name)) return callOnPage(owner, name, args[0]);
  if (!builders.has(name) || ((isA(owner, Page) || isA(owner, Frame)) && !isFinder(name))) return UNKNOWN;
  const fresh = renew(owner);
  const isOffered = isA(fresh, Locator) ? name !== 'owner' : isFinder(name) || /^(first|last|nth|owner)$/.test(name);
  try {
    return isOffered ? Reflect.apply(Reflect.get(fresh, name), fresh, args) : UNKNOWN;
  } catch {
    // The builder refuses its arguments, as it will when the text is run.
    return UNKNOWN;
  }
}

function callOnPage(page: Page, name: string, argument: unknown): unknown {
  if (name === 'mainFrame') return page._frame;
  if (name === 'frames') return [...page._frames];
  if (name === 'getByRef' && typeof argument === 'string')
    return new Locator(page._frame, [{ kind: 'ref', ref: argument }]);
  const wanted = typeof argument === 'string' ? argument : readProperty(argument, 'name');
  return (name === 'frame' && [...page._frames].find(frame => Frame.prototype.name.call(frame) === wanted)) || UNKNOWN;
}
