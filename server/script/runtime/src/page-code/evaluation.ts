// Packs a function and its argument for the page, and unpacks what comes back.
import * as codec from '../../../../driver/engine/src/page-scripts/shared/codec';
import { JSHandle } from '../api/js-handle';
import { ApiObject } from '../core/api-object';
import type { Evaluate, PageCode } from '../generated';
import { Buffer } from '../globals/buffer';
import { utf8 } from '../globals/encodings';
import { URL } from '../globals/url';
import { registerCallback, SnippetCallback } from './callbacks';

export type Packed = Pick<Evaluate, 'code' | 'arg' | 'handles'>;

/** Matches up to the parameters of a method, whose source (`async double(n) {…}`) is no expression. */
const METHOD_HEAD = /^(?!async\s*\()(async\b\s*)?(\*\s*)?[\p{ID_Continue}$#]+\s*\(/u;

function toPageCode(api: string, pageFunction: unknown): PageCode {
  if (typeof pageFunction !== 'function') {
    const expression = String(pageFunction).trim();
    // At the start of a script, an unnamed function would be a syntax error.
    return { expression: /^(async\s+)?function\s*\(/.test(expression) ? `(${expression})` : expression };
  }
  const source = Function.prototype.toString.call(pageFunction);
  if (/^(async\s*)?['"[]|^function[^{]*\{\s*\[native code\]\s*\}$/.test(source))
    throw new Error(`${api}: Passed function is not well-serializable!`);
  return { function: source.replace(METHOD_HEAD, '$1function $2(') };
}

function codeUnitsOf(text: string): codec.Token[] {
  const units = Array.from({ length: text.length }, (_, index) => text.charCodeAt(index));
  return [codec.CODE_UNITS, text.length, ...units];
}

export function packArgument(root: unknown, exposeFunctions = false): Omit<Packed, 'code'> {
  const handles: number[] = [];
  const places = new Map<unknown, { key: string | number | undefined; parent: unknown }>();

  function unexpected(text: string, key: string | number | undefined, parent: unknown): Error {
    let path = '';
    for (let place = { key, parent }; place.key !== undefined;) {
      path = (typeof place.key === 'number' ? `[${place.key}]` : `.${place.key}`) + path;
      place = places.get(place.parent) ?? { key: undefined, parent: undefined };
    }
    const position = path && ` at position "${path.replace(/^\./, '')}"`;
    return new Error(`Attempting to serialize unexpected value${position}: ${text}`);
  }

  const arg = codec.encode(root, (value, key, parent) => {
    if (typeof value === 'string') return value.isWellFormed() ? undefined : codeUnitsOf(value);
    if (typeof value === 'function') {
      if (!exposeFunctions) throw unexpected(String(value), key, parent);
      return [codec.CALLBACK, registerCallback((_frame, args) => value(...args)).id];
    }
    if (typeof value !== 'object' || value === null) return undefined;
    if (value instanceof SnippetCallback) return [codec.CALLBACK, value.id];
    if (value instanceof JSHandle) return [codec.HANDLE, String(handles.push(value._id) - 1)];
    if (value instanceof ApiObject) throw unexpected(value._code(), key, parent);
    // Playwright does not take it for a typed array.
    if (value instanceof Buffer) return codec.encode({ ...value }, () => undefined);
    if (value instanceof Date && Number.isNaN(value.getTime())) throw unexpected('Invalid Date', key, parent);
    if (!places.has(value)) places.set(value, { key, parent });
    return undefined;
  });
  return { arg, handles };
}

/** With `exposeFunctions`, the caller must have awaited `enableBindings`. */
export function packEvaluation(
  api: string,
  pageFunction: unknown,
  arg?: unknown,
  options?: { exposeFunctions?: boolean },
): Packed {
  return { code: toPageCode(api, pageFunction), ...packArgument(arg, options?.exposeFunctions) };
}

/** `builtin` names a file of `page-scripts`. */
export function packBuiltin(builtin: string, arg?: unknown): Packed {
  return { code: { builtin }, ...packArgument(arg) };
}

export function packEvent(api: string, type: string, eventInit?: unknown): Packed {
  if (typeof type !== 'string') throw new Error(`${api}: type: expected string, got ${typeof type}`);
  return packBuiltin('dispatch-event', { type, init: eventInit });
}

export function packJsonValue(): Packed {
  return packBuiltin('json-value');
}

export function packProperty(name: string): Packed {
  return packBuiltin('get-property', name);
}

/** Takes what `serialize` of the page scripts gives. */
export function decodeResult(encoded: string | Uint8Array): unknown {
  const text = typeof encoded === 'string' ? encoded : utf8.toText(encoded);
  const endOfTokens = text.indexOf('\n');
  let next = endOfTokens + 1;
  // A page sends no handles or callbacks, whatever its text claims.
  return codec.decode(JSON.parse(endOfTokens < 0 ? text : text.slice(0, endOfTokens)), (tag, operand) => {
    if (tag === codec.LONG_TEXT) return text.slice(next, (next += Number(operand)));
    return tag === codec.URL_TAG ? new URL(operand) : undefined;
  });
}
