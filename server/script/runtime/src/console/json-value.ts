// Turns any value into a type name and JSON that is worth showing.
import { pictures } from '../api/screenshot';
import { ApiObject } from '../core/api-object';
import { failure, messageOf } from '../core/errors';
import { inspect } from '../globals/inspect';
import { URLSearchParams } from '../globals/search-params';
import { Buffer } from '../globals/buffer';

const MAX_DEPTH = 100;
const MAX_VALUES = 1_000_000;
const MAX_CHARACTERS = 32_000_000;
const MAX_BYTES = 4096;

export function typeOf(value: unknown): string {
  if (value === null) return 'null';
  if (typeof value !== 'object') return typeof value;
  if (Array.isArray(value)) return 'array';
  if (value instanceof ApiObject) return value._api;
  if (value instanceof Uint8Array) return pictures.has(value) ? 'image' : 'buffer';
  const builtIns = { date: Date, error: Error, map: Map, regexp: RegExp, set: Set };
  return Object.entries(builtIns).find(([, builtIn]) => value instanceof builtIn)?.[0] ?? 'object';
}

function summariseBytes(bytes: Uint8Array): unknown {
  const start = Buffer.from(bytes.subarray(0, MAX_BYTES));
  const text = start.toString();
  const isText = !/[^\t\n\r -\ufffc]/.test(text.slice(0, -1));
  const ending = bytes.length > MAX_BYTES ? '…' : '';
  return {
    length: bytes.length,
    ...(isText ? { text: text + ending } : { base64: start.toString('base64') + ending }),
  };
}

/** A plainer value that stands for an object, or the object itself. */
function simplify(value: object): unknown {
  if (value instanceof ApiObject) return value._summary();
  if (value instanceof Uint8Array) return summariseBytes(value);
  if (value instanceof ArrayBuffer) return summariseBytes(new Uint8Array(value));
  if (value instanceof Date) return value.toJSON() ?? 'Invalid Date';
  if (value instanceof RegExp || value instanceof URLSearchParams) return String(value);
  if (value instanceof Promise) return '[Promise: add await to get its value]';
  if (value instanceof Error)
    return { name: value.name, message: value.message, ...Object.fromEntries(Object.entries(value)) };
  if (value instanceof Map)
    return [...value.keys()].every(key => typeof key === 'string') ? Object.fromEntries(value) : [...value];
  if (value instanceof Set || ArrayBuffer.isView(value)) return Array.from(value as Iterable<unknown>);
  if ('toJSON' in value && typeof value.toJSON === 'function') return value.toJSON();
  return value;
}

function tooLarge(limit: string): Error {
  return failure('LIMIT_EXCEEDED', `The result has more than ${limit}. End the entry with a part of it.`);
}

/** As in `JSON.stringify`, undefined is left out of an object and is null in an array. */
export function toJsonValue(root: unknown): unknown {
  if (root == null || (typeof root === 'string' && root.length <= MAX_CHARACTERS)) return root;
  const ancestors = new Set<object>();
  let valuesLeft = MAX_VALUES;
  let charactersLeft = MAX_CHARACTERS;

  function counted(text: string): string {
    charactersLeft -= text.length;
    if (charactersLeft < 0) throw tooLarge(`${MAX_CHARACTERS} characters`);
    return text;
  }

  function field(owner: object, key: string): unknown {
    let value;
    try {
      value = Reflect.get(owner, key);
    } catch (error) {
      value = `[Threw: ${messageOf(error)}]`;
    }
    return convert(value);
  }

  function convertContents(value: object): unknown {
    const isPlain = Array.isArray(value) || Object.getPrototypeOf(value) === Object.prototype;
    const simple = isPlain ? value : simplify(value);
    if (typeof simple !== 'object' || simple === null) return convert(simple);
    if (Array.isArray(simple)) {
      if (simple.length > valuesLeft) throw tooLarge(`${MAX_VALUES} values`);
      return Array.from(simple, convert);
    }
    const fields: Record<string, unknown> = Object.create(null);
    for (const key of Object.keys(simple)) fields[counted(key)] = field(simple, key);
    return fields;
  }

  function convert(value: unknown): unknown {
    if (--valuesLeft < 0) throw tooLarge(`${MAX_VALUES} values`);
    if (typeof value === 'string') return counted(value);
    if (typeof value === 'boolean' || value == null) return value;
    if (typeof value === 'number') return Number.isFinite(value) ? value : String(value);
    if (typeof value !== 'object') return counted(inspect(value));
    if (ancestors.has(value)) return '[Circular]';
    if (ancestors.size >= MAX_DEPTH) return '[Too deep]';
    ancestors.add(value);
    const converted = convertContents(value);
    ancestors.delete(value);
    return converted;
  }

  return (root instanceof Uint8Array && pictures.get(root)) || convert(root);
}
