// Runs a case's snippet, makes sure that it fails where it should, and takes Footlight's explanation.
import { ReplyError } from '../support/engine';
import { TIMEOUT_MS, type Case } from './case';
import type { Run, Stage } from './stage';

/** Notes that the steps have passed, and when, without a call that could show in an explanation. */
const MARK = 'globalThis.calledAt = Date.now();';
const EXPECTED_CODES = ['TIMEOUT', 'ASSERTION_FAILED', 'STRICT_MODE_VIOLATION', 'NAVIGATION_FAILED'];
/** On a busy machine, the steps can outlast the delay of a `late` case. */
const LATE_ATTEMPTS = 3;

export interface Suggestion {
  code: string;
  entry: string;
  opens?: boolean;
}

interface Explanation {
  reasons: string[];
  suggestions: Suggestion[];
}

export interface Failure extends Explanation {
  message: string;
  /** From the timeout to the answer. Absent if the call failed without waiting. */
  lagMs?: number;
}

/** The error that `code` fails with, if any. */
export async function errorOf(run: Run, code: string, timeoutMs?: number): Promise<ReplyError | undefined> {
  try {
    await run(code, timeoutMs);
    return undefined;
  } catch (error) {
    if (error instanceof ReplyError) return error;
    throw error;
  }
}

async function attempt({ steps, call }: Case, run: Run): Promise<Failure | undefined> {
  const error = await errorOf(run, [...steps, MARK, call].join('\n'));
  const answeredAt = Date.now();
  if (!error) return undefined;
  const { value: calledAt } = await run('globalThis.calledAt');
  if (typeof calledAt !== 'number') throw new Error(`It failed before its last call: ${error.message}`);
  if (!EXPECTED_CODES.includes(error.code)) throw new Error(`It failed with ${error.code}: ${error.message}`);
  const { reasons = [], suggestions = [] } = (error.details?.explanation ?? {}) as Partial<Explanation>;
  const lagMs = answeredAt - calledAt - TIMEOUT_MS;
  const hasWaited = lagMs >= 0 && error.code !== 'STRICT_MODE_VIOLATION';
  return { message: error.message, reasons, suggestions, lagMs: hasWaited ? lagMs : undefined };
}

export async function failureOf(stage: Stage, scenario: Case): Promise<Failure> {
  for (let left = scenario.kind === 'late' ? LATE_ATTEMPTS : 1; left > 0; left--) {
    const failure = await stage.fresh(scenario, run => attempt(scenario, run));
    if (failure) return failure;
  }
  throw new Error('It did not fail.');
}
