// The parts that assertion messages are made of. Custom matchers get them as `this.utils`.
import { countLines, diffLines, printDiffBody, type DiffLine } from './diff';
import { isAsymmetric, isObject } from './equality';
import { stringify, tagOf, toLines } from './format';

interface HintOptions {
  isNot?: boolean;
  promise?: string;
  comment?: string;
  secondArgument?: string;
  isDirectExpectCall?: boolean;
}

/** `expect(received).not.toBe(expected) // comment` */
export function matcherHint(
  name: string,
  received = 'received',
  expected = 'expected',
  options: HintOptions = {},
): string {
  const { isNot, promise, comment, secondArgument, isDirectExpectCall } = options;
  const subject = isDirectExpectCall || !received ? 'expect' : `expect(${received})`;
  const chain = [subject, promise, isNot && 'not', name.replace(/^\./, '')].filter(Boolean).join('.');
  const args = expected && secondArgument ? `${expected}, ${secondArgument}` : expected;
  return `${chain}(${args})${comment ? ` // ${comment}` : ''}`;
}

/** Spaces at the end of a line are shown as dots. */
export function printValue(value: unknown): string {
  return stringify(value).replace(/\s+$/gm, spaces => '·'.repeat(spaces.length));
}

export function typeName(value: unknown): string {
  if (value === null) return 'null';
  const tag = tagOf(value).toLowerCase();
  return ['array', 'date', 'map', 'regexp', 'set'].includes(tag) ? tag : typeof value;
}

export function printWithType(label: string, value: unknown, print = printValue): string {
  return `${value == null ? '' : `${label} has type:  ${typeName(value)}\n`}${label} has value: ${print(value)}`;
}

/** Lines of `label: text`, with the texts in a column. */
export function labelled(...rows: [label: string, text: string][]): string {
  const width = Math.max(...rows.map(([label]) => label.length)) + 2;
  return rows.map(([label, text]) => `${label}:`.padEnd(width) + text).join('\n');
}

export function matcherErrorMessage(hint: string, rule: string, detail?: string): string {
  return `${hint}\n\nMatcher error: ${rule}${detail ? `\n\n${detail}` : ''}`;
}

/** A copy of `received` in which whatever an asymmetric matcher accepts is that matcher, so that a diff passes over it. */
function hideAccepted(received: unknown, expected: unknown, ancestors: unknown[] = []): unknown {
  if (isAsymmetric(expected)) return expected.asymmetricMatch(received) ? expected : received;
  if (!isObject(received) || !isObject(expected) || ancestors.includes(received)) return received;
  if (!['Array', 'Object'].includes(tagOf(received)) || 'toJSON' in received) return received;
  const changes = Object.keys(expected)
    .map(key => [key, hideAccepted(received[key], expected[key], [...ancestors, received])] as const)
    .filter(([key, value]) => !Object.is(value, received[key]));
  if (!changes.length) return received;
  const copy = Array.isArray(received) ? received.slice() : Object.create(Object.getPrototypeOf(received));
  return Object.assign(copy, received, Object.fromEntries(changes));
}

function diffValues(expected: unknown, received: unknown): DiffLine[] {
  if (typeof expected === 'string' && typeof received === 'string')
    return diffLines(expected.split('\n'), received.split('\n'));
  // A member that has only moved to another depth is no change.
  return diffLines(toLines(expected), toLines(hideAccepted(received, expected)), line => line.trimStart());
}

function isWorthADiff(expected: unknown, received: unknown): boolean {
  if (typeof expected === 'string' && typeof received === 'string')
    return Boolean(expected && received) && (expected.includes('\n') || received.includes('\n'));
  if (!isObject(expected) || !isObject(received) || typeName(expected) !== typeName(received)) return false;
  return ![Date, Error, RegExp].some(type => expected instanceof type && received instanceof type);
}

export function printDiffOrStringify(
  expected: unknown,
  received: unknown,
  expectedLabel = 'Expected',
  receivedLabel = 'Received',
  expand = false,
): string {
  const lines = isWorthADiff(expected, received) ? diffValues(expected, received) : [];
  const counts = [countLines(lines, '-'), countLines(lines, '+')] as const;
  if (counts[0] + counts[1] === 0) {
    const looksSame = stringify(expected) === stringify(received);
    return labelled(
      [expectedLabel, printValue(expected)],
      [receivedLabel, looksSame ? 'serializes to the same string' : printValue(received)],
    );
  }
  const labelWidth = Math.max(expectedLabel.length, receivedLabel.length);
  const countWidth = String(Math.max(...counts)).length;
  const heading = (mark: string, label: string, count: number) =>
    `${mark} ${label.padEnd(labelWidth)}  ${mark} ${String(count).padStart(countWidth)}\n`;
  return `${heading('-', expectedLabel, counts[0])}${heading('+', receivedLabel, counts[1])}\n${printDiffBody(lines, expand)}`;
}

function diff(expected: unknown, received: unknown): string | null {
  if (typeName(expected) !== typeName(received) && !isAsymmetric(expected))
    return `  Comparing two different types of values. Expected ${typeName(expected)} but received ${typeName(received)}.`;
  if (['number', 'bigint', 'boolean'].includes(typeof expected)) return null;
  const lines = diffValues(expected, received);
  if (lines.every(({ mark }) => mark === ' ')) return 'Compared values have no visual difference.';
  return `- Expected\n+ Received\n\n${printDiffBody(lines, true)}`;
}

export const utils = {
  diff,
  matcherErrorMessage,
  matcherHint,
  printDiffOrStringify,
  printExpected: printValue,
  printReceived: printValue,
  printWithType,
  stringify,
  // Messages have no colours here.
  BOLD_WEIGHT: String,
  DIM_COLOR: String,
  EXPECTED_COLOR: String,
  INVERTED_COLOR: String,
  RECEIVED_COLOR: String,
};
