// Translates the common members of strings, lists and dictionaries.
import { itemOf } from '../api/types';
import { entryOf, type Expression, type Node } from '../syntax/tree';
import { awaited, binary, call, constant, index, lowerFirst, member, method, refusal } from './build';
import { hasAwait, translateLambda } from './functions';
import { translateRegex } from './objects';
import type { Scope } from './scope';
import { translate } from './values';

/** Methods that only change their name. The keys have no capitals. */
const RENAMED: Record<string, string> = {
  strip: 'trim',
  trim: 'trim',
  lstrip: 'trimStart',
  rstrip: 'trimEnd',
  lower: 'toLowerCase',
  tolower: 'toLowerCase',
  tolowercase: 'toLowerCase',
  upper: 'toUpperCase',
  toupper: 'toUpperCase',
  touppercase: 'toUpperCase',
  startswith: 'startsWith',
  endswith: 'endsWith',
  contains: 'includes',
  indexof: 'indexOf',
  find: 'indexOf',
  replace: 'replaceAll',
  split: 'split',
  slice: 'slice',
  append: 'push',
  add: 'push',
  tostring: 'toString',
};
const OTHERS = /^(size|length|isempty|equals|join|put|select|where|foreach|tolist|toarray|getbytes|keys|values)$/;

/** Whether a method of a value of unknown type is taken for one of these, and not for one of Playwright's. */
export function isDataMethod(name: string): boolean {
  return Object.hasOwn(RENAMED, name.toLowerCase()) || OTHERS.test(name.toLowerCase());
}

export function translateDataMember(node: Node<'member'>, owner: Expression, scope: Scope): Expression {
  if (scope.dialect !== 'C#') return { ...node, object: owner };
  if (node.name === 'Count' || node.name === 'Length') return member(node, owner, 'length');
  return { ...node, object: owner, name: scope.typeOf(owner) === 'Record' ? node.name : lowerFirst(node.name) };
}

export function translateDataCall(node: Node<'call'>, owner: Expression, name: string, scope: Scope): Expression {
  const type = scope.typeOf(owner);
  const nameStart = node.callee.end - name.length;
  if (node.named?.length) throw refusal(`\`${name}\` with named arguments`, nameStart);
  const args = node.args.map(each =>
    each.kind === 'lambda' ? translateLambda(each, scope, itemOf(type)) : translate(each, scope),
  );
  // Java splits at a pattern.
  if (scope.dialect === 'Java' && name === 'split' && node.args.length === 1) {
    return method(node, owner, name, translateRegex(node, node.args, scope));
  }
  const rewritten = rewrite(node, owner, name.toLowerCase(), type, args);
  if (rewritten) return rewritten;
  // It may be an object from an earlier entry, with methods of its own.
  if (type === undefined || (type === 'Record' && owner.kind === 'name' && !scope.find(owner.name))) {
    return awaited(method(node, owner, name, ...args));
  }
  throw refusal(`The method \`${name}\``, nameStart);
}

function rewrite(
  node: Expression,
  owner: Expression,
  name: string,
  type: string | undefined,
  args: Expression[],
): Expression | undefined {
  const [first, second] = args;
  if (type === 'Map')
    return /^(get|keys|values)$/.test(name) && !second ? method(node, owner, name, ...args) : undefined;
  const length = member(node, type === 'Record' ? call(node, 'Object.keys', owner) : owner, 'length');
  if (!first) {
    if (/^(size|length|count)$/.test(name)) return length;
    if (name === 'isempty') return binary(node, length, '===', constant(node, 0));
    if (/^(tolist|toarray)$/.test(name)) return owner;
    if (/^(first|last)$/.test(name)) return method(node, owner, 'at', constant(node, name === 'first' ? 0 : -1));
    if (/^(keys|values|items)$/.test(name)) return call(node, `Object.${name.replace('items', 'entries')}`, owner);
    if (name === 'split')
      return method(node, method(node, owner, 'trim'), 'split', { ...node, kind: 'regex', source: '\\s+', flags: '' });
  } else {
    if (name === 'get')
      return second ? binary(node, index(node, owner, first), '??', second) : index(node, owner, first);
    if (/^(put|add)$/.test(name) && second) return binary(node, index(node, owner, first), '=', second);
    if (name === 'equals') return binary(node, owner, '===', first);
    if (name === 'join') return method(node, first, 'join', owner);
    if (name === 'select') {
      const mapped = method(node, owner, 'map', first);
      return first.kind === 'lambda' && hasAwait(first.body) ? awaited(call(node, 'Promise.all', mapped)) : mapped;
    }
    if (name === 'where') {
      if (first.kind === 'lambda' && hasAwait(first.body))
        throw refusal('A filter that waits for the page', first.start);
      return method(node, owner, 'filter', first);
    }
    // In JavaScript, these arguments would be ignored or mean something else.
    if (/(strip|trim)$/.test(name) || args.length > (/^(replace|slice)$/.test(name) ? 2 : 1)) return undefined;
  }
  if (name === 'getbytes') return call(node, 'Buffer.from', owner);
  const renamed = entryOf(RENAMED, name);
  return renamed ? method(node, owner, renamed, ...args) : undefined;
}
