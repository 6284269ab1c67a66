// The retry loop of `expect.poll` and `toPass`.
import { messageOf } from '../core/errors';
import { native } from '../core/native';
import { clearTimeout, setTimeout, sleep } from '../core/timers';
import type { MatcherContext, MatcherResult } from './matcher';

export interface RetryOptions {
  /** 0 means none. */
  timeout: number;
  /** The pauses between attempts. The last one repeats. */
  intervals?: number[];
}

/** Resolves to undefined for success, and otherwise to what went wrong, which may be nothing to report. */
type Attempt = () => Promise<{ reason?: string } | undefined>;

const DEFAULT_INTERVALS = [100, 250, 500, 1000];

/** Resolves to the failure's message, or to undefined once an attempt succeeds. */
export async function retry(
  attempt: Attempt,
  { timeout, intervals = DEFAULT_INTERVALS }: RetryOptions,
): Promise<string | undefined> {
  const deadline = native.now() + (timeout || Infinity);
  let timer;
  const expiry = new Promise<'expired'>(resolve => {
    if (deadline < Infinity) timer = setTimeout(() => resolve('expired'), timeout);
  });
  let reason: string | undefined;
  try {
    for (let count = 0; ; count++) {
      const outcome = await Promise.race([attempt(), expiry]);
      if (!outcome) return undefined;
      if (outcome === 'expired') break;
      reason = outcome.reason;
      const pause = intervals[Math.min(count, intervals.length - 1)] ?? 1000;
      if (native.now() + pause >= deadline) break;
      await sleep(pause);
    }
  } finally {
    clearTimeout(timer);
  }
  const timedOut = `Timeout ${timeout}ms exceeded while waiting on the predicate`;
  return reason === undefined ? timedOut : `${reason}\n\nCall Log:\n- ${timedOut}`;
}

/** As in Playwright, it has no timeout unless it is given one. */
export async function toPass(
  this: MatcherContext,
  callback: () => unknown,
  options?: Partial<RetryOptions>,
): Promise<MatcherResult> {
  const attempt: Attempt = async () => {
    try {
      if (typeof callback !== 'function') throw new TypeError('callback is not a function');
      await callback();
      return this.isNot ? {} : undefined;
    } catch (error) {
      return this.isNot ? undefined : { reason: messageOf(error) };
    }
  };
  const message = await retry(attempt, { timeout: options?.timeout ?? 0, intervals: options?.intervals });
  return { pass: (message === undefined) !== this.isNot, message };
}
