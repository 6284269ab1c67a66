// Holds, or only has explained, each error of a test that was not held at its call. The page is still open then.

import { toFailure } from './failure';
import type { StackFrame } from './generated';
import { hold } from './holds';
import type { RunningTest, TimeoutManager } from './internals';
import { playwright } from './running-test';
import { parseStack, placeOf } from './stack';
import { hasTimedOut, recentFailures, waitingCall, type Operation } from './supervise';

const errorsSeen = new WeakMap<RunningTest, number>();
const timeoutsSeen = new WeakSet<RunningTest>();
let isWatching = false;

/** An assertion that was retried by `toPass` is not on the error's stack, but its log is in the message. */
function causeOf(message: string, stack: StackFrame[]): Operation<unknown> | undefined {
  const places = stack.slice(0, 1).map(placeOf);
  const index = recentFailures.findLastIndex(({ call, log }) => {
    const waited = log.find(line => line.startsWith('waiting for '));
    return call.stack.some(frame => places.includes(placeOf(frame))) || (waited && message.includes(waited));
  });
  return index === -1 ? undefined : recentFailures.splice(index, 1)[0];
}

async function holdAtError(message: string, stack: StackFrame[], cause: Operation<unknown> | undefined): Promise<void> {
  if (cause?.wasHeld) return;
  const { call, origins = [], page } = cause ?? {};
  await hold({ reason: 'test', error: toFailure(message), stack: call?.stack ?? stack, call, origins }, page);
}

export function reportError(message: string, stack: StackFrame[]): Promise<void> {
  return holdAtError(message, stack, causeOf(toFailure(message).message, stack));
}

/** Undefined if there are none, so that a call need not give up its place in line. */
export function reportNewErrors(): Promise<void> | undefined {
  const test = playwright.currentTest();
  if (!test) return undefined;
  const errors = test.errors.slice(errorsSeen.get(test) ?? 0);
  errorsSeen.set(test, test.errors.length);
  if (errors.length === 0 || test.expectedStatus === 'failed' || timeoutsSeen.has(test)) return undefined;
  const report = async () => {
    for (const { message, value, stack } of errors) await reportError(message ?? value ?? '', parseStack(stack));
  };
  return report();
}

async function reportTimeout(test: RunningTest, error: Error): Promise<void> {
  timeoutsSeen.add(test);
  if (hasTimedOut() || test.status === 'interrupted') return;
  await holdAtError(error.message, [{ file: test.file, line: test.line }], waitingCall());
}

/** Each hook, fixture and test body is a runnable, and no clock runs between two of them. */
export function watchRunnables(): void {
  const manager = playwright.currentTest()?._timeoutManager;
  if (!manager || isWatching) return;
  isWatching = true;
  const prototype = Object.getPrototypeOf(manager) as TimeoutManager;
  const { withRunnable } = prototype;
  prototype.withRunnable = async function (runnable, work) {
    // Older versions also take their stages through it, which have no runnable.
    if (!runnable) return withRunnable.call(this, runnable, work);
    try {
      return await withRunnable.call(this, runnable, work);
    } catch (error) {
      const test = playwright.currentTest();
      if (test && error instanceof Error && error.constructor.name === 'TimeoutManagerError') {
        await reportNewErrors();
        await reportTimeout(test, error);
      }
      throw error;
    } finally {
      await reportNewErrors();
    }
  };
}
