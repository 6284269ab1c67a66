// Deep equality, in the three strengths of `toEqual`, `toStrictEqual` and `toMatchObject`.
import { Buffer } from '../globals/buffer';
import { URL } from '../globals/url';
import { enumerableKeys, tagOf } from './format';

/** `strict` also minds classes, undefined members and holes. `subset` lets received objects have more members. */
export type Strength = 'loose' | 'strict' | 'subset';
type Fields = Record<string | symbol, unknown>;

export function isAsymmetric(value: unknown): value is { asymmetricMatch(other: unknown): boolean } {
  return isObject(value) && 'asymmetricMatch' in value && typeof value.asymmetricMatch === 'function';
}

export function isObject(value: unknown): value is Fields {
  return typeof value === 'object' && value !== null;
}

/** Whether it is compared member by member when it is the expected side of a subset. */
export function isRecord(value: unknown): value is Fields {
  return isObject(value) && ![Array, Date, Error, Map, Set].some(type => value instanceof type) && !isAsymmetric(value);
}

function itemsOf(iterable: object): unknown[] {
  return [...(iterable as Iterable<unknown>)];
}

class Comparison {
  /** The pairs under comparison. Meeting one again closes a cycle, which adds no difference. */
  readonly #open: [object, object][] = [];

  constructor(readonly strength: Strength) {}

  equals(received: unknown, expected: unknown): boolean {
    if (isAsymmetric(expected) !== isAsymmetric(received))
      return Boolean(isAsymmetric(expected) ? expected.asymmetricMatch(received) : this.equals(expected, received));
    if (Object.is(received, expected)) return true;
    if (!isObject(expected)) return false;
    if (!isObject(received))
      return this.strength === 'subset' && isRecord(expected) && !enumerableKeys(expected).length;
    if (this.#open.some(([a, b]) => a === received && b === expected)) return true;
    this.#open.push([received, expected]);
    const result = this.#objectsEqual(received, expected);
    this.#open.pop();
    return result;
  }

  #objectsEqual(received: Fields, expected: Fields): boolean {
    const isCollection = Symbol.iterator in expected;
    if (this.strength === 'subset' && isRecord(expected) && !isCollection)
      return enumerableKeys(expected).every(key => key in received && this.equals(received[key], expected[key]));
    if (this.strength === 'strict' && received.constructor !== expected.constructor) return false;
    if (received instanceof Error && expected instanceof Error) return received.message === expected.message;
    if (tagOf(received) !== tagOf(expected)) return false;

    if (expected instanceof Date) return Number(received) === Number(expected);
    if (expected instanceof RegExp || expected instanceof URL) return String(received) === String(expected);
    if ([Number, String, Boolean].some(type => expected instanceof type))
      return Object.is(received.valueOf(), expected.valueOf());
    if (expected instanceof ArrayBuffer && this.strength === 'strict')
      return Buffer.from(received).equals(Buffer.from(expected));
    if (Array.isArray(expected)) return received.length === expected.length && this.#fieldsEqual(received, expected);
    if (!isCollection || !(Symbol.iterator in received)) return this.#fieldsEqual(received, expected);

    const ours = itemsOf(received);
    const theirs = itemsOf(expected);
    if (ours.length !== theirs.length) return false;
    if (ArrayBuffer.isView(expected)) return ours.every((item, index) => Object.is(item, theirs[index]));
    if (received.constructor !== expected.constructor) return false;
    if (expected instanceof Set || expected instanceof Map)
      return ours.every(item => (expected instanceof Set && expected.has(item)) || this.#isAmong(item, theirs));
    return ours.every((item, index) => this.equals(item, theirs[index])) && this.#fieldsEqual(received, expected);
  }

  #isAmong(item: unknown, candidates: unknown[]): boolean {
    return candidates.some(candidate => this.equals(item, candidate));
  }

  #fieldsEqual(received: Fields, expected: Fields): boolean {
    const ours = new Set(enumerableKeys(received));
    const theirs = new Set(enumerableKeys(expected));
    for (const key of new Set([...theirs, ...ours])) {
      if (this.strength === 'strict' && ours.has(key) !== theirs.has(key)) return false;
      // An asymmetric matcher also sees what a getter of the class gives.
      const value = ours.has(key) || isAsymmetric(expected[key]) ? received[key] : undefined;
      if (!this.equals(value, theirs.has(key) ? expected[key] : undefined)) return false;
    }
    return true;
  }
}

export function equals(received: unknown, expected: unknown, strength: Strength = 'loose'): boolean {
  return new Comparison(strength).equals(received, expected);
}
