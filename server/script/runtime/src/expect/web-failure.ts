// Words the failure of a locator or page matcher.
import type { Locator } from '../api/locator';
import type { Signal } from '../core/host';
import { jest } from './load-jest';
import type { MatcherContext, MatcherResult } from './matcher';

export interface WebOptions {
  timeout?: number;
  signal?: Signal;
}

/** What was asked for. */
export interface Claim {
  /** Absent for a page matcher. */
  locator?: Locator;
  /** As the first line shows them. */
  args: string;
  expected: unknown;
  /** `state`: the expected value is a word such as `visible`. `text` and `substring`: a string or a pattern. */
  form: 'state' | 'value' | 'text' | 'substring' | 'predicate';
}

/** What was found. Without `received`, there was no element. */
export interface Finding {
  holds: boolean;
  timedOut?: boolean;
  /** Time ran out before a first look. */
  isUnseen?: boolean;
  received?: unknown;
  error?: string;
  log?: string[];
  ariaSnapshot?: string;
}

/** Opens its call log, and the error for a bad argument. */
export function titleOf({ name, isNot, title }: MatcherContext): string {
  return title ?? `Expect "${isNot ? 'not ' : ''}${name}"`;
}

function headline({ name, isNot, promise }: MatcherContext, { locator, args }: Claim): string {
  return `${jest().utils.matcherHint(name, locator ? 'locator' : 'page', args, { isNot, promise })} failed\n\n`;
}

export function checkIsText(context: MatcherContext, claim: Claim): void {
  if (typeof claim.expected === 'string' || claim.expected instanceof RegExp) return;
  const where = claim.locator ? `Locator: ${claim.locator}\n` : '';
  const rule = 'Error: expected value must be a string or regular expression';
  const { printExpected, printWithType } = jest().utils;
  throw new Error(
    `${headline(context, claim)}${where}${rule}\n${printWithType('Expected', claim.expected, printExpected)}\n`,
  );
}

/** A pattern that its item matches is no difference. */
function hideMatched(expected: unknown, received: unknown): unknown {
  if (!Array.isArray(expected) || !Array.isArray(received)) return expected;
  return expected.map((item, index) => {
    const text: unknown = received[index];
    return item instanceof RegExp && typeof text === 'string' && text.search(item) >= 0 ? text : item;
  });
}

/** The Expected and Received lines, or a diff. */
function compare({ expected, form }: Claim, finding: Finding, isNot: boolean, error?: string): string {
  const { printDiffOrStringify, printReceived: printValue } = jest().utils;
  if (form === 'predicate') {
    const wanted = `Expected: predicate to ${isNot ? 'fail' : 'succeed'}`;
    return error ? wanted : `${wanted}\nReceived: ${printValue(finding.received)}`;
  }
  const kind =
    form === 'value' ? '' : expected instanceof RegExp ? ' pattern' : form === 'substring' ? ' substring' : '';
  const print = form === 'state' ? String : printValue;
  const wanted = `Expected${kind}: ${isNot ? 'not ' : ''}${print(expected)}`;
  if (error) return wanted;
  if (finding.isUnseen) return `${wanted}\nReceived: undefined`;
  const received =
    form === 'state' && isNot ? expected : form === 'value' ? finding.received : (finding.received ?? '');
  const receivedLabel = kind ? 'Received string' : 'Received';
  if (isNot || form === 'state') return `${wanted}\n${receivedLabel}: ${print(received)}`;
  return printDiffOrStringify(hideMatched(expected, received), received, `Expected${kind}`, receivedLabel, false);
}

function explain(context: MatcherContext, claim: Claim, finding: Finding, timeout: number, log: string[]): string {
  const error = finding.error ?? ('received' in finding || finding.isUnseen ? undefined : 'element(s) not found');
  const comparison = compare(claim, finding, context.isNot, error);
  // As in Playwright, two values that take more than a line each are placed like a diff.
  const isDiff = !error && !context.isNot && comparison.split('\n').length > 2;
  const isInColumns = !error && !isDiff && comparison.startsWith('Expected:');
  const row = (label: string, text: string) => `${label}:${isInColumns ? '  ' : ' '}${text}`;
  const lines = [
    claim.locator && row('Locator', String(claim.locator)),
    !isDiff && comparison,
    finding.timedOut && row('Timeout', `${timeout}ms`),
    isDiff && comparison,
    error && `Error: ${error.trimEnd()}`,
    log.length && `\nCall log:\n${log.join('\n')}`,
  ];
  return `${headline(context, claim)}${lines.filter(Boolean).join('\n')}\n`;
}

export function webResult(context: MatcherContext, claim: Claim, finding: Finding, timeout: number): MatcherResult {
  const { isNot } = context;
  if (finding.holds) return { pass: !isNot };
  const { locator, expected } = claim;
  const opening = [titleOf(context), locator?.toString(), timeout && `with timeout ${timeout}ms`];
  const log = finding.log && [`  - ${opening.filter(Boolean).join(' ')}`, ...finding.log];
  return {
    pass: isNot,
    message: explain(context, claim, finding, timeout, log ?? []),
    expected,
    actual: finding.received,
    log,
    timeout: finding.timedOut ? timeout : undefined,
    ariaSnapshot: finding.ariaSnapshot,
    details: locator && { locator: locator._target.steps },
  };
}
