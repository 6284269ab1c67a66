// Carries values between the snippet runtime and a page, which both bundle this file.
//
// A value becomes a flat list of JSON primitives, so that no parser on the way meets a depth limit, reorders keys or
// rounds a number. Strings, booleans and null stand for themselves; a number is a tag, followed by its operands.
// Pages overwrite built-ins, so this file leans on syntax where it can: no iterators, no array methods, no JSON.

export type Token = string | number | boolean | null;

export const UNDEFINED = 0;
export const NUMBER = 1;
export const BIGINT = 2;
export const DATE = 3;
export const REGEXP = 4;
export const URL_TAG = 5;
export const ERROR = 6;
export const TYPED_ARRAY = 7;
export const ARRAY = 8;
export const OBJECT = 9;
/** Closes an `ARRAY` or an `OBJECT`. */
export const END = 10;
/** An array or object met before, by the position of its tag. */
export const REPEAT = 11;
/** A string with half a surrogate pair, which only JavaScript can hold: a count, then its code units. */
export const CODE_UNITS = 12;
export const HANDLE = 13;
export const CALLBACK = 14;
/** A string that leaves the page unescaped, on the line after the tokens: its length. */
export const LONG_TEXT = 15;

/** Encodes what only one side knows, such as a DOM node or a handle. `key` is where the value sits in its parent. */
export type Encoder = (value: unknown, key: string | number | undefined, parent: unknown) => Token[] | undefined;
/** Revives a `HANDLE`, a `CALLBACK`, a `LONG_TEXT` or a `URL_TAG` from its operand. */
export type Reviver = (tag: number, operand: string) => unknown;

type Fields = Record<string, unknown>;

function typedArrayClass(name: string): (new (buffer: ArrayBuffer) => unknown) | undefined {
  const classes = {
    __proto__: null,
    Int8Array,
    Uint8Array,
    Uint8ClampedArray,
    Int16Array,
    Uint16Array,
    Int32Array,
    Uint32Array,
    Float32Array,
    Float64Array,
    BigInt64Array,
    BigUint64Array,
  };
  return classes[name as 'Int8Array'];
}

/** Remembers where each object was written. Where the page has broken `Map`, it falls back on a search. */
function newMemory(): { get(key: unknown): number | undefined; set(key: unknown, position: number): void } {
  try {
    const map = new Map<unknown, number>();
    map.set(map, 1);
    if (map.get(map) === 1) return map;
  } catch {
    // Use the list below.
  }
  const entries: { key: unknown; position: number }[] = [];
  return {
    get(key) {
      for (let i = entries.length; i--;) if (entries[i]?.key === key) return entries[i]?.position;
      return undefined;
    },
    set: (key, position) => (entries[entries.length] = { key, position }),
  };
}

/** The tokens of a value that has no parts to walk, or undefined. */
function encodeLeaf(value: unknown): Token[] | undefined {
  const type = typeof value;
  if (type === 'string' || type === 'boolean' || value === null) return [value as Token];
  if (type === 'number') return [NUMBER, value === 0 && 1 / value < 0 ? '-0' : `${value}`];
  if (type === 'bigint') return [BIGINT, `${value}`];
  if (type !== 'object') return [UNDEFINED];

  // Unlike `instanceof`, the tag also knows the objects of another frame.
  const kind = {}.toString.call(value).slice(8, -1);
  if (kind === 'Date') return [DATE, `${+(value as Date) || 0}`];
  if (kind === 'RegExp') return [REGEXP, (value as RegExp).source, (value as RegExp).flags];
  if (kind === 'URL') return [URL_TAG, `${value}`];
  if (kind === 'Error' || value instanceof Error) {
    const { name, message, stack } = value as Error;
    return [ERROR, `${name}`, `${message}`, `${stack ?? `${name}: ${message}`}`];
  }
  if (ArrayBuffer.isView(value) && typedArrayClass(kind))
    return [TYPED_ARRAY, kind, new Uint8Array(value.buffer, value.byteOffset, value.byteLength).join()];
  return undefined;
}

export function encode(root: unknown, encodeOwn: Encoder): Token[] {
  const tokens: Token[] = [];
  let memory: ReturnType<typeof newMemory> | undefined;
  const emit = (token: Token) => (tokens[tokens.length] = token);

  function write(value: unknown, key?: string | number, parent?: unknown): unknown {
    const leaf = encodeOwn(value, key, parent) ?? encodeLeaf(value);
    if (leaf) {
      for (let i = 0; i < leaf.length; i++) emit(leaf[i] as Token);
      return;
    }
    memory ??= newMemory();
    const position = memory.get(value);
    if (position !== undefined) {
      emit(REPEAT);
      return emit(position);
    }
    if (Array.isArray(value)) {
      memory.set(value, tokens.length);
      emit(ARRAY);
      for (let i = 0; i < value.length; i++) write(value[i], i, value);
      return emit(END);
    }
    const fields = value as Fields;
    const names = Object.keys(fields);
    // A `DOMRect` and its kin keep their data in getters, and offer it this way.
    const json = names.length ? undefined : attempt(() => (fields.toJSON as () => unknown)?.());
    if (json && json.value !== undefined && json.value !== value) return write(json.value, key, parent);
    memory.set(value, tokens.length);
    emit(OBJECT);
    for (let i = 0; i < names.length; i++) {
      const name = names[i] as string;
      const field = attempt(() => fields[name]);
      if (!field) continue;
      write(name);
      write(field.value, name, value);
    }
    return emit(END);
  }

  write(root);
  return tokens;
}

function attempt(read: () => unknown): { value: unknown } | undefined {
  try {
    return { value: read() };
  } catch {
    return undefined;
  }
}

export function decode(tokens: Token[], revive: Reviver): unknown {
  const containers: Record<number, unknown> = {};
  let next = 0;
  const operand = () => read() as string;
  const atEnd = () => next >= tokens.length || (tokens[next] === END && ++next);

  function read(): unknown {
    const position = next++;
    const tag = tokens[position];
    if (typeof tag !== 'number') return tag;
    switch (tag) {
      case UNDEFINED:
        return undefined;
      case NUMBER:
        return +operand();
      case BIGINT:
        return BigInt(operand());
      case DATE:
        return new Date(+operand());
      case REGEXP:
        return new RegExp(operand(), operand());
      case ERROR: {
        const error = new Error();
        error.name = operand();
        Object.defineProperty(error, 'message', { value: operand(), writable: true, configurable: true });
        error.stack = operand();
        return error;
      }
      case TYPED_ARRAY: {
        const TypedArray = typedArrayClass(operand());
        const bytes = operand();
        return TypedArray && new TypedArray(new Uint8Array((bytes ? bytes.split(',') : []) as never[]).buffer);
      }
      case ARRAY: {
        const items: unknown[] = (containers[position] = []);
        while (!atEnd()) items[items.length] = read();
        return items;
      }
      case OBJECT: {
        const fields: Fields = (containers[position] = {});
        while (!atEnd()) {
          const name = operand();
          const value = read();
          if (name !== '__proto__') fields[name] = value;
        }
        return fields;
      }
      case REPEAT:
        return containers[+(tokens[next++] as number)];
      case CODE_UNITS: {
        let text = '';
        for (let left = tokens[next++] as number; left-- > 0 && next < tokens.length;)
          text += String.fromCharCode(tokens[next++] as number);
        return text;
      }
      default:
        return revive(tag, operand());
    }
  }

  return read();
}
