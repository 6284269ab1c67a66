// What a matcher finds, before `not` is applied.
import type { Expectation } from '../../contract';
import type { Target } from '../../request/target';

export interface Verdict {
  holds: boolean;
  /** Shown after `Received:` if the assertion fails. */
  received: unknown;
}

export type Matcher = (element: Element, expectation: Expectation, target: Target) => Verdict | Promise<Verdict>;
