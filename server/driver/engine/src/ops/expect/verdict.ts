// What a matcher finds, before `not` is applied.
import type { Expectation } from '../../contract';

export interface Verdict {
  holds: boolean;
  /** Shown after `Received:` if the assertion fails. */
  received: unknown;
}

export type Matcher = (element: Element, expectation: Expectation) => Verdict | Promise<Verdict>;
