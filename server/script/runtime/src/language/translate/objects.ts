// Translates the objects of Java and C#: options with setters or initializers, collections and regular expressions.
import { at, entryOf, Misunderstood, pathOf, type Expression, type Field, type Node } from '../syntax/tree';
import { array, binary, constant, field, lowerFirst, member, object, refusal, text } from './build';
import { localDate } from './library';
import type { Scope } from './scope';
import { translate, translateAll, translateField } from './values';

/** The fields that a constructor, or a setter with several arguments, takes in order. */
const FIELD_ORDER: Record<string, string> = {
  Position: 'x y',
  SourcePosition: 'x y',
  TargetPosition: 'x y',
  Clip: 'x y width height',
  ViewportSize: 'width height',
  ScreenSize: 'width height',
  Geolocation: 'latitude longitude',
  HttpCredentials: 'username password',
  Cookie: 'name value',
  FilePayload: 'name mimeType buffer',
  Proxy: 'server',
};
const RENAMED: Record<string, string> = {
  ViewportSize: 'viewport',
  ScreenSize: 'screen',
  StorageStatePath: 'storageState',
  PollingInterval: 'polling',
  IsMobile: 'isMobile',
};
/** Java's `RequestOptions` sets these one entry at a time. */
const COLLECTED: Record<string, string> = { Header: 'headers', QueryParam: 'params' };

const REGEX_FLAGS: Record<string, string> = {
  I: 'i',
  IGNORECASE: 'i',
  CASE_INSENSITIVE: 'i',
  IgnoreCase: 'i',
  M: 'm',
  MULTILINE: 'm',
  Multiline: 'm',
  S: 's',
  DOTALL: 's',
  Singleline: 's',
  None: '',
};

/** C# has an option for each type of value, such as `NameRegex`, where JavaScript has one. */
function optionName(name: string): string {
  return entryOf(RENAMED, name) ?? lowerFirst(name.replace(/(?<=.)(Regex|String|Func|Object|Bytes?)$/, ''));
}

function inOrder(node: Expression, name: string, values: Expression[]): Field[] {
  const names = entryOf(FIELD_ORDER, name)?.split(' ') ?? [];
  if (values.length > names.length) throw refusal(`\`${name || 'new'}\` with these arguments`, node.start);
  return values.map((value, place) => field(names[place] ?? '', value));
}

export function translateNew(node: Node<'new'>, scope: Scope): Expression {
  const { type, initializer } = node;
  if (type === 'Regex') return translateRegex(node, node.args, scope);
  const args = translateAll(node.args, scope);
  if (/(Exception|Error)$/.test(type)) return at(node, { kind: 'new', type: 'Error', args });
  if (type === 'DateTime') return localDate(node, args);
  if (type === 'Date' && args.length <= 1) return at(node, { kind: 'new', type, args });
  const isDictionary = /(Map|Dictionary)$/.test(type);
  if (initializer?.kind === 'array') {
    const items = translateAll(initializer.items, scope);
    const pairs = items.flatMap(item =>
      item.kind === 'array' && item.items[1] ? [{ key: item.items[0], value: item.items[1] }] : [],
    );
    return (isDictionary || !type) && pairs.length === items.length ? object(node, pairs) : array(node, items);
  }
  if (/(List|\[\])$/.test(type)) return args[0] ?? array(node, []);
  if (isDictionary && args[0]) return args[0];
  const isPlaywrights = /^$|Options$|^SelectOption|^Margin$/.test(type) || Object.hasOwn(FIELD_ORDER, type);
  if (!isPlaywrights && !isDictionary) throw refusal(`The class \`${type}\``, node.start);
  const fields = (initializer?.kind === 'object' ? initializer.fields : []).map(each => {
    const { key, value } = translateField(each, scope);
    // A key in quotes is data, and keeps its spelling.
    const isProperty = key?.kind === 'string' && key.end - key.start === key.value.length;
    return { key: isProperty ? text(key, optionName(key.value)) : key, value };
  });
  const isOpen = initializer?.kind === 'object' && initializer.isOpen;
  return { ...object(node, [...inOrder(node, type, args), ...fields]), isOpen };
}

/** Java's `.setName("x")` on options. */
export function translateSetter(
  node: Node<'call'>,
  owner: Expression,
  name: string,
  scope: Scope,
): Expression | undefined {
  if (!/^set[A-Z]/.test(name) || scope.typeOf(owner) !== 'Record') return undefined;
  const property = name.slice('set'.length);
  const args = translateAll(node.args, scope);
  const [first = scope.job.isTolerant ? constant(node, undefined) : undefined, second] = args;
  if (!first) throw refusal(`\`${name}\` without a value`, node.callee.end - name.length);
  const collection = entryOf(COLLECTED, property);
  if (collection && second && owner.kind === 'object') {
    const earlier = owner.fields.find(({ key }) => key?.kind === 'string' && key.value === collection);
    const entries = [...(earlier?.value.kind === 'object' ? earlier.value.fields : []), { key: first, value: second }];
    return object(node, [...owner.fields.filter(each => each !== earlier), field(collection, object(node, entries))]);
  }
  const value = second ? object(node, inOrder(node, property, args)) : first;
  if (owner.kind === 'object') return object(node, [...owner.fields, field(optionName(property), value)]);
  if (owner.kind !== 'name') throw refusal('A chain of setters on a variable', node.start);
  return binary(node, member(node, owner, optionName(property)), '=', value);
}

function flagsOf(node: Expression): string {
  if (node.kind === 'binary' && node.operator === '|') return flagsOf(node.left) + flagsOf(node.right);
  const flag = node.kind === 'member' ? entryOf(REGEX_FLAGS, node.name) : undefined;
  if (flag === undefined) throw refusal(`The flag \`${pathOf(node) ?? '…'}\``, node.start);
  return flag;
}

/** Playwright hands the pattern to JavaScript's engine in every language, so its syntax is left as it is. */
export function translateRegex(node: Expression, [given, options]: Expression[], scope: Scope): Expression {
  if (!given) throw refusal('A regular expression without a pattern', node.start);
  const pattern = translate(given, scope);
  const flags = options ? [...new Set(flagsOf(options))].sort().join('') : '';
  if (pattern.kind !== 'string' || !pattern.value) {
    return at(node, { kind: 'new', type: 'RegExp', args: flags ? [pattern, text(node, flags)] : [pattern] });
  }
  try {
    new RegExp(pattern.value, flags);
  } catch {
    throw new Misunderstood('This pattern is not valid in JavaScript, where Playwright matches it', given.start);
  }
  return at(node, { kind: 'regex', source: pattern.value, flags });
}
