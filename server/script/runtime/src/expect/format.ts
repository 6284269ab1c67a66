// Prints values as assertion messages show them: on one line, or a member to a line for a diff.
import { ApiObject } from '../core/api-object';

/** An asymmetric matcher: a name, then perhaps the sample that it matches against. */
export const DESCRIBE = Symbol('describe');
export interface Description {
  name: string;
  sample?: unknown;
}

interface Style {
  multiline: boolean;
  maxDepth: number;
  maxItems: number;
}

const MAX_LENGTH = 10_000;

export function tagOf(value: unknown): string {
  return Object.prototype.toString.call(value).slice(8, -1);
}

/** The text of a value that has no members to list. */
function printAtom(value: unknown, style: Style): string | undefined {
  if (typeof value === 'string') return `"${style.multiline ? value : value.replace(/["\\]/g, '\\$&')}"`;
  if (typeof value === 'bigint') return `${value}n`;
  if (typeof value === 'function') return `[Function ${value.name || 'anonymous'}]`;
  if (typeof value !== 'object' || value === null) return Object.is(value, -0) ? '-0' : String(value);
  if (value instanceof Date) return Number.isNaN(value.getTime()) ? 'Date { NaN }' : value.toISOString();
  if (value instanceof Error) return `[${Error.prototype.toString.call(value)}]`;
  if (value instanceof RegExp) return String(value);
  if (value instanceof Promise) return 'Promise {}';
  return value instanceof ApiObject ? value._code() : undefined;
}

export function enumerableKeys(value: object): (string | symbol)[] {
  const symbols = Object.getOwnPropertySymbols(value);
  return [...Object.keys(value), ...symbols.filter(key => Object.prototype.propertyIsEnumerable.call(value, key))];
}

function print(value: unknown, style: Style, indent: string, ancestors: unknown[]): string {
  const atom = printAtom(value, style);
  if (atom !== undefined) return atom;
  if (ancestors.includes(value)) return '[Circular]';
  const object = value as Record<string | symbol, unknown>;
  const path = [...ancestors, value];

  const describe = object[DESCRIBE];
  if (typeof describe === 'function') {
    const description: Description = describe.call(value);
    if (!('sample' in description)) return description.name;
    return `${description.name} ${print(description.sample, style, indent, path).replace(/^(Array|Object) /, '')}`;
  }
  const className = typeof object.constructor === 'function' ? object.constructor.name || 'Object' : 'Object';
  if (ancestors.length >= style.maxDepth) return `[${className}]`;
  const json: unknown = typeof object.toJSON === 'function' ? object.toJSON() : value;
  if (json !== value) return print(json, style, indent, path);

  const inner = `${indent}  `;
  const member = (item: unknown) => print(item, style, inner, path);
  const wrap = (open: string, members: string[], close: string) =>
    style.multiline && members.length
      ? `${open}\n${members.map(text => `${inner}${text},\n`).join('')}${indent}${close}`
      : open + members.join(', ') + close;
  const limited = <T>(items: T[], printItem: (item: T) => string) => [
    ...items.slice(0, style.maxItems).map(printItem),
    ...(items.length > style.maxItems ? ['…'] : []),
  ];
  const prefix = style.multiline ? `${className} ` : '';

  if (value instanceof Set) return wrap('Set {', limited([...value], member), '}');
  if (value instanceof Map)
    return wrap(
      'Map {',
      limited([...value], ([key, item]) => `${member(key)} => ${member(item)}`),
      '}',
    );
  if (Array.isArray(value) || value instanceof ArrayBuffer || (ArrayBuffer.isView(value) && 'length' in value)) {
    const items = value instanceof ArrayBuffer ? new Uint8Array(value) : (value as unknown[]);
    const indexes = Array.from({ length: Math.min(items.length, style.maxItems + 1) }, (_, index) => index);
    return wrap(
      `${prefix}[`,
      limited(indexes, index => (index in items || style.multiline ? member(items[index]) : '')),
      ']',
    );
  }
  const keys = [...Object.keys(object).sort(), ...enumerableKeys(object).filter(key => typeof key === 'symbol')];
  return wrap(
    `${prefix}{`,
    keys.map(key => `${member(key)}: ${member(object[key])}`),
    '}',
  );
}

/** On one line, with less depth and then fewer items until it is short enough to read. */
export function stringify(value: unknown, maxDepth = 10, maxItems = 10): string {
  const text = print(value, { multiline: false, maxDepth, maxItems }, '', []);
  if (text.length < MAX_LENGTH) return text;
  if (maxDepth > 1) return stringify(value, maxDepth >> 1, maxItems);
  return maxItems > 1 ? stringify(value, maxDepth, maxItems >> 1) : text;
}

export function toLines(value: unknown): string[] {
  return print(value, { multiline: true, maxDepth: Infinity, maxItems: Infinity }, '', []).split('\n');
}
