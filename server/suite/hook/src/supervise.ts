// Takes one call of the test through its holds: before it, when it fails, and before the test would time out.

import { setTimeout as sleep } from 'node:timers/promises';
import { now } from './clock';
import { withLog } from './failure';
import type { Call, Decision, Failure, Hold, Origin } from './generated';
import { currentTest, hold, holds, loadBreakpoints, reasonToStopBefore } from './holds';
import type { ServerPage } from './internals';
import { notify, settings } from './link';
import { rememberMend } from './mends';
import { noteInput } from './past';
import { beforeDeadline, giveTime, playwright, timeLeft, withClockStopped } from './running-test';

/** A call on the server is stopped first, since a wait beside it is most likely waiting for its effect. */
const DEADLINE_MARGIN_MS = { server: 100, client: 50 };
/** For the action beside a wait to fail too, when both have the same timeout. */
const SIBLING_GRACE_MS = 250;
const MAX_RECENT = 20;

export interface Attempt<T> {
  value: T;
  failure?: Failure;
  hasTimedOut?: boolean;
}

export interface Operation<T> {
  call: Call;
  origins: Origin[];
  /** Those of the origins that no mend has touched. */
  asWritten: Origin[];
  page?: ServerPage;
  runsOn: 'server' | 'client';
  /** What it has waited for so far. */
  log: string[];
  /** Its failure is for something around it to judge, such as `toPass`. */
  mayFail: boolean;
  /** It does nothing to the page, so it can be made again unseen. */
  onlyWaits: boolean;
  /** The time that it has, if `attempt` can shorten that. Zero is no limit. */
  timeout?: number;
  attempt(selector: string | undefined, timeout: number | undefined): Promise<Attempt<T>>;
  /** Ends the attempt that is under way. Older versions cannot. */
  abort?(): void;
  /** Has it held while it is still waiting. */
  pause?(): void;
  /** What the test gets in its place when it is skipped, if the test can do without its result. */
  skipped?: T;
  stopped: T;
  hasFailed?: boolean;
  wasHeld?: boolean;
}

const inFlight = new Set<Operation<unknown>>();
/** Oldest first. One of them may be what a test's error came from. */
export const recentFailures: Operation<unknown>[] = [];
/** The tests that have been held at their timeouts, and let go on. */
const timedOutTests = new WeakSet<object>();

export const hasTimedOut = (): boolean => timedOutTests.has(Object(playwright.currentTest()));

/** A wait that is held before it listens must not miss the effect of the calls after it. */
let heldWait: Promise<unknown> | undefined;

function holdAt(operation: Operation<unknown>, reason: Hold['reason'], error?: Failure, isLive = false) {
  const { call, origins, page, skipped, runsOn } = operation;
  operation.wasHeld = error !== undefined;
  const facts = {
    reason,
    call,
    origins,
    stack: call.stack,
    error,
    canRetry: true,
    canSkip: skipped !== undefined && !(isLive && runsOn === 'server'),
  };

  return hold({ ...facts, isLive }, page);
}

function stillWaiting({ call, log }: Operation<unknown>, isLate: boolean): Failure {
  const sequel = isLate ? ', and the test is about to time out' : '';
  return { code: 'TIMEOUT', message: withLog(`${call.method} is still waiting${sequel}.`, log), details: {} };
}

/** Such an action must not be repeated unasked. */
const hasActed = ({ log }: Operation<unknown>) => log.some(line => /performing \w+ action/.test(line));

/** The call that the test is most likely stuck on. */
export function waitingCall(): Operation<unknown> | undefined {
  return [...inFlight].findLast(({ runsOn }) => runsOn === 'server') ?? [...inFlight].at(-1);
}

holds.onPause = () => waitingCall()?.pause?.();

/** Whether a hold, and not the page, is why it has run out of its own time. */
async function wasDelayedByHold(operation: Operation<unknown>, holdsBefore: number): Promise<boolean> {
  if (!operation.onlyWaits) return false;
  const hasSibling = [...inFlight].some(other => other.runsOn === 'server');
  if (operation.runsOn === 'client' && hasSibling && holds.open.size === 0) await sleep(SIBLING_GRACE_MS);
  return holds.open.size > 0 || holds.count !== holdsBefore;
}

/** With the test's remaining time as its limit, a call ends by itself where it would otherwise wait for ever. */
function limitFor({ timeout }: Operation<unknown>): number | undefined {
  const left = Math.ceil(timeLeft());
  return timeout !== undefined && left < (timeout || Infinity) ? Math.max(left, 1) : undefined;
}

interface Outcome<T> {
  /** Absent while the call is still under way. */
  attempt?: Attempt<T>;
  interruption?: 'timeout' | 'pause';
}

/** Waits for an attempt to end, for the test's time to run out, or for the user to pause. */
async function outcomeOf<T>(
  operation: Operation<T>,
  running: Promise<Attempt<T>>,
  isLimited: boolean,
): Promise<Outcome<T>> {
  if (hasTimedOut()) return { attempt: await running };
  const paused = new Promise<'pause'>(resolve => (operation.pause = () => resolve('pause')));
  const first = await beforeDeadline(Promise.race([running, paused]), DEADLINE_MARGIN_MS[operation.runsOn]);
  if (first === undefined) {
    const attempt = isLimited ? await withClockStopped(() => running) : undefined;
    return { attempt, interruption: !attempt || attempt.hasTimedOut ? 'timeout' : undefined };
  }
  if (first !== 'pause')
    return { attempt: first, interruption: isLimited && first.hasTimedOut ? 'timeout' : undefined };
  if (!operation.abort || hasActed(operation)) return { interruption: 'pause' };
  operation.abort();
  return { attempt: await running, interruption: 'pause' };
}

async function attemptWithHolds<T>(operation: Operation<T>, first: Decision | undefined): Promise<T> {
  let fix = first;
  let running: Promise<Attempt<T>> | undefined;
  let limit: number | undefined;
  for (;;) {
    const started = performance.now();
    const holdsBefore = holds.count - holds.open.size;
    if (!running) {
      limit = hasTimedOut() ? undefined : limitFor(operation);
      operation.call.startedAt = now();
      running = operation.attempt(fix?.selector ?? undefined, limit);
    }
    const { attempt, interruption } = await outcomeOf(operation, running, limit !== undefined);
    if (attempt) running = undefined;

    if (attempt && !attempt.failure) {
      if (fix?.mend) rememberMend(operation.origins, fix.mend);
      if (fix?.selector) operation.asWritten = [];
      return attempt.value;
    }
    if (attempt?.hasTimedOut && (await wasDelayedByHold(operation, holdsBefore))) continue;
    if (attempt && (operation.page?.isClosed() || hasTimedOut())) return attempt.value;
    // Another call has been held at this timeout meanwhile.
    if (hasTimedOut()) continue;

    const spent = performance.now() - started;
    const error = interruption ? stillWaiting(operation, interruption === 'timeout') : attempt?.failure;
    const decision = await holdAt(operation, interruption ?? 'call', error, !attempt);
    if (decision.action === 'stop') return operation.stopped;
    if (decision.action === 'retry' || decision.action === 'skip' || interruption === 'pause') {
      giveTime(spent);
      holds.tellClient?.({ isHeld: holds.open.size > 0, given: spent });
    }
    if (decision.action === 'skip' && operation.skipped !== undefined) return operation.skipped;
    if (decision.action === 'retry' || interruption === 'pause') {
      operation.wasHeld = false;
      if (decision.action === 'retry' && attempt) fix = decision;
      continue;
    }
    if (interruption) timedOutTests.add(Object(playwright.currentTest()));
    // One that is made again ends with the test, and in Playwright's own words.
    if (attempt && (!interruption || hasActed(operation))) return attempt.value;
  }
}

async function runWithHolds<T>(operation: Operation<T>): Promise<T> {
  const loading = loadBreakpoints();
  if (loading) await loading;
  while (heldWait) await heldWait;
  if (holds.isStopping) return operation.stopped;
  const reason = reasonToStopBefore(operation.call.stack);
  const held = reason && holdAt(operation, reason);
  if (held && operation.runsOn === 'client') heldWait = held;
  const decision = held && (await held);
  if (heldWait === held) heldWait = undefined;
  if (decision?.action === 'stop') return operation.stopped;
  if (decision?.action === 'skip' && operation.skipped !== undefined) return operation.skipped;
  if (operation.mayFail) return (await operation.attempt(decision?.selector ?? undefined, undefined)).value;
  return attemptWithHolds(operation, decision);
}

export function begin(operation: Operation<unknown>): void {
  holds.page = operation.page ?? holds.page;
  inFlight.add(operation);
  if (settings.holds) notify('callBegan', { call: operation.call, test: currentTest() });
}

export function end(operation: Operation<unknown>): void {
  inFlight.delete(operation);
  if (operation.hasFailed && recentFailures.push(operation) > MAX_RECENT) recentFailures.shift();
  const { call, page, hasFailed = false, asWritten } = operation;
  if (settings.holds) notify('callEnded', { call: call.id, failed: hasFailed, asWritten });
  else if (page && call.isInput && !hasFailed) noteInput(page, call);
}

/** With nothing to hold at, the attempt starts before this returns, so that calls keep their order. */
export async function supervise<T>(operation: Operation<T>): Promise<T> {
  begin(operation);
  try {
    return settings.holds ? await runWithHolds(operation) : (await operation.attempt(undefined, undefined)).value;
  } finally {
    end(operation);
  }
}
