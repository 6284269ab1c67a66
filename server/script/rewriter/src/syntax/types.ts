// Infers the types of expressions, as far as Playwright's API and the commonest built-ins decide them.
import type * as t from '@babel/types';
import { isApiType, isFinder, type Member, memberOf } from '../../../runtime/src/language/api/members';
import { itemOf, payloadOf, typeOfBuiltIn } from '../../../runtime/src/language/api/types';
import { lookUp } from '../text';
import { type Binding, bindingOf, globalPath, isEnvironmentRead, valueOf } from './scopes';
import {
  bare,
  type Call,
  constantText,
  isCall,
  isCast,
  isFunction,
  isMember,
  keyOf,
  methodOf,
  parentOf,
  pathOf,
  receiverOf,
  returnsIn,
  sourceOf,
} from './tree';

/**
 * A type of the API's table, `string`, `integer`, `number`, `boolean`, `null`, `RegExp`, `Error`, `Record`, or `Data` for
 * a plain value of any kind; with `[]` for a list. Undefined if it may be anything. A promise has the type of its value.
 */
export type Type = string | undefined;

export const isNumeric = (type: Type) => type === 'integer' || type === 'number';
export const isList = (type: Type) => Boolean(type?.endsWith('[]'));

const byName = (groups: Record<string, string>) =>
  Object.fromEntries(Object.entries(groups).flatMap(([type, names]) => names.split(' ').map(name => [name, type])));

const METHOD_RESULTS = byName({
  string: 'trim toLowerCase toUpperCase replace replaceAll join toString toFixed',
  boolean: 'includes startsWith endsWith some every test',
  'string[]': 'split',
});
const GLOBAL_RESULTS = byName({
  string: 'String JSON.stringify encodeURIComponent',
  integer: 'Date.now Math.floor Math.ceil Math.round',
  number: 'Number parseInt parseFloat Math.abs Math.min Math.max Math.random',
  boolean: 'Boolean',
  Data: 'JSON.parse Buffer.from',
  'string[]': 'Object.keys',
  RegExp: 'RegExp',
});
/** Where the table is vaguer than it need be. */
const API_RESULTS = byName({
  integer: 'count status',
  string: 'type',
  'Error[]': 'pageErrors',
  'ElementHandle[]': '$$',
  Error: 'error',
});
const CALLBACKS = byName({
  Route: 'route',
  WebSocketRoute: 'routeWebSocket',
  Request: 'waitForRequest',
  Response: 'waitForResponse',
  Locator: 'addLocatorHandler',
});
const NULLABLE =
  /^(textContent|getAttribute|boundingBox|goto|goBack|goForward|reload|\$|viewportSize|postData|headerValue|getItem|opener|response|frame)$/;

/** By its exact spelling. */
export function apiMember(type: Type, name: string | undefined): Member | undefined {
  const member = type && name ? memberOf(type, name) : undefined;
  return member?.name === name ? member : undefined;
}

export const isFinderName = (name: string) => isFinder(name) && Boolean(apiMember('Page', name));

export function isBareFinder(node: t.Node): boolean {
  const callee = isCall(node) ? node.callee : undefined;
  return callee?.type === 'Identifier' && !bindingOf(callee) && isFinderName(callee.name);
}

/** The method that a call calls, if it is known to be Playwright's. */
export function calledMember(call: Call): Member | undefined {
  if (isBareFinder(call)) return apiMember('Page', pathOf(call.callee));
  const receiver = receiverOf(call);
  const method = methodOf(call);
  if (!receiver || !method) return undefined;
  // Whatever it is called on, a finder gives a locator.
  return apiMember(typeOf(receiver) ?? (isFinderName(method) ? 'Page' : undefined), method);
}

export interface Assertion {
  /** The call of `expect`, `expect.soft` or `expect.poll`. */
  head: Call;
  subject: t.Node;
  /** Such as `not`, `soft`, `poll` and `resolves`. */
  modifiers: string[];
  matcher: string;
}

export function assertionOf(call: t.Node): Assertion | undefined {
  const matcher = methodOf(call);
  if (!isCall(call) || !matcher) return undefined;
  const modifiers: string[] = [];
  let head: t.Node | undefined = receiverOf(call);
  for (; isMember(head); head = head.object) modifiers.push(keyOf(head) ?? '');
  if (!isCall(head)) return undefined;
  const [start, kind] = /^expect(?:\.(soft|poll))?$/.exec(globalPath(head.callee) ?? '') ?? [];
  const [subject] = head.arguments;
  return start && subject ? { head, subject, modifiers: kind ? [kind, ...modifiers] : modifiers, matcher } : undefined;
}

/** Whether Playwright declares that it may be null. */
export function isNullable(node: t.Node): boolean {
  const value = bare(valueOf(bare(node)));
  if (value.type !== 'Identifier') return isCall(value) && NULLABLE.test(calledMember(value)?.name ?? '');
  const binding = bindingOf(value);
  return Boolean(binding && valuesOf(binding).some(each => each && isCall(bare(each)) && isNullable(each)));
}

/** Everything that is assigned to a variable; undefined where that is not one whole expression. */
function valuesOf({ declaration, writes }: Binding): (t.Node | undefined)[] {
  return [...(declaration ? [declaration] : []), ...writes].flatMap(name => {
    const parent = parentOf(name);
    if (parent?.type === 'VariableDeclarator') return parent.init ? [parent.init] : [];
    return [parent?.type === 'AssignmentExpression' || parent?.type === 'UpdateExpression' ? parent : undefined];
  });
}

function common(types: Type[]): Type {
  const known = [...new Set(types.filter(type => type !== PENDING))];
  if (known.length <= 1) return known.length || !types.length ? known[0] : PENDING;
  if (known.every(isNumeric)) return 'number';
  const lists = known.filter(type => type !== '[]');
  if (known.every(isList)) return lists.length === 1 ? lists[0] : '[]';
  return known.every(type => type && !isApiType(type)) ? 'Data' : undefined;
}

function eventPayload(event: t.Node | undefined): Type {
  const name = constantText(event) ?? '';
  return name === 'pageerror' ? 'Error' : payloadOf(name);
}

function typeOfParameter(owner: t.Function, index: number): Type {
  const parent = parentOf(owner);
  if (isCall(parent)) {
    const method = methodOf(parent) ?? '';
    const receiver = receiverOf(parent);
    if (index > 0) return method === 'route' ? 'Request' : undefined;
    if (/^(on|once|waitForEvent)$/.test(method)) return eventPayload(parent.arguments[0]);
    return lookUp(CALLBACKS, method) ?? (receiver && elementOf(typeOf(receiver)));
  }
  // A named function takes what its callers give it.
  const name =
    owner.type === 'FunctionDeclaration' ? owner.id : parent?.type === 'VariableDeclarator' ? parent.id : undefined;
  const given = bindingOf(name ?? undefined)?.uses.map(use => {
    const call = parentOf(use);
    if (!isCall(call)) return undefined;
    if (call.callee !== use)
      return index ? undefined : (lookUp(CALLBACKS, methodOf(call)) ?? eventPayload(call.arguments[0]));
    return call.arguments[index] && typeOf(call.arguments[index]);
  });
  return common(given ?? []);
}

const elementOf = (type: Type) => (type === 'Data' ? type : itemOf(type));

function typeOfDeclared(name: t.Identifier): Type {
  const parent = parentOf(name);
  const holder = parent && parentOf(parent);
  if (isFunction(parent))
    return parent.params.includes(name) ? typeOfParameter(parent, parent.params.indexOf(name)) : undefined;
  if (parent?.type === 'ArrayPattern' && holder?.type === 'VariableDeclarator' && holder.init) {
    const value = bare(holder.init);
    const list = isCall(value) && globalPath(value.callee) === 'Promise.all' ? value.arguments[0] : value;
    const item = list?.type === 'ArrayExpression' ? list.elements[parent.elements.indexOf(name)] : undefined;
    return item ? typeOf(item) : elementOf(typeOf(value));
  }
  const outer = holder && parentOf(holder);
  if (holder?.type === 'ObjectPattern' && outer?.type === 'VariableDeclarator' && outer.init)
    return typeOfField(outer.init, keyOf(parent));
  return outer?.type === 'ForOfStatement' && outer.left === holder ? elementOf(typeOf(outer.right)) : undefined;
}

/** Stands for the type of a variable while that is being worked out, as in `count = count + 1`. */
const PENDING = 'pending';
const inferring = new Set<Binding | t.Node>();
/** Inferring one reads all of its assignments, of which a long test may have thousands. */
const variableTypes = new WeakMap<Binding, Type>();

function guarded(key: Binding | t.Node, infer: () => Type): Type {
  if (inferring.has(key)) return PENDING;
  inferring.add(key);
  try {
    return infer();
  } finally {
    inferring.delete(key);
  }
}

function typeOfName(name: t.Identifier): Type {
  const binding = bindingOf(name);
  if (name.name === 'undefined') return 'null';
  if (!binding?.declaration) return typeOfBuiltIn(name.name) ?? typeByConvention(name.name);
  const { declaration } = binding;
  const annotation = declaration.typeAnnotation && sourceOf(declaration.typeAnnotation).slice(1).trim();
  if (annotation && (isApiType(annotation) || annotation === 'string[]')) return annotation;
  // Within another inference, the answer may depend on what is pending.
  if (inferring.size) return typeOfVariable(binding, declaration);
  if (!variableTypes.has(binding)) variableTypes.set(binding, typeOfVariable(binding, declaration));
  return variableTypes.get(binding);
}

function typeOfVariable(binding: Binding, declaration: t.Identifier): Type {
  return guarded(binding, () => {
    const declared = typeOfDeclared(declaration);
    const assigned = valuesOf(binding).map(value => (value ? typeOf(value) : declared));
    const type = common(declared ? [declared, ...assigned] : assigned);
    return type === '[]' ? `${common(binding.uses.flatMap(pushedTypes)) ?? ''}[]` : type;
  });
}

function pushedTypes(list: t.Identifier): Type[] {
  const member = parentOf(list);
  const call = member && parentOf(member);
  return keyOf(member) === 'push' && isCall(call) ? call.arguments.map(typeOf) : [];
}

/** For a name from an earlier console entry. */
function typeByConvention(name: string): Type {
  return /^(page|popup|download|dialog)\d*$/.test(name) ? payloadOf(name.replace(/\d+$/, '')) : undefined;
}

function typeOfField(object: t.Node, name: string | undefined): Type {
  const owner = typeOf(object);
  if (isApiType(owner)) {
    const member = apiMember(owner, name);
    return member?.parameters ? undefined : member?.result;
  }
  if (name === 'length' && owner !== 'Record') return 'integer';
  if (owner === 'Error') return 'string';
  if (isList(owner)) return itemOf(owner);
  const literal = valueOf(object);
  if (literal.type !== 'ObjectExpression') return owner === 'Data' || owner === 'Record' ? 'Data' : undefined;
  const field = literal.properties.findLast(each => keyOf(each) === name);
  const type = field?.type === 'ObjectProperty' ? typeOf(field.value) : 'Data';
  // A plain field may have been given another value since.
  return !type || isApiType(type) ? type : 'Data';
}

function resultOf(callee: t.Node): Type {
  const value = valueOf(callee);
  if (!isFunction(value)) return undefined;
  const results = value.body.type === 'BlockStatement' ? returnsIn(value).map(each => each.argument) : [value.body];
  return guarded(value, () => common(results.map(each => (each ? typeOf(each) : 'null'))));
}

function typeOfCall(call: Call): Type {
  const [first] = call.arguments;
  const member = calledMember(call);
  if (member?.name === 'waitForEvent') return eventPayload(first);
  if (member) return (member.result && lookUp(API_RESULTS, member.name)) || member.result || undefined;
  const builtIn = lookUp(GLOBAL_RESULTS, globalPath(call.callee));
  const receiver = receiverOf(call);
  if (builtIn || !receiver) return builtIn ?? resultOf(call.callee);
  const method = methodOf(call);
  if (method === 'map') return `${(first && resultOf(first)) ?? ''}[]`;
  if (method === 'filter' || method === 'slice') return typeOf(receiver);
  return method === 'at' ? elementOf(typeOf(receiver)) : lookUp(METHOD_RESULTS, method);
}

function typeOfOperation(operator: string, left: t.Node, right: t.Node): Type {
  const sides = [typeOf(left), typeOf(right)];
  if (/^(&&|\|\||\?\?)$/.test(operator)) return common(sides);
  if (/^([=!]==?|[<>]=?|in|instanceof)$/.test(operator)) return 'boolean';
  if (operator === '+' && sides.includes('string')) return 'string';
  const both = common(sides);
  if (operator === '+' && !isNumeric(both)) return both === PENDING ? both : 'Data';
  return both === 'integer' && /^[-+*]$/.test(operator) ? both : 'number';
}

export function typeOf(node: t.Node): Type {
  if (isCast(node)) return typeOf(node.expression);
  if (isCall(node)) return typeOfCall(node);
  if (isMember(node)) return isEnvironmentRead(node) ? 'string' : typeOfField(node.object, keyOf(node));
  switch (node.type) {
    case 'Identifier':
      return typeOfName(node);
    case 'StringLiteral':
    case 'TemplateLiteral':
      return 'string';
    case 'NumericLiteral':
      return Number.isSafeInteger(node.value) ? 'integer' : 'number';
    case 'BooleanLiteral':
      return 'boolean';
    case 'NullLiteral':
      return 'null';
    case 'RegExpLiteral':
      return 'RegExp';
    case 'NewExpression':
      return globalPath(node.callee) === 'RegExp' ? 'RegExp' : undefined;
    case 'ObjectExpression':
      return 'Record';
    case 'ArrayExpression':
      return `${common(node.elements.map(item => (item ? typeOf(item) : 'null'))) ?? ''}[]`;
    case 'SpreadElement':
      return elementOf(typeOf(node.argument));
    case 'AwaitExpression':
    case 'UpdateExpression':
      return typeOf(node.argument);
    case 'UnaryExpression':
      if (node.operator === '!') return 'boolean';
      return node.operator === '-' && typeOf(node.argument) === 'integer'
        ? 'integer'
        : /^[-+]$/.test(node.operator)
          ? 'number'
          : 'Data';
    case 'ConditionalExpression':
      return common([typeOf(node.consequent), typeOf(node.alternate)]);
    case 'AssignmentExpression':
      return node.operator === '='
        ? typeOf(node.right)
        : typeOfOperation(node.operator.slice(0, -1), node.left, node.right);
    case 'BinaryExpression':
    case 'LogicalExpression':
      return typeOfOperation(node.operator, node.left, node.right);
    default:
      return undefined;
  }
}
