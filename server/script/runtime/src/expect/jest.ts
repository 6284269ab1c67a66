// The entry point of the bundle of Jest's matchers, which `load-jest.ts` evaluates on first use.
// It must import no code of the runtime, or it would get a second copy.
import { equals, isError, iterableEquality, subsetEquality } from '@jest/expect-utils';
import { expect } from 'expect';
import * as matcherUtils from 'jest-matcher-utils';
import { plugins } from 'pretty-format';
import type { ApiObject } from '../core/api-object';

export type JestMatcher = (...args: unknown[]) => { pass: boolean; message(): string };
type DiffSequences = typeof import('@jest/diff-sequences');
declare function require(name: '@jest/diff-sequences'): { default: DiffSequences['default'] };

const MAX_COMPARISONS = 1_000_000;
const CODE = Symbol('code');

/** Diffing two long, unlike values would take minutes in QuickJS. Past the limit, the rest shows as wholly replaced. */
function limitDiffs(): void {
  // An import would give a read-only copy.
  const sequences = require('@jest/diff-sequences');
  const findCommon = sequences.default;
  const overLimit = new Error();
  sequences.default = (aLength, bLength, isCommon, onFound) => {
    let remaining = MAX_COMPARISONS + aLength + bLength;
    const compare = (a: number, b: number) => {
      if (--remaining < 0) throw overLimit;
      return isCommon(a, b);
    };
    try {
      findCommon(aLength, bLength, compare, onFound);
    } catch (error) {
      if (error !== overLimit) throw error;
    }
  };
}

/** Jest would list the insides of a page or a locator, and run all its getters to copy it for a diff. */
function printAsCode(apiPrototype: object): void {
  Object.defineProperties(apiPrototype, {
    [matcherUtils.SERIALIZABLE_PROPERTIES]: { value: [CODE] },
    [CODE]: {
      get(this: ApiObject) {
        return this._code();
      },
    },
  });
  // Jest's list of printers is closed, so ours takes the place of one that has no use here.
  Object.assign(plugins.ReactTestComponent, {
    test: (value: unknown) => typeof value === 'object' && value !== null && CODE in value,
    serialize: (value: { [CODE]: string }) => value[CODE],
  });
}

export function setUp(apiPrototype: object) {
  limitDiffs();
  printAsCode(apiPrototype);
  const utils = { ...matcherUtils, iterableEquality, subsetEquality };
  // The package exports no bare matchers, and its `expect()` builds some 200 functions at each call.
  const registry = Reflect.get(globalThis, Symbol.for('$$jest-matchers-object'));
  const matchers: Record<string, JestMatcher> = registry.matchers;
  return { equals, expect, isError, matchers, utils };
}
