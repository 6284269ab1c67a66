// Turns a thrown value into the failure that the host is told of.
import type { Failure } from '../generated';
import { positionOf } from './callbacks';
import { originOf } from './errors';
import { explain } from './explain';

const MAX_MESSAGE = 1_000_000;
/** How a stack that has run out is reported, here and in a page, and how the host's JSON reader refuses a depth. */
const TOO_DEEP = /^[^\n]{0,80}RangeError: Maximum call stack size exceeded|: recursion limit exceeded$/;

/** The messages of `others` follow its own. */
export function toFailure(error: unknown, others: unknown[] = []): Failure {
  try {
    const { code, details } = originOf(error);
    const whole = [error, ...others].map(explain).join('\n\n');
    const message = whole.length > MAX_MESSAGE ? `${whole.slice(0, MAX_MESSAGE)}…` : whole;
    if (code === 'SCRIPT_ERROR' && TOO_DEEP.test(message)) {
      const advice = 'A value or a selector is nested too deeply, or a function calls itself without end.';
      return { code: 'LIMIT_EXCEEDED', message: `${message}\n\n${advice}`, details: { ...positionOf(error) } };
    }
    // A failed assertion names its locator itself.
    const own = code === 'ASSERTION_FAILED' ? (error as Partial<Failure>).details : undefined;
    return { code, message, details: { ...details, ...own, ...positionOf(error) } };
  } catch {
    return { code: 'SCRIPT_ERROR', message: explain(error), details: {} };
  }
}
