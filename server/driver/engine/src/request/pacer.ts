// Decides when a waiting request tries again: soon after any change, yet never so often that it slows the page.
import { afterDelay, onFrame, type Cancel } from '../actionability/clock';
import { ANY_MUTATION } from '../actionability/rest';
import { shadowRootsIn } from '../selectors/tree';

/** The pause after an attempt, as a multiple of its cost. A mutation earns the shorter one. */
const PAUSE_AFTER_MUTATION = 2;
const PAUSE_WITHOUT_MUTATION = 10;
/** A cap on the longer pause, since a field's value or a style sheet changes with no mutation. */
const LONGEST_BLIND_PAUSE_MS = 500;
/** Stands in for the frames that a hidden document does not get. */
const FRAMELESS_POLL_MS = 50;

export class Pacer {
  private observer: MutationObserver | undefined;
  private observing = false;
  private stopped = false;
  private alarms: Cancel[] = [];
  private onMutation: (() => void) | undefined;
  private resume: ((again: boolean) => void) | undefined;

  constructor(private readonly deadline: number) {}

  /** Resolves when it is time for another attempt, or with `false` when the wait is over. */
  nextTurn(attemptCost: number): Promise<boolean> {
    const start = performance.now();
    if (this.stopped || start >= this.deadline) return Promise.resolve(false);
    this.observe();
    const now = performance.now();
    const cost = attemptCost + now - start;
    const shortPause = cost * PAUSE_AFTER_MUTATION;
    const longPause = Math.max(shortPause, Math.min(cost * PAUSE_WITHOUT_MUTATION, LONGEST_BLIND_PAUSE_MS));

    return new Promise(resolve => {
      this.resume = resolve;
      // Always in a task of its own: a state that the page passes through within one task is not one to report.
      const wakeAt = (time: number) => {
        const again = time < this.deadline;
        this.alarms.push(afterDelay(Math.min(time, this.deadline) - performance.now(), () => this.wake(again)));
      };
      this.onMutation = () => wakeAt(now + shortPause);
      this.alarms.push(onFrame(() => wakeAt(now + longPause)));
      wakeAt(now + Math.max(longPause, FRAMELESS_POLL_MS));
    });
  }

  stop(): void {
    this.stopped = true;
    this.observer?.disconnect();
    this.wake(false);
  }

  private observe(): void {
    if (this.observing) return;
    this.observing = true;
    this.observer ??= new MutationObserver(() => {
      // One mutation is enough until the next attempt, so a busy page does not pay for recording the rest.
      this.observer?.disconnect();
      this.observing = false;
      this.onMutation?.();
    });
    for (const root of [document, ...shadowRootsIn(document)]) this.observer.observe(root, ANY_MUTATION);
  }

  private wake(again: boolean): void {
    for (const cancel of this.alarms.splice(0)) cancel();
    this.resume?.(again);
    this.resume = this.onMutation = undefined;
  }
}
