// Generic matchers on a value as a whole: identity, equality, order and class.
import { isClose } from './asymmetric';
import { equals, isObject, isRecord, type Strength } from './equality';
import { stringify } from './format';
import type { Matcher, Matchers } from './matcher';
import { Report } from './report';
import { labelled, printDiffOrStringify, printValue } from './wording';

function predicate(holds: (received: unknown) => boolean): Matcher {
  return function (received: unknown, unwanted: unknown) {
    const report = new Report(this, '');
    report.refuseArgument(unwanted);
    return report.verdict(holds(received), () => `Received: ${printValue(received)}`);
  };
}

function ordering(operator: string, holds: (received: number, expected: number) => boolean): Matcher {
  return function (received: number, expected: number) {
    const report = new Report(this);
    for (const [side, value] of [
      ['Received', received],
      ['Expected', expected],
    ] as const) {
      if (typeof value !== 'number' && typeof value !== 'bigint')
        throw report.misuse(side, value, 'value must be a number or bigint');
    }
    return report.verdict(holds(received, expected), () => {
      const relation = `${report.not}${operator} `;
      return `Expected: ${relation}${printValue(expected)}\nReceived: ${' '.repeat(relation.length)}${printValue(received)}`;
    });
  };
}

/** For a negated matcher. The received value is left out if it would read the same. */
export function printUnwanted(label: string, expected: unknown, received: unknown): string {
  const first = `Expected${label}: not ${printValue(expected)}`;
  return stringify(expected) === stringify(received)
    ? first
    : `${first}\nReceived${label}:     ${printValue(received)}`;
}

function deepEquality(strength: Strength): Matcher {
  return function (received: unknown, expected: unknown) {
    const pass = equals(received, expected, strength);
    const result = new Report(this, 'expected', 'deep equality').verdict(pass, () => {
      if (!pass) return printDiffOrStringify(expected, received);
      return printUnwanted('', expected, received) + (stringify(expected) === stringify(received) ? '\n' : '');
    });
    return { ...result, expected, actual: received };
  };
}

/** Leaves out the members that `toMatchObject` does not ask about. */
function pickCompared(received: unknown, expected: unknown, ancestors: unknown[] = []): unknown {
  if (ancestors.includes(received)) return received;
  const pick = (item: unknown, wanted: unknown) => pickCompared(item, wanted, [...ancestors, received]);
  if (Array.isArray(received) && Array.isArray(expected) && received.length === expected.length)
    return received.map((item, index) => pick(item, expected[index]));
  if (!isRecord(received) || !isRecord(expected)) return received;
  const keys = Object.keys(expected).filter(key => key in received);
  return keys.length ? Object.fromEntries(keys.map(key => [key, pick(received[key], expected[key])])) : received;
}

/** The class that was wanted beside the one that was found. */
export function printClasses(wanted: { name: string }, found: { name: string }, isNot: boolean): string {
  if (!isNot) return `${labelled(['Expected constructor', wanted.name], ['Received constructor', found.name])}\n`;
  const first = `Expected constructor: not ${wanted.name}\n`;
  if (found === wanted) return first;
  const relation = Object.getPrototypeOf(found) === wanted ? 'extends' : 'extends … extends';
  return `${first}Received constructor:     ${found.name} ${relation} ${wanted.name}\n`;
}

export const valueMatchers: Matchers = {
  toBeDefined: predicate(value => value !== undefined),
  toBeFalsy: predicate(value => !value),
  toBeNaN: predicate(Number.isNaN),
  toBeNull: predicate(value => value === null),
  toBeTruthy: predicate(Boolean),
  toBeUndefined: predicate(value => value === undefined),

  toBeGreaterThan: ordering('>', (a, b) => a > b),
  toBeGreaterThanOrEqual: ordering('>=', (a, b) => a >= b),
  toBeLessThan: ordering('<', (a, b) => a < b),
  toBeLessThanOrEqual: ordering('<=', (a, b) => a <= b),

  toEqual: deepEquality('loose'),
  toStrictEqual: deepEquality('strict'),

  toBe(received: unknown, expected: unknown) {
    const result = new Report(this, 'expected', 'Object.is equality').verdict(Object.is(received, expected), () => {
      if (this.isNot) return `Expected: not ${printValue(expected)}`;
      const better = equals(received, expected, 'strict') ? 'toStrictEqual' : equals(received, expected) && 'toEqual';
      const advice = better ? `If it should pass with deep equality, replace "toBe" with "${better}"\n\n` : '';
      return advice + printDiffOrStringify(expected, received);
    });
    return { ...result, expected, actual: received };
  },

  toMatchObject(received: unknown, expected: unknown) {
    const report = new Report(this);
    if (!isObject(received)) throw report.misuse('Received', received, 'value must be a non-null object');
    if (!isObject(expected)) throw report.misuse('Expected', expected, 'value must be a non-null object');
    return report.verdict(equals(received, expected, 'subset'), () =>
      this.isNot
        ? printUnwanted('', expected, received)
        : printDiffOrStringify(expected, pickCompared(received, expected)),
    );
  },

  toBeCloseTo(received: unknown, expected: unknown, givenDigits?: number) {
    const report = new Report(this, givenDigits === undefined ? 'expected' : 'expected, precision');
    if (typeof expected !== 'number') throw report.misuse('Expected', expected, 'value must be a number', TypeError);
    if (typeof received !== 'number') throw report.misuse('Received', received, 'value must be a number', TypeError);
    const digits = givenDigits ?? 2;
    return report.verdict(isClose(received, expected, digits), () => {
      if (received === expected) return `Expected: not ${printValue(expected)}\n`;
      const pad = ' '.repeat(report.not.length);
      const difference = Math.abs(expected - received);
      const bound = 10 ** -digits / 2;
      const printedBound = String(difference).includes('e')
        ? bound.toExponential(0)
        : digits >= 0 && digits < 20
          ? bound.toFixed(digits + 1)
          : String(bound);
      return [
        `Expected: ${report.not}${printValue(expected)}`,
        `Received: ${pad}${printValue(received)}\n`,
        `Expected precision:    ${pad}${digits}`,
        `Expected difference: ${report.not}< ${printedBound}`,
        `Received difference:   ${pad}${difference}`,
      ].join('\n');
    });
  },

  toBeInstanceOf(received: unknown, expected: unknown) {
    const report = new Report(this);
    if (typeof expected !== 'function')
      throw report.misuse('Expected', expected, 'value must be a function', TypeError);
    return report.verdict(received instanceof expected, () => {
      const found = Object(received) === received ? Object.getPrototypeOf(received)?.constructor : undefined;
      if (typeof found === 'function') return printClasses(expected, found, this.isNot);
      return `Expected constructor: ${expected.name}\n\nReceived value has no prototype\nReceived value: ${printValue(received)}`;
    });
  },
};
