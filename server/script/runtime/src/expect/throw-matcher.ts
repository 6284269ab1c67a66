// `toThrow`.
import { isAsymmetric, isObject } from './equality';
import type { MatcherContext, MatcherResult } from './matcher';
import { Report } from './report';
import { printClasses } from './value-matchers';
import { labelled, printDiffOrStringify, printValue } from './wording';

interface Thrown {
  value: unknown;
  /** Absent unless the value has one, as an error does. */
  message?: string;
}

/** One kind of argument that `toThrow` takes. */
interface Criterion {
  /** Follows "Expected". */
  label: string;
  printed: string;
  accepts(thrown: Thrown): boolean;
  /** Without one, the expected text is put above the received message. */
  explain?(thrown: Thrown): string | undefined;
}

function toThrown(value: unknown): Thrown {
  return { value, message: isObject(value) && typeof value.message === 'string' ? value.message : undefined };
}

function textOf({ value, message }: Thrown): string {
  return message ?? String(value);
}

function printThrown(prefix: string, { value, message }: Thrown): string {
  if (message === undefined) return `Thrown value: ${printValue(value)}\n`;
  const { name } = value as Error;
  return `${labelled([`${prefix} name`, printValue(name)], [`${prefix} message`, printValue(message)])}\n`;
}

function withCauses(error: unknown): unknown {
  if (!isObject(error) || !('message' in error)) return error;
  return { cause: error.cause === error ? undefined : withCauses(error.cause), message: error.message };
}

function errorCriterion(expected: Record<string, unknown>, isNot: boolean): Criterion {
  const label = expected.cause === undefined ? 'message' : 'message and cause';
  const summarize = (thrown: Thrown) =>
    isObject(thrown.value) && thrown.value.cause !== undefined
      ? JSON.stringify(withCauses(thrown.value))
      : textOf(thrown);
  const wanted = summarize(toThrown(expected));
  const isOfClass = (value: unknown) =>
    !(expected instanceof Error && value instanceof Error) || value instanceof expected.constructor;
  return {
    label,
    printed: printValue(wanted),
    accepts: thrown => summarize(thrown) === wanted && isOfClass(thrown.value),
    explain: thrown =>
      isNot || thrown.message === undefined
        ? undefined
        : `${printDiffOrStringify(wanted, summarize(thrown), `Expected ${label}`, `Received ${label}`, true)}\n`,
  };
}

function criterionFor(report: Report, expected: unknown, isNot: boolean): Criterion {
  const printed = printValue(expected);
  if (typeof expected === 'string')
    return { label: 'substring', printed, accepts: thrown => textOf(thrown).includes(expected) };
  if (expected instanceof RegExp)
    return { label: 'pattern', printed, accepts: thrown => textOf(thrown).search(expected) >= 0 };
  if (typeof expected === 'function') {
    return {
      label: 'constructor',
      printed: expected.name,
      accepts: ({ value }) => value instanceof expected,
      explain: ({ value, message }) =>
        message === undefined
          ? undefined
          : `${printClasses(expected, (value as Error).constructor, isNot)}\nReceived message: ${printValue(message)}\n`,
    };
  }
  if (isAsymmetric(expected)) {
    return {
      label: 'asymmetric matcher',
      printed,
      accepts: ({ value }) => expected.asymmetricMatch(value),
      explain: thrown => `Expected asymmetric matcher: ${report.not}${printed}\n\n${printThrown('Received', thrown)}`,
    };
  }
  if (isObject(expected)) return errorCriterion(expected, isNot);
  throw report.misuse('Expected', expected, 'value must be a string or regular expression or class or error');
}

function catchFrom(report: Report, received: unknown, isFromPromise: boolean): Thrown | undefined {
  if (isFromPromise && received instanceof Error) return toThrown(received);
  if (typeof received !== 'function') {
    if (isFromPromise) return undefined;
    throw report.misuse('Received', received, 'value must be a function');
  }
  try {
    received();
    return undefined;
  } catch (error) {
    return toThrown(error);
  }
}

export function toThrow(this: MatcherContext, received: unknown, expected: unknown): MatcherResult {
  const report = new Report(this, expected === undefined ? '' : 'expected');
  const thrown = catchFrom(report, received, Boolean(this.promise));
  const nothingThrown = 'Received function did not throw';
  if (expected === undefined)
    return report.verdict(Boolean(thrown), () => (thrown ? printThrown('Error', thrown) : nothingThrown));

  const { label, printed, accepts, explain } = criterionFor(report, expected, this.isNot);
  if (!thrown) return report.verdict(false, () => `Expected ${label}: ${printed}\n\n${nothingThrown}`);
  return report.verdict(accepts(thrown), () => {
    const receivedLabel = thrown.message === undefined ? 'Received value' : 'Received message';
    const receivedText = ' '.repeat(report.not.length) + printValue(thrown.message ?? thrown.value);
    return (
      explain?.(thrown) ?? `${labelled([`Expected ${label}`, report.not + printed], [receivedLabel, receivedText])}\n`
    );
  });
}
