// One run of one pasted test: its status and its errors.
import { entry, takeSoftFailures, type EntryState } from '../core/entry-state';
import { explain } from '../core/explain';
import type { Test } from './suite';
import { Skip, toInfoError, TestInfo } from './test-info';

const runs = new WeakMap<EntryState, TestRun>();

export function runningTest(): TestRun | undefined {
  return entry.isOver ? undefined : runs.get(entry);
}

export class TestRun {
  readonly info: TestInfo;
  /** As they were thrown. */
  readonly errors: unknown[] = [];
  /** Those of the `test.step` calls that are under way, outermost first. */
  stepTitles: string[] = [];

  constructor(readonly test: Test) {
    this.info = new TestInfo(test);
  }

  /** Makes it the running test of the current entry. */
  attach(): void {
    runs.set(entry, this);
  }

  detach(): void {
    runs.delete(entry);
  }

  get isFailure(): boolean {
    return this.info.status !== 'skipped' && this.info.status !== this.info.expectedStatus;
  }

  #note(error: unknown): void {
    const { info } = this;
    if (error instanceof Skip) {
      if (this.errors.length === 0) info.status = info.expectedStatus = 'skipped';
      return;
    }
    // Worded now, while what it stumbled on is still known.
    explain(error);
    this.errors.push(error);
    info.errors.push(toInfoError(error));
    info.status = 'failed';
  }

  /** Notes what `work` throws. Gives whether it came to its end. */
  async attempt(work: () => unknown): Promise<boolean> {
    try {
      await work();
      return true;
    } catch (error) {
      this.#note(error);
      return false;
    } finally {
      for (const error of takeSoftFailures()) this.#note(error);
    }
  }
}
