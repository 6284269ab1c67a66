// Generic matchers on a part of a value: an item, a substring, a length or a property.
import { equals } from './equality';
import type { Matchers, MatcherResult } from './matcher';
import { Report } from './report';
import { printUnwanted } from './value-matchers';
import { labelled, matcherErrorMessage, printDiffOrStringify, printValue, printWithType, typeName } from './wording';

const NOT_NULLISH = 'value must not be null nor undefined';
const SUGGEST_CONTAIN_EQUAL =
  'Looks like you wanted to test for object/array equality with the stricter `toContain` matcher. ' +
  'You probably need to use `toContainEqual` instead.';

function printPair(report: Report, expectedKind: string, expected: unknown, received: unknown): string {
  return labelled(
    [`Expected ${expectedKind}`, report.not + printValue(expected)],
    [`Received ${typeName(received)}`, ' '.repeat(report.not.length) + printValue(received)],
  );
}

function itemsOf(report: Report, received: unknown): unknown[] {
  if (received == null) throw report.misuse('Received', received, NOT_NULLISH);
  if (!(Symbol.iterator in Object(received))) throw new TypeError('received is not iterable');
  return [...(received as Iterable<unknown>)];
}

function containsText(report: Report, received: string, expected: unknown): MatcherResult {
  if (typeof expected !== 'string') {
    throw new TypeError(
      matcherErrorMessage(
        `expect(${received}).toContain(${String(expected)}) // indexOf`,
        'expected value must be a string if received value is a string',
        `${printWithType('Expected', expected)}\n${printWithType('Received', received)}`,
      ),
    );
  }
  return report.verdict(received.includes(expected), () => printPair(report, 'substring', expected, received));
}

/** `a.b[0]` has the keys `a`, `b` and `0`. */
function splitPath(path: string): string[] {
  return path.split('.').flatMap(part => (part ? part.split(/[[\]]/).filter(Boolean) : ''));
}

/** Follows the keys as far as they lead. */
function follow(root: unknown, keys: PropertyKey[]): { reached: PropertyKey[]; value: unknown } {
  let value = root;
  const reached = [];
  for (const key of keys) {
    if (value == null) break;
    const next: unknown = Object(value)[key];
    if (next === undefined && !(key in Object(value))) break;
    reached.push(key);
    value = next;
  }
  return { reached, value };
}

export const partMatchers: Matchers = {
  toContain(received: unknown, expected: unknown) {
    const report = new Report(this, 'expected', 'indexOf');
    if (typeof received === 'string') return containsText(report, received, expected);
    const items = itemsOf(report, received);
    return report.verdict(items.indexOf(expected) >= 0, () => {
      const hasEqual = !this.isNot && items.some(item => equals(item, expected));
      return printPair(report, 'value', expected, received) + (hasEqual ? `\n\n${SUGGEST_CONTAIN_EQUAL}` : '');
    });
  },

  toContainEqual(received: unknown, expected: unknown) {
    const report = new Report(this, 'expected', 'deep equality');
    const pass = itemsOf(report, received).some(item => equals(item, expected));
    return report.verdict(pass, () => printPair(report, 'value', expected, received));
  },

  toMatch(received: unknown, expected: unknown) {
    const report = new Report(this);
    if (typeof received !== 'string') throw report.misuse('Received', received, 'value must be a string', TypeError);
    if (typeof expected === 'string')
      return report.verdict(received.includes(expected), () => printPair(report, 'substring', expected, received));
    if (!(expected instanceof RegExp))
      throw report.misuse('Expected', expected, 'value must be a string or regular expression');
    return report.verdict(received.search(expected) >= 0, () => printPair(report, 'pattern', expected, received));
  },

  toHaveLength(received: { length?: unknown } | undefined, expected: number) {
    const report = new Report(this);
    const length = received?.length;
    if (typeof length !== 'number')
      throw report.misuse(
        'Received',
        received,
        'value must have a length property whose value must be a number',
        TypeError,
      );
    if (!Number.isSafeInteger(expected) || expected < 0)
      throw report.misuse('Expected', expected, 'value must be a non-negative integer');
    return report.verdict(length === expected, () =>
      this.isNot
        ? printPair(report, 'length', expected, received)
        : labelled(
            ['Expected length', String(expected)],
            ['Received length', String(length)],
            [`Received ${typeName(received)}`, printValue(received)],
          ),
    );
  },

  toHaveProperty(received: unknown, path: unknown, ...rest: unknown[]) {
    const [expected] = rest;
    const hasValue = rest.length > 0;
    const report = new Report(this, hasValue ? 'path, value' : 'path');
    if (received == null) throw report.misuse('Received', received, NOT_NULLISH);
    const keys = typeof path === 'string' ? splitPath(path) : path;
    if (!Array.isArray(keys)) throw report.misuse('Expected', path, 'path must be a string or array');
    if (!keys.length) throw report.misuse('Expected', path, 'path must not be an empty array');

    const { reached, value } = follow(received, keys);
    const exists = reached.length === keys.length;
    return report.verdict(exists && (!hasValue || equals(value, expected)), () => {
      const receivedValue = `Received value: ${printValue(value)}`;
      if (this.isNot && !hasValue) return `Expected path: not ${printValue(path)}\n\n${receivedValue}`;
      const expectedPath = `Expected path: ${printValue(path)}\n`;
      if (this.isNot) return `${expectedPath}\n${printUnwanted(' value', expected, value)}`;
      if (exists)
        return `${expectedPath}\n${printDiffOrStringify(expected, value, 'Expected value', 'Received value')}`;
      const receivedPath = printValue(typeof path === 'string' && reached.length ? reached.join('.') : reached);
      const expectedValue = hasValue ? `Expected value: ${printValue(expected)}\n` : '';
      return `${expectedPath}Received path: ${receivedPath}\n\n${expectedValue}${receivedValue}`;
    });
  },
};
