// Translates expressions. The calls and members among them are told apart here, and handled in the files beside it.
import { isApiType, isFinder, plainName } from '../api/members';
import { at, entryOf, Misunderstood, pathOf, type Expression, type Field, type Node } from '../syntax/tree';
import {
  array,
  awaited,
  binary,
  call,
  constant,
  index,
  lowerFirst,
  member,
  method,
  path,
  refusal,
  text,
  unary,
} from './build';
import { translateDataCall, translateDataMember } from './data';
import { translateLambda } from './functions';
import { translateLibraryCall, translateLibraryName } from './library';
import { translateNew, translateSetter } from './objects';
import { translateApiCall, translateApiMember, translateSubscription } from './playwright';
import { safeName, type Scope } from './scope';

/** The properties that C# tests inherit. */
const INHERITED = /^(Page|Context|Browser|Request)$/;
const OPERATORS: Record<string, string> = { '==': '===', '!=': '!==' };

export function translate(node: Expression, scope: Scope): Expression {
  if (!scope.job.isTolerant) return translateStrictly(node, scope);
  try {
    return translateStrictly(node, scope);
  } catch (error) {
    if (error instanceof Misunderstood) return at(node, { kind: 'unknown' });
    throw error;
  }
}

export function translateAll(nodes: Expression[], scope: Scope): Expression[] {
  return nodes.map(node => translate(node, scope));
}

export function translateField({ key, value }: Field, scope: Scope): Field {
  return { key: key && translate(key, scope), value: translate(value, scope) };
}

/** An empty list is false in Python. */
export function translateTest(node: Expression, scope: Scope): Expression {
  const test = translate(node, scope);
  return scope.dialect === 'Python' && scope.typeOf(test)?.endsWith('[]') ? member(node, test, 'length') : test;
}

function translateStrictly(node: Expression, scope: Scope): Expression {
  switch (node.kind) {
    case 'name':
      return translateName(node, scope);
    case 'template':
      return { ...node, parts: node.parts.map(part => (typeof part === 'string' ? part : translate(part, scope))) };
    case 'array':
      return array(node, translateAll(node.items, scope));
    case 'object':
      return { ...node, fields: node.fields.map(field => translateField(field, scope)) };
    case 'member':
      return translateMember(node, scope);
    case 'index':
      return translateIndex(node, scope);
    case 'call':
      return translateCall(node, scope);
    case 'new':
      return translateNew(node, scope);
    case 'unary':
      if (node.operator === 'await') return translateAwait(node, scope);
      if (/^(\+\+|--)/.test(node.operator)) noteAssignment(node.operand, scope);
      return { ...node, operand: (node.operator === '!' ? translateTest : translate)(node.operand, scope) };
    case 'binary':
      return translateBinary(node, scope);
    case 'conditional':
      return {
        ...node,
        test: translateTest(node.test, scope),
        yes: translate(node.yes, scope),
        no: translate(node.no, scope),
      };
    case 'lambda':
      return translateLambda(node, scope);
    default:
      return node;
  }
}

function translateAwait(node: Node<'unary'>, scope: Scope): Expression {
  const value = translate(node.operand, scope);
  return scope.typeOf(value) === 'Playwright' ? value : awaited(value);
}

function translateName(node: Node<'name'>, scope: Scope): Expression {
  const name = safeName(node.name);
  if (scope.find(name)) return path(node, name);
  if (scope.dialect === 'C#' && INHERITED.test(name)) return path(node, lowerFirst(name));
  if (/^playwright$/i.test(name) && !scope.isDefined(name)) return call(node, 'require', text(node, 'playwright'));
  if (name === 'this_' || name === 'self') throw refusal(`\`${node.name}\``, node.start);
  return path(node, name);
}

function rootOf(node: Expression): Expression {
  return node.kind === 'member' ? rootOf(node.object) : node;
}

/** The dotted name of something that the text does not define, such as `System.out.println`. */
function libraryPath(node: Expression, scope: Scope): string | undefined {
  const root = rootOf(node);
  return root.kind === 'name' && !scope.find(root.name) ? pathOf(node) : undefined;
}

/** A class or module that is neither the text's, the console's nor one of those that are translated. */
function refuseForeign(node: Expression, name: string | undefined, scope: Scope): void {
  const [root = ''] = name?.split('.') ?? [];
  const isClass = /^[A-Z][a-z]/.test(root) && !INHERITED.test(root) && root !== 'Playwright';
  const isModule = scope.dialect === 'Python' && /^(re|os|sys|json|time|datetime|random|asyncio|pytest)$/.test(root);
  const isOwnGlobal = scope.isDefined(root) && isApiType(scope.typeOf(path(node, root)));
  if ((isClass || isModule) && !isOwnGlobal) throw refusal(`\`${name}\``, node.start);
}

function translateMember(node: Node<'member'>, scope: Scope): Expression {
  const name = libraryPath(node, scope);
  const known = name && translateLibraryName(name, node);
  if (known) return known;
  refuseForeign(node, name, scope);
  const owner = translate(node.object, scope);
  const isPending = owner.kind === 'name' && scope.find(owner.name)?.isPending;
  if (isPending && node.name === 'value') return awaited(owner);
  if (scope.dialect === 'C#' && node.name === 'Result') return awaited(owner);
  return translateApiMember(node, owner, scope) ?? translateDataMember(node, owner, scope);
}

function translateIndex(node: Node<'index'>, scope: Scope): Expression {
  const [owner, key] = [translate(node.object, scope), translate(node.index, scope)];
  if (scope.typeOf(owner) === 'Map') return method(node, owner, 'get', key);
  return key.kind === 'unary' && key.operator === '-' ? method(node, owner, 'at', key) : index(node, owner, key);
}

function translateCall(node: Node<'call'>, scope: Scope): Expression {
  const { callee } = node;
  const name = libraryPath(callee, scope);
  const known = name && translateLibraryCall(name, node, scope);
  if (known) return known;
  if (callee.kind === 'name') {
    const isBareFinder = isFinder(callee.name) && !scope.find(callee.name)?.parameters;
    const found =
      isBareFinder && translateApiCall(node, path({ ...callee, end: callee.start }, 'page'), callee.name, scope);
    return found || translateOwnCall(node, callee.name, scope);
  }
  if (callee.kind !== 'member') throw refusal('This call', node.start);
  refuseForeign(node, name, scope);
  const owner = translate(callee.object, scope);
  return (
    translateSetter(node, owner, callee.name, scope) ??
    translateApiCall(node, owner, callee.name, scope) ??
    translateDataCall(node, owner, callee.name, scope)
  );
}

/** A call of a function that the text or an earlier entry defines. */
function translateOwnCall(node: Node<'call'>, name: string, scope: Scope): Expression {
  if (!scope.isDefined(safeName(name))) throw refusal(`\`${name}(…)\`, which is not defined here,`, node.start);
  const args = translateAll(node.args, scope);
  const parameters = scope.find(safeName(name))?.parameters ?? [];
  for (const { key, value } of node.named ?? []) {
    const place = parameters.findIndex(each => key?.kind === 'string' && plainName(each.name) === plainName(key.value));
    if (place < 0) throw refusal('This named argument', (key ?? value).start);
    args[place] = translate(value, scope);
  }
  return awaited(call(node, safeName(name), ...Array.from(args, each => each ?? constant(node, undefined))));
}

function noteAssignment(target: Expression, scope: Scope): void {
  const declaration = target.kind === 'name' && scope.find(safeName(target.name))?.declaration;
  if (declaration && declaration.keyword === 'const') declaration.keyword = 'let';
}

function translateBinary(node: Node<'binary'>, scope: Scope): Expression {
  const { operator } = node;
  const subscription = scope.dialect === 'C#' && /^[+-]=$/.test(operator) && translateSubscription(node, scope);
  if (subscription) return subscription;
  const [left, right] = [translate(node.left, scope), translate(node.right, scope)];
  const types = [scope.typeOf(left), scope.typeOf(right)];
  if (/^[+\-*/%]?=$/.test(operator)) {
    noteAssignment(node.left, scope);
    const variable = left.kind === 'name' && operator === '=' && scope.find(left.name);
    if (variable) variable.type ??= types[1];
  }
  if (operator === 'in') {
    return types[1] === 'Record' ? binary(node, left, 'in', right) : method(node, right, 'includes', left);
  }
  if (operator === '//') return call(node, 'Math.floor', binary(node, left, '/', right));
  const isList = types.some(type => type?.endsWith('[]'));
  if (operator === '+' && isList && scope.dialect === 'Python' && !types.includes('string')) {
    return array(node, [unary(left, '...', left), unary(right, '...', right)]);
  }
  if (operator === '*' && types[0] === 'string') return method(node, left, 'repeat', right);
  if (operator === '%' && types[0] === 'string') throw refusal('Formatting with `%`', node.left.end);
  const equality = entryOf(OPERATORS, operator);
  if (!equality) return binary(node, left, operator, right);
  if ([left.kind, right.kind].some(kind => kind === 'array' || kind === 'object')) {
    throw refusal('Comparing lists or dictionaries outside an assertion', node.start);
  }
  // What is missing is null there, and may be undefined here.
  return binary(node, left, right.kind === 'constant' && right.value === null ? operator : equality, right);
}
