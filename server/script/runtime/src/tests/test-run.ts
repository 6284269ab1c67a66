// One attempt at one test: its status and its errors. Pasted tests use it as it is, and specs add time limits.
import { printToConsole } from '../core/callbacks';
import { entry, takeSoftFailures, type EntryState } from '../core/entry-state';
import { originOf } from '../core/errors';
import { explain } from '../core/explain';
import type { Fixtures } from './fixtures';
import type { HookKind, Test } from './suite';
import { Skip, toInfoError, type TestInfo } from './test-info';

/** `test` runs from the first fixture to the end of the body, and `cleanUp` from there to the last tear-down. */
export type Phase = 'beforeAll' | 'test' | 'cleanUp' | 'afterAll';

/** A piece of the user's code. With neither field, it is the test's body. */
export interface Piece {
  hook?: { kind: HookKind; title: string };
  fixture?: { name: string; part: 'setup' | 'teardown'; isForWorker: boolean; timeout: number | undefined };
}

const runs = new WeakMap<EntryState, TestRun>();

export function runningTest(): TestRun | undefined {
  return entry.isOver && !entry.isJob ? undefined : runs.get(entry);
}

export class TestRun {
  /** As they were thrown. */
  readonly errors: unknown[] = [];
  /** Those of the hook or the test that is running. */
  fixtures: Fixtures | undefined;
  /** Those of the `test.step` calls that are under way, outermost first. */
  stepTitles: string[] = [];

  constructor(
    readonly test: Test,
    readonly info: TestInfo,
  ) {}

  /** Makes it the running test of the current entry. */
  attach(): void {
    runs.set(entry, this);
  }

  detach(): void {
    runs.delete(entry);
  }

  /** What a worker's fixture gets in place of the test's info. */
  get workerInfo(): object {
    return this.info;
  }

  get isFailure(): boolean {
    return this.info.status !== 'skipped' && this.info.status !== this.info.expectedStatus;
  }

  note(error: unknown): void {
    const { info } = this;
    if (error instanceof Skip) {
      if (this.errors.length === 0) info.status = info.expectedStatus = 'skipped';
      return;
    }
    // Worded now, while what it stumbled on is still known.
    explain(error);
    this.errors.push(error);
    info.errors.push(toInfoError(error, info.status === 'timedOut' && originOf(error).code === 'TIMEOUT'));
    if (info.status !== 'timedOut') info.status = 'failed';
  }

  /** Notes what `work` throws. Gives whether it came to its end. */
  async attempt(work: () => unknown): Promise<boolean> {
    try {
      await work();
      return true;
    } catch (error) {
      this.note(error);
      return false;
    } finally {
      for (const error of takeSoftFailures()) this.note(error);
    }
  }

  /** Called as each phase begins. */
  enter?(phase: Phase): void;

  /** Called after the `afterEach` hooks, while the fixtures are still there. */
  beforeTearDown?(): Promise<void>;

  async perform<T>(_piece: Piece, work: () => T | Promise<T>): Promise<T> {
    return work();
  }

  /** Runs the body of a `test.step`. */
  step<T>(title: string, work: () => Promise<T>): Promise<T> {
    printToConsole('info', `Step: ${title}`);
    return work();
  }
}
