// Translates expressions.
import type * as t from '@babel/types';
import { isApiType } from '../../../runtime/src/language/api/members';
import { givesPromise } from '../syntax/promises';
import { bindingOf, globalPath, isEnvironmentRead, statementOf, valueOf } from '../syntax/scopes';
import {
  type Call,
  consumerOf,
  isCall,
  isCast,
  isFunction,
  isMember,
  keyOf,
  type Member,
  receiverOf,
  sourceOf,
  uncast,
} from '../syntax/tree';
import { assertionOf, isList, isNullable, isNumeric, typeOf } from '../syntax/types';
import { lookUp } from '../text';
import { webAssertion } from './assertions';
import { atom, type Code, Level, refuse, string, within } from './code';
import type { PythonFile } from './file';
import { functionValue } from './functions';
import { libraryCall } from './library';
import { asText, binary, condition, logical, template, unary } from './operators';
import { apiCall, apiProperty } from './playwright';
import { compileRegex } from './regex';

/** pytest has a `request` of its own. */
const FIXTURE_NAMES: Record<string, string> = {
  page: 'page',
  context: 'context',
  browser: 'browser',
  browserName: 'browser_name',
  request: 'api',
};

function name(node: t.Identifier, file: PythonFile): string {
  const binding = bindingOf(node);
  if (node.name === 'undefined') return 'None';
  if (!binding) refuse(node, node.name in globalThis ? undefined : 'no step declares it');
  if (!binding.declaration) return file.fixture(lookUp(FIXTURE_NAMES, node.name) ?? refuse(node));
  if (statementOf(binding.declaration)?.type === 'CatchClause')
    refuse(node, "Python's errors have other fields and messages");
  if (file.waits.has(binding)) refuse(node, 'a promise can only be awaited');
  return file.nameOf(binding);
}

/** If `isLenient`, a missing field gives `None`. Otherwise it raises an error, as using `undefined` mostly would. */
export function field(node: Member, file: PythonFile, isLenient = false): Code {
  const known = keyOf(node);
  const key = () => (known === undefined ? expression(node.property, file).text : string(known));
  const read = (owner: string) => atom(isLenient ? `${owner}.get(${key()})` : `${owner}[${key()}]`);
  if (isEnvironmentRead(node)) return read(`${file.module('os')}.environ`);
  if (node.optional) refuse(node, 'Python has no `?.`');
  const type = typeOf(node.object);
  if (type && isApiType(type)) return apiProperty(node, type, file);
  const owner = within(expression(node.object, file));
  if (known === 'length' && (isList(type) || type === 'string' || type === 'Data'))
    return atom(`${isList(type) ? 'len' : file.helper('length_of')}(${owner})`);
  if (type === 'Error' && /^(message|name|stack)$/.test(known ?? '')) return atom(`${owner}.${known}`);
  if ((isList(type) || type === 'Data') && node.computed && isNumeric(typeOf(node.property))) {
    if (sourceOf(node.property).startsWith('-')) refuse(node, 'Python counts a negative index from the end');
    return atom(`${owner}[${key()}]`);
  }
  if (type === 'Data' || type === 'Record') return read(owner);
  return refuse(node, type ? undefined : `the type of \`${sourceOf(node.object)}\` is not known`);
}

function dictionary(node: t.ObjectExpression, file: PythonFile): string {
  const entries = node.properties.map(entry => {
    if (entry.type === 'SpreadElement') return `**${within(expression(entry.argument, file))}`;
    if (entry.type === 'ObjectMethod' || isFunction(entry.value)) refuse(entry, 'a method has no translation');
    const key = keyOf(entry);
    return `${key === undefined ? asText(entry.key, file).text : string(key)}: ${expression(entry.value, file).text}`;
  });
  return `{${entries.join(', ')}}`;
}

/** Python's calls finish before they return, which is the same only if JavaScript waits for them. */
function checkAwaited(call: Call): void {
  const { parent } = consumerOf(call);
  if (!givesPromise(call) || /^(AwaitExpression|ReturnStatement|ArrowFunctionExpression)$/.test(parent?.type ?? ''))
    return;
  // A listener's last action may be left to finish by itself.
  if (parent?.type !== 'ExpressionStatement')
    refuse(call, "it is not awaited at once, and Python's calls cannot overlap");
}

function call(node: Call, file: PythonFile): Code {
  if (node.optional || (isMember(node.callee) && node.callee.optional)) refuse(node, 'Python has no `?.`');
  const spread = node.arguments.find(each => each.type === 'SpreadElement');
  if (spread) refuse(spread, 'spread arguments have no translation');
  const assertion = assertionOf(node);
  if (assertion) return webAssertion(node, assertion, file);
  const receiver = receiverOf(node);
  const type = receiver && typeOf(receiver);
  if (receiver && type && isApiType(type)) return apiCall(node, receiver, type, file);
  const target = valueOf(node.callee);
  if (receiver || !bindingOf(node.callee)?.declaration) return libraryCall(node, file);
  if (isFunction(target) && node.arguments.length > target.params.length)
    refuse(node, 'it gives more arguments than the function takes');
  if (isFunction(target) && node.arguments.length < target.params.filter(each => each.type === 'Identifier').length)
    refuse(node, 'it gives fewer arguments than the function takes');
  return atom(`${expression(node.callee, file).text}(${list(node.arguments, file)})`);
}

export function list(items: (t.Node | null)[], file: PythonFile): string {
  return items.map(item => (item ? expression(item, file).text : 'None')).join(', ');
}

function construction(node: t.NewExpression, file: PythonFile): string {
  const [pattern, flags] = node.arguments;
  const isForPlaywright = isCall(consumerOf(node).parent) || consumerOf(node).parent?.type === 'ObjectProperty';
  if (
    globalPath(node.callee) !== 'RegExp' ||
    !pattern ||
    typeOf(pattern) !== 'string' ||
    isNullable(pattern) ||
    !isForPlaywright
  )
    refuse(node);
  if (flags && (flags.type !== 'StringLiteral' || flags.value !== 'i'))
    refuse(flags, 'only the `i` flag is translated here');
  return `${file.module('re')}.compile(${expression(pattern, file).text}${flags ? ', re.IGNORECASE' : ''})`;
}

export function expression(node: t.Node, file: PythonFile): Code {
  if (isCast(node)) return expression(node.expression, file);
  if (isMember(node)) return field(node, file);
  if (isFunction(node)) return functionValue(node, file);
  if (isCall(node)) {
    const code = call(node, file);
    if (!file.awaited.has(node)) checkAwaited(node);
    return code;
  }
  switch (node.type) {
    case 'Identifier':
      return atom(name(node, file));
    case 'StringLiteral':
      return atom(string(node.value));
    case 'NumericLiteral':
      return { text: Number.isFinite(node.value) ? String(node.value) : refuse(node), level: Level.atom };
    case 'BooleanLiteral':
      return atom(node.value ? 'True' : 'False');
    case 'NullLiteral':
      return atom('None');
    case 'RegExpLiteral':
      return atom(compileRegex(node, file));
    case 'TemplateLiteral':
      return template(node, file);
    case 'ArrayExpression':
      return atom(`[${list(node.elements, file)}]`);
    case 'SpreadElement':
      return atom(`*${within(expression(node.argument, file))}`);
    case 'ObjectExpression':
      return atom(dictionary(node, file));
    case 'NewExpression':
      return atom(construction(node, file));
    case 'AwaitExpression': {
      const promise = bindingOf(uncast(node.argument));
      return promise && file.waits.has(promise)
        ? atom(`${file.nameOf(promise)}.value`)
        : expression(node.argument, file);
    }
    case 'UnaryExpression':
      return unary(node, file);
    case 'BinaryExpression':
      return binary(node, file);
    case 'LogicalExpression':
      return logical(node, file);
    case 'ConditionalExpression': {
      const [yes, no] = [node.consequent, node.alternate].map(each => expression(each, file)) as [Code, Code];
      return {
        text: `${within(yes, Level.or)} if ${within(condition(node.test, file), Level.or)} else ${no.text}`,
        level: Level.choice,
      };
    }
    default:
      return refuse(node);
  }
}
