// Prints a call's arguments as short code, for the call log.
import { ApiObject } from './api-object';

const MAX_TEXT = 100;
const MAX_ITEMS = 6;
const MAX_DEPTH = 3;
/** Fields that hold credentials, or nothing readable. */
const UNPRINTED = /^(password|authorization|cookies?|signal)$/i;
const ESCAPES: Record<string, string> = { '\n': '\\n', '\r': '\\r', '\t': '\\t', "'": "\\'", '\\': '\\\\' };

function cut(text: string): string {
  return text.length > MAX_TEXT ? `${text.slice(0, MAX_TEXT)}…` : text;
}

export function quote(text: string): string {
  return `'${cut(text).replace(/[\n\r\t'\\]/g, character => ESCAPES[character] ?? character)}'`;
}

function list<T>(items: T[], print: (item: T) => string): string {
  return items.slice(0, MAX_ITEMS).map(print).join(', ') + (items.length > MAX_ITEMS ? ', …' : '');
}

export function printValue(value: unknown, depth = 0): string {
  if (typeof value === 'string') return quote(value);
  if (typeof value === 'function') return cut(String(value).replace(/\s+/g, ' '));
  if (typeof value !== 'object' || value === null) return String(value);
  if (value instanceof RegExp) return cut(String(value));
  if (value instanceof ApiObject) return value._code();
  if (value instanceof Uint8Array) return `<${value.length} bytes>`;
  if (value instanceof Date) return `new Date(${quote(value.toJSON() ?? 'invalid')})`;
  if (depth >= MAX_DEPTH) return '…';
  if (Array.isArray(value)) return `[${list(value, item => printValue(item, depth + 1))}]`;
  const fields = Object.entries(value).filter(([, field]) => field !== undefined);
  if (fields.length === 0) return '{}';
  const printKey = (key: string) => (/^[a-z_$][\w$]*$/i.test(key) ? key : quote(key));
  return `{ ${list(fields, ([key, field]) => `${printKey(key)}: ${UNPRINTED.test(key) ? '…' : printValue(field, depth + 1)}`)} }`;
}

/** `printCall('page.goto', ['/a', undefined])` is `page.goto('/a')`. */
export function printCall(callee: string, args: readonly unknown[]): string {
  let count = args.length;
  while (count > 0 && args[count - 1] === undefined) count--;
  let text = '';
  for (let index = 0; index < count; index++) text += (index ? ', ' : '') + printValue(args[index]);
  return `${callee}(${text})`;
}
