// The steps of one test, for its report, and the page that it last used.
import { frames, pages } from '../../api/registry';
import type { Id, Target } from '../../contract';
import { native } from '../../core/native';
import type { TestStep } from '../contract';
import { Skip } from '../test-info';

const MAX_STEPS = 5000;

/** As much of a call's params as says where it acts. */
interface Whereabouts {
  page?: Id;
  frame?: Id;
  target?: Target;
  on?: { frame?: Id; element?: Target; elements?: Target };
}

export class StepLog {
  readonly steps: TestStep[] = [];
  #depth = 0;
  #lastPage: Id | undefined;

  /** Until it is ended, a step counts as failed. */
  begin(title: string): (failed: boolean) => void {
    const step = { title, depth: this.#depth, durationMs: 0, failed: true };
    if (this.steps.length < MAX_STEPS) this.steps.push(step);
    const start = native.now();
    return failed => Object.assign(step, { failed, durationMs: Math.round(native.now() - start) });
  }

  /** The steps that begin meanwhile go inside it. */
  async nest<T>(title: string, work: () => Promise<T>): Promise<T> {
    const end = this.begin(title);
    this.#depth++;
    try {
      const result = await work();
      end(false);
      return result;
    } catch (error) {
      end(!(error instanceof Skip));
      throw error;
    } finally {
      this.#depth = Math.max(this.#depth - 1, 0);
    }
  }

  /** Leaves the steps that a timeout has cut off. */
  unwind(): void {
    this.#depth = 0;
  }

  noteCall(params: unknown): void {
    const { page, frame, target, on } = params as Whereabouts;
    const frameId = frame ?? on?.frame ?? (target ?? on?.element ?? on?.elements)?.frame;
    this.#lastPage = page ?? frames.get(frameId ?? -1)?.page()._id ?? this.#lastPage;
  }

  /** If that one has closed, the newest that is open. */
  get lastPage(): Id | null {
    return pages.get(this.#lastPage ?? -1)?._id ?? [...pages.keys()].at(-1) ?? null;
  }
}
