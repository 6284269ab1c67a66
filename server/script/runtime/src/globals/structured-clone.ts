// `structuredClone`.
import { viewBytes } from './encodings';

const ERROR_CLASSES = [EvalError, RangeError, ReferenceError, SyntaxError, TypeError, URIError];

/** A copy of all but the members, which may lead back to the value itself. */
function copyShell(value: object): object {
  if (value instanceof Date) return new Date(value);
  if (value instanceof RegExp) return new RegExp(value);
  if (value instanceof Map) return new Map();
  if (value instanceof Set) return new Set();
  if (Array.isArray(value)) return new Array(value.length);
  if (value instanceof ArrayBuffer) return value.slice(0);
  if (ArrayBuffer.isView(value)) {
    const View = Reflect.get(globalThis, Reflect.get(value, Symbol.toStringTag)) as new (bytes: ArrayBuffer) => object;
    return new View(new Uint8Array(viewBytes(value)).buffer);
  }
  if (value instanceof Error) {
    const ErrorClass = ERROR_CLASSES.find(({ name }) => name === value.name) ?? Error;
    return Object.defineProperty(new ErrorClass(value.message), 'stack', { value: value.stack, writable: true });
  }
  if (value instanceof Number || value instanceof String || value instanceof Boolean) return Object(value.valueOf());
  return {};
}

export function structuredClone<T>(root: T): T {
  const copies = new Map<unknown, object>();

  function clone(value: unknown): unknown {
    if (typeof value === 'function' || typeof value === 'symbol' || value instanceof Promise)
      throw new DOMException(`${String(value)} could not be cloned.`, 'DataCloneError');
    if (typeof value !== 'object' || value === null) return value;
    const known = copies.get(value);
    if (known) return known;
    const copy = copyShell(value);
    copies.set(value, copy);
    if (value instanceof Map) for (const [key, item] of value) (copy as typeof value).set(clone(key), clone(item));
    else if (value instanceof Set) for (const item of value) (copy as typeof value).add(clone(item));
    else if (Array.isArray(copy) || copy.constructor === Object)
      for (const [key, item] of Object.entries(value))
        Object.defineProperty(copy, key, { value: clone(item), writable: true, enumerable: true, configurable: true });
    return copy;
  }

  return clone(root) as T;
}
