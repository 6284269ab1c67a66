// What a matcher finds, before `not` is applied.
import type { Expectation, JsonValue } from '../../generated';
import type { Target } from '../../request/target';

export interface Verdict {
  holds: boolean;
  /** Shown after `Received:` if the assertion fails. */
  received: JsonValue;
}

/** What an assertion is about. */
export type Subject = Pick<Target, 'all' | 'one' | 'isVisible'>;

export type Matcher = (element: Element, expectation: Expectation, target: Subject) => Verdict | Promise<Verdict>;
