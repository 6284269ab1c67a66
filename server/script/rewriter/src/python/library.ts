// Translates calls of JavaScript's own functions, and the methods of strings, numbers and lists.
import type * as t from '@babel/types';
import { bindingOf, globalPath, valueOf } from '../syntax/scopes';
import { type Call, constantText, isFunction, methodOf, parentOf, receiverOf, sourceOf } from '../syntax/tree';
import { isList, isNullable, isNumeric, typeOf } from '../syntax/types';
import { lookUp } from '../text';
import { atom, type Code, comparison, Level, refuse, string, within } from './code';
import { expression, list } from './expressions';
import type { PythonFile } from './file';
import { asText, condition } from './operators';
import { regexParts } from './regex';

/** By name and number of arguments. `$0` is the first argument, and `@name` a module. */
const GLOBALS: Record<string, string> = {
  'JSON.parse/1': '@json.loads($0)',
  'JSON.stringify/1': '@json.dumps($0, separators=(",", ":"), ensure_ascii=False)',
  'Date.now/0': 'int(@time.time() * 1000)',
  'Math.random/0': '@random.random()',
  'Math.abs/1': 'abs($0)',
  'Math.floor/1': '@math.floor($0)',
  'Math.ceil/1': '@math.ceil($0)',
  'Math.round/1': '@math.floor($0 + 0.5)',
  'Math.min/2': 'min($0, $1)',
  'Math.max/2': 'max($0, $1)',
  'Object.keys/1': 'list($0.keys())',
};
const TEXT_METHODS: Record<string, string> = {
  'trim/0': 'strip',
  'toLowerCase/0': 'lower',
  'toUpperCase/0': 'upper',
  'startsWith/1': 'startswith',
  'endsWith/1': 'endswith',
};

function bytes(call: Call, file: PythonFile): string {
  const [text, encodingNode] = call.arguments;
  const encoding = encodingNode ? constantText(encodingNode) : 'utf8';
  if (!text || typeOf(text) !== 'string') refuse(call, 'only text can be made into bytes');
  const code = within(expression(text, file));
  const known = constantText(text);
  if (encoding === 'hex') return `bytes.fromhex(${code})`;
  if (encoding === 'base64') {
    // Node also takes the URL alphabet, and needs no padding.
    const isStandard =
      known !== undefined && known.length % 4 === 0 && /^[\w+/]*=*$/.test(known) && !known.includes('_');
    return isStandard
      ? `${file.module('base64')}.b64decode(${code})`
      : `${file.module('base64')}.urlsafe_b64decode(${code} + "==")`;
  }
  if (!/^utf-?8$/.test(encoding ?? '')) refuse(call, 'only UTF-8, base64 and hex are translated');
  if (known === undefined) return `${code}.encode()`;
  return /^[ -~\n\r\t]*$/.test(known) ? `b${code}` : `${string(known.replace(/\p{Cs}/gu, '\ufffd'))}.encode()`;
}

function globalCall(path: string, call: Call, file: PythonFile): Code | undefined {
  const { arguments: values } = call;
  const [first, second] = values;
  const pattern = lookUp(GLOBALS, `${path}/${values.length}`);
  if (pattern) {
    const slot = (_: string, index?: string, module = '') =>
      index ? within(expression(values[Number(index)] as t.Node, file)) : file.module(module);
    return atom(pattern.replace(/\$(\d)|@(\w+)/g, slot));
  }
  if (/^console\.(log|info|warn|error|debug)$/.test(path)) return atom(`print(${list(values, file)})`);
  if (path === 'Buffer.from') return atom(bytes(call, file));
  if (!first || (second && `${path}/${sourceOf(second)}` !== 'parseInt/10')) return undefined;
  const text = () => asText(first, file).text;
  switch (path) {
    case 'String':
      return asText(first, file);
    case 'Boolean':
      return atom(`bool(${condition(first, file).text})`);
    case 'Number':
      if (isNumeric(typeOf(first))) return expression(first, file);
      if (typeOf(first) !== 'string') refuse(call, 'only text is converted to a number');
      return atom(
        `${file.helper('as_number')}(${within(expression(first, file), Level.or)}${isNullable(first) ? ' or ""' : ''})`,
      );
    case 'parseFloat':
      return atom(`${file.helper('as_number')}(${text()}, ending="")`);
    case 'parseInt':
      return atom(`${file.helper('parse_int')}(${text()})`);
    case 'encodeURIComponent':
      return atom(`${file.module('urllib.parse')}.quote(${text()}, safe="!'()*")`);
    default:
      return undefined;
  }
}

function regexLiteral(node: t.Node): t.RegExpLiteral {
  const value = valueOf(node);
  return value.type === 'RegExpLiteral'
    ? value
    : refuse(node, 'only a literal regular expression can be checked for what Python reads differently');
}

/** A match, or `None`. */
export function search(regex: t.Node, text: t.Node, file: PythonFile): Code {
  const { pattern, flags } = regexParts(regexLiteral(regex), 'python', file);
  return atom(`re.search(${pattern}, ${expression(text, file).text}${flags && `, ${flags}`})`);
}

export function membership(owner: t.Node, item: t.Node, isNegated: boolean, file: PythonFile): Code {
  const type = typeOf(owner);
  const isPlain = /^(string|integer|number|Data)$/.test(typeOf(item) ?? '');
  if (!isPlain || !(type === 'string' || type === 'Data' || isList(type)))
    refuse(item, 'only text and numbers can be looked for in text or a list');
  const [part, whole] = [item, owner].map(each => within(expression(each, file), Level.sum));
  return comparison(`${part} ${isNegated ? 'not in' : 'in'} ${whole}`);
}

function replacement(call: Call, owner: string, file: PythonFile): string {
  const [from, to] = call.arguments;
  const text = constantText(to);
  if (!from || text === undefined || /\$[$&`'<\d]/.test(text)) refuse(call, 'only a plain replacement is translated');
  const isOnce = methodOf(call) === 'replace';
  if (typeOf(from) === 'string')
    return `${owner}.replace(${expression(from, file).text}, ${string(text)}${isOnce ? ', 1' : ''})`;
  const regex = regexLiteral(from);
  const { pattern, flags } = regexParts(regex, 'python', file);
  const options = (regex.flags.includes('g') ? '' : ', count=1') + (flags && `, flags=${flags}`);
  return `re.sub(${pattern}, ${string(text.replaceAll('\\', '\\\\'))}, ${owner}${options})`;
}

function comprehension(call: Call, method: string, owner: string, file: PythonFile): string {
  const [callback] = call.arguments;
  const [parameter, extra] = isFunction(callback) ? callback.params : [];
  const binding = bindingOf(parameter);
  if (!isFunction(callback) || callback.async || callback.body.type === 'BlockStatement' || !binding || extra)
    refuse(call, `\`${method}\` is translated only with a function such as \`item => item.name\``);
  const { body } = callback;
  return file.inScope([binding], () => {
    const item = file.nameOf(binding);
    const value = within(
      file.withDefinitions(undefined, () => (method === 'map' ? expression : condition)(body, file)),
      Level.or,
    );
    if (value.includes(' := ')) refuse(body, 'it is too involved for a comprehension');
    if (method === 'filter') return `[${item} for ${item} in ${owner} if ${value}]`;
    const loop = `${value} for ${item} in ${owner}`;
    return method === 'map' ? `[${loop}]` : `${method === 'some' ? 'any' : 'all'}(${loop})`;
  });
}

function methodCall(call: Call, receiver: t.Node, file: PythonFile): Code | undefined {
  const method = methodOf(call) ?? '';
  const signature = `${method}/${call.arguments.length}`;
  const [first = call] = call.arguments;
  const type = typeOf(receiver);
  if (signature === 'test/1' && type === 'RegExp') return atom(`bool(${search(receiver, first, file).text})`);
  if (signature === 'toString/0' && type !== 'Data') return asText(receiver, file);
  if (signature === 'includes/1') return membership(receiver, first, false, file);
  const owner = within(expression(receiver, file));
  if (type === 'string' || type === 'Data') {
    const same = lookUp(TEXT_METHODS, signature);
    if (same) return atom(`${owner}.${same}(${list(call.arguments, file)})`);
    if (signature === 'split/1' && constantText(first)) return atom(`${owner}.split(${list([first], file)})`);
    if (/^replace(All)?\/2$/.test(signature)) return atom(replacement(call, owner, file));
  }
  if (method === 'toFixed') return atom(`${file.helper('to_fixed')}(${list([receiver, ...call.arguments], file)})`);
  if (!isList(type) && type !== 'Data') return undefined;
  if (/^(map|filter|some|every)\/1$/.test(signature)) return atom(comprehension(call, method, owner, file));
  if (signature === 'at/1' && isList(type)) return atom(`${owner}[${list([first], file)}]`);
  if (signature === 'join/1' && type === 'string[]') return atom(`${within(asText(first, file))}.join(${owner})`);
  const isValueUnused = /^(ExpressionStatement|ArrowFunctionExpression)$/.test(parentOf(call)?.type ?? '');
  return signature === 'push/1' && isValueUnused ? atom(`${owner}.append(${list([first], file)})`) : undefined;
}

export function libraryCall(call: Call, file: PythonFile): Code {
  const receiver = receiverOf(call);
  const path = globalPath(call.callee);
  const code = path ? globalCall(path, call, file) : undefined;
  if (code) return code;
  if (!receiver || (path && !typeOf(receiver)))
    refuse(
      call.callee,
      path?.split('.', 1).some(root => root in globalThis)
        ? undefined
        : 'no step declares it, and it has no translation',
    );
  return (
    methodCall(call, receiver, file) ??
    refuse(
      call,
      typeOf(receiver)
        ? `\`${methodOf(call)}\` has no translation`
        : `the type of \`${sourceOf(receiver)}\` is not known`,
    )
  );
}
