// The generic matchers, which are Jest's, as they are in Playwright.
import type { JestMatcher } from './jest';
import { jest } from './load-jest';
import type { MatcherContext, MatcherResult, Matchers } from './matcher';
import { isSameData } from './same-data';

const NAMES = `toBeCloseTo toBeDefined toBeFalsy toBeGreaterThan toBeGreaterThanOrEqual toBeInstanceOf toBeLessThan
  toBeLessThanOrEqual toBeNaN toBeNull toBeTruthy toBeUndefined toContain toContainEqual toHaveLength
  toHaveProperty toMatch toMatchObject`.split(/\s+/);

/** Jest would list a key for each byte, which takes seconds for a screenshot. Undefined leaves the pair to it. */
function bytesEqual(a: unknown, b: unknown): boolean | undefined {
  if (!(a instanceof Uint8Array && b instanceof Uint8Array) || a.constructor !== b.constructor) return undefined;
  return a.length === b.length && a.every((byte, index) => byte === b[index]);
}

export function matchWithJest(name: string, { isNot, promise }: MatcherContext, args: unknown[]) {
  // Without `expand`, a diff keeps only the lines near a change.
  const context = { isNot, promise, customTesters: [bytesEqual], expand: false };
  return (jest().matchers[name] as JestMatcher).apply(context, args);
}

function delegate(this: MatcherContext, ...args: unknown[]): MatcherResult {
  const [received] = args;
  // Jest leaves this error to the engine, and QuickJS's does not say which value it means.
  if (this.name.startsWith('toContain') && received != null && !(Symbol.iterator in Object(received)))
    throw new TypeError('received is not iterable');
  return matchWithJest(this.name, this, args);
}

function toEqual(this: MatcherContext, received: unknown, expected: unknown): MatcherResult {
  if (!this.isNot && isSameData(received, expected)) return { pass: true };
  return matchWithJest(this.name, this, [received, expected]);
}

/** After `resolves` or `rejects`, an error counts as thrown, and any other value as nothing thrown. */
function asThrower(outcome: unknown): unknown {
  if (typeof outcome === 'function') return outcome;
  return () => {
    if (jest().isError(outcome)) throw outcome;
  };
}

/** Jest has dropped the alias `toThrowError`, so its messages get the name that was used. */
function toThrow(this: MatcherContext, received: unknown, expected: unknown): MatcherResult {
  const rename = (message: string) => message.replace('.toThrow(', `.${this.name}(`);
  try {
    const { pass, message } = matchWithJest('toThrow', this, [this.promise ? asThrower(received) : received, expected]);
    return { pass, message: () => rename(message()) };
  } catch (error) {
    if (error instanceof Error) error.message = rename(error.message);
    throw error;
  }
}

export const valueMatchers: Matchers = {
  ...Object.fromEntries(NAMES.map(name => [name, delegate])),
  toEqual,
  toStrictEqual: toEqual,
  toThrow,
  toThrowError: toThrow,

  // The commonest of them needs Jest only to word a failure.
  toBe(received: unknown, expected: unknown) {
    const pass = Object.is(received, expected);
    return pass === this.isNot ? matchWithJest('toBe', this, [received, expected]) : { pass };
  },
};
