// Turns a thrown value into the failure that the host is told of.
import type { Failure } from '../contract';
import { positionOf } from './callbacks';
import { originOf } from './errors';
import { explain } from './explain';

/** The messages of `others` follow its own. */
export function toFailure(error: unknown, others: unknown[] = []): Failure {
  try {
    const { code, details } = originOf(error);
    const message = [error, ...others].map(explain).join('\n\n');
    // A failed assertion names its locator itself.
    const own = code === 'ASSERTION_FAILED' ? (error as Pick<Failure, 'details'>).details : undefined;
    return { code, message, details: { ...details, ...own, ...positionOf(error) } };
  } catch {
    return { code: 'SCRIPT_ERROR', message: explain(error) };
  }
}
