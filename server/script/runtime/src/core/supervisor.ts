// What the API asks of a spec's test while it runs. Console entries and pasted tests have no such thing.
import type { Id } from '../contract';
import type { Site } from './host';
import type { Options } from './validate';

export interface Supervisor {
  readonly expect: { timeout: number; toPass?: { timeout?: number; intervals?: number[] } };
  /** The milliseconds until the test runs out of time, which may be Infinity. */
  timeLeft(): number;
  /** Told of each call that has a title. Gives the function to tell of its end. */
  beginCall(site: Site, params: unknown): (failed: boolean) => void;
  /** Fails the test, which goes on. */
  note(error: unknown): void;
  /** Fails the test, and stops waiting for the hook or body that is running. */
  interrupt(error: unknown): void;
  pause(page: Id): Promise<void>;
  /** The options of `use`, which a new context starts from. */
  contextOptions(): NonNullable<Options>;
}
