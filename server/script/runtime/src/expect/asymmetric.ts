// Asymmetric matchers, such as `expect.any(Number)`: values that decide for themselves what equals them.
import { jest } from './load-jest';

const NEGATABLE = ['arrayContaining', 'closeTo', 'objectContaining', 'stringContaining', 'stringMatching'] as const;

function negatableMatchers(source: () => ReturnType<typeof jest>['expect']['not']) {
  const delegates = NEGATABLE.map(name => [name, (...args: unknown[]) => Reflect.apply(source()[name], null, args)]);
  return {
    ...Object.fromEntries(delegates),
    // Unlike Jest, Playwright takes a class here to mean its instances.
    arrayOf: (sample: unknown) => source().arrayOf(typeof sample === 'function' ? jest().expect.any(sample) : sample),
  };
}

export function builtInAsymmetricMatchers(): { not: object } {
  return {
    any: (type: unknown) => jest().expect.any(type),
    anything: () => jest().expect.anything(),
    ...negatableMatchers(() => jest().expect),
    not: negatableMatchers(() => jest().expect.not),
  };
}

/** One of `expect.extend`, with the members by which Jest knows and prints it. */
export class CustomMatcher {
  readonly $$typeof = Symbol.for('jest.asymmetricMatcher');

  constructor(
    private readonly name: string,
    private readonly sample: unknown[],
    readonly asymmetricMatch: (other: unknown) => boolean,
  ) {}

  getExpectedType(): string {
    return 'any';
  }

  toAsymmetricMatcher(): string {
    return `${this.name}<${this.sample.map(String).join(', ')}>`;
  }

  toString(): string {
    return this.name;
  }
}
