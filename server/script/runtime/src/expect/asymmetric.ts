// Asymmetric matchers, such as `expect.any(Number)`: values that decide for themselves what equals them.
import { equals, isObject } from './equality';
import { DESCRIBE, enumerableKeys, type Description } from './format';

export class AsymmetricMatcher {
  constructor(
    private readonly description: Description,
    readonly asymmetricMatch: (other: unknown) => boolean,
  ) {}

  [DESCRIBE](): Description {
    return this.description;
  }

  toString(): string {
    return this.description.name;
  }
}

const TYPEOF_BY_CLASS = new Map<unknown, string>([
  [BigInt, 'bigint'],
  [Boolean, 'boolean'],
  [Function, 'function'],
  [Number, 'number'],
  [String, 'string'],
  [Symbol, 'symbol'],
]);

export function any(type: new () => unknown): AsymmetricMatcher {
  if (type === undefined) {
    throw new TypeError(
      'any() expects to be passed a constructor function. Please pass one or use anything() to match any object.',
    );
  }
  return new AsymmetricMatcher({ name: `Any<${type.name}>` }, other =>
    type === Object ? typeof other === 'object' : typeof other === TYPEOF_BY_CLASS.get(type) || other instanceof type,
  );
}

export function anything(): AsymmetricMatcher {
  return new AsymmetricMatcher({ name: 'Anything' }, other => other != null);
}

/** Those that `expect` and `expect.not` both have. */
export function negatableMatchers(isNot: boolean) {
  const not = isNot ? 'Not' : '';
  const make = (name: string, sample: unknown, matches: (other: unknown) => boolean) =>
    new AsymmetricMatcher({ name, sample }, other => matches(other) !== isNot);

  return {
    arrayContaining: (sample: unknown) =>
      make(`Array${not}Containing`, sample, other => {
        if (!Array.isArray(sample))
          throw new TypeError(`You must provide an array to Array${not}Containing, not '${typeof sample}'.`);
        return sample.every(wanted => Array.isArray(other) && other.some(item => equals(item, wanted)));
      }),

    arrayOf: (sample: unknown) =>
      make(`${not}ArrayOf`, sample, other => Array.isArray(other) && other.every(item => equals(item, sample))),

    objectContaining: (sample: unknown) =>
      make(`Object${not}Containing`, sample, other => {
        if (!isObject(sample))
          throw new TypeError(`You must provide an object to Object${not}Containing, not '${typeof sample}'.`);
        // Whatever is no object fails, negated or not.
        if (!isObject(other) || Array.isArray(other)) return isNot;
        return enumerableKeys(sample).every(key => key in other && equals(other[key], sample[key]));
      }),

    stringContaining(sample: unknown) {
      if (typeof sample !== 'string') throw new Error('Expected is not a string');
      return make(`String${not}Containing`, sample, other => typeof other === 'string' && other.includes(sample));
    },

    stringMatching(sample: unknown) {
      if (typeof sample !== 'string' && !(sample instanceof RegExp))
        throw new Error('Expected is not a String or a RegExp');
      const pattern = new RegExp(sample);
      return make(`String${not}Matching`, pattern, other => typeof other === 'string' && other.search(pattern) >= 0);
    },

    closeTo(sample: unknown, digits: unknown = 2) {
      if (typeof sample !== 'number') throw new Error('Expected is not a Number');
      if (typeof digits !== 'number') throw new Error('Precision is not a Number');
      const name = `Number${not}CloseTo ${sample} (${digits} digit${digits === 1 ? '' : 's'})`;
      return new AsymmetricMatcher(
        { name },
        other => typeof other === 'number' && isClose(other, sample, digits) !== isNot,
      );
    },
  };
}

export function isClose(a: number, b: number, digits: number): boolean {
  return a === b || Math.abs(a - b) < 10 ** -digits / 2;
}
