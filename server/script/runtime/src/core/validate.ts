// Checks the types of arguments, with errors such as `locator.fill: value: expected string, got number`.

/** An options argument, as the user gave it. */
export type Options = Record<string, unknown> | null | undefined;

/** Gives the value, or throws an error that starts with `path`. */
export type Type<T> = (value: unknown, path: string) => T;
type Schema = Record<string, Type<unknown>>;
type Fields<S extends Schema> = { [Key in keyof S]: ReturnType<S[Key]> };

export function mismatch(path: string, expected: string, value: unknown): Error {
  return new Error(`${path}: expected ${expected}, got ${typeof value}`);
}

/** Playwright takes `new String('a')` for `'a'`, and likewise a number or a boolean. */
function primitive<T>(type: string, expected: string, value: unknown, path: string): T {
  if (typeof value === type) return value as T;
  const isBoxed = value instanceof String || value instanceof Number || value instanceof Boolean;
  if (isBoxed && typeof value.valueOf() === type) return value.valueOf() as T;
  throw mismatch(path, expected, value);
}

export function string(value: unknown, path: string): string {
  return primitive('string', 'string', value, path);
}

export function boolean(value: unknown, path: string): boolean {
  return primitive('boolean', 'boolean', value, path);
}

export function float(value: unknown, path: string): number {
  const number = primitive<number>('number', 'float', value, path);
  if (!Number.isFinite(number)) throw new Error(`${path}: expected float, got ${number}`);
  return number;
}

export function integer(value: unknown, path: string): number {
  const number = primitive<number>('number', 'integer', value, path);
  if (!Number.isInteger(number)) throw new Error(`${path}: expected integer, got float ${number}`);
  return number;
}

/** How many times to do something. Less than none is none. */
export function count(value: unknown, path: string): number {
  return Math.max(integer(value, path), 0);
}

export function object(value: unknown, path: string): Record<string, unknown> {
  if (typeof value === 'object' && value !== null) return value as Record<string, unknown>;
  throw value === null ? new Error(`${path}: expected object, got null`) : mismatch(path, 'object', value);
}

export function callback<F = (...args: unknown[]) => unknown>(value: unknown, path: string): F {
  if (typeof value === 'function') return value as F;
  throw mismatch(path, 'function', value);
}

export function oneOf<const T extends string>(...choices: T[]): Type<T> {
  return (value, path) => {
    if (choices.includes(value as T)) return value as T;
    throw new Error(`${path}: expected one of (${choices.join('|')})`);
  };
}

export function listOf<T>(item: Type<T>): Type<T[]> {
  return (value, path) => {
    if (!Array.isArray(value)) throw mismatch(path, 'array', value);
    return value.map((element, index) => item(element, `${path}[${index}]`));
  };
}

export function optional<T>(type: Type<T>): Type<T | undefined> {
  return (value, path) => (value === undefined ? undefined : type(value, path));
}

export function nullable<T>(type: Type<T>): Type<T | null> {
  return (value, path) => (value === null ? null : type(value, path));
}

export function shape<S extends Schema>(schema: S): Type<Fields<S>> {
  return (value, path) => {
    const given = object(value, path);
    const fields = Object.entries(schema).map(([key, type]) => [key, type(given[key], `${path}.${key}`)]);
    return Object.fromEntries(fields);
  };
}

/** The options that `schema` names and that were given. Playwright ignores any others. */
export function pick<S extends Schema>(api: string, options: Options, schema: S): Partial<Fields<S>> {
  const picked: Record<string, unknown> = {};
  if (options == null) return picked as Partial<Fields<S>>;
  for (const key in schema) {
    if (options[key] !== undefined) picked[key] = schema[key]?.(options[key], `${api}: ${key}`);
  }
  return picked as Partial<Fields<S>>;
}

export const point = shape({ x: float, y: float });
export const size = shape({ width: integer, height: integer });
