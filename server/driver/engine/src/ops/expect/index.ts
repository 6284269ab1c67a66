// Attempts an assertion: finds its subject, checks it, and applies `not`.
import type { Expectation } from '../../generated';
import { andThen, done, Failure, waiting, type Attempt, type Outcome } from '../../request/outcome';
import { STATE_MATCHERS, verdictWithoutElement } from './states';
import { checkTextList, checkTitle, TEXT_MATCHERS, checkText, type Expected } from './texts';
import { VALUE_MATCHERS } from './values';
import type { Subject, Verdict } from './verdict';

/** What the call log says of an attempt. */
interface Logged {
  element?: Element;
  found?: string;
  reason?: undefined;
}

export function expect(target: Subject, expectation: Expectation): Attempt {
  const { matcher, expected, not } = expectation;
  const conclude = ({ holds, received }: Verdict, logged: Logged): Outcome =>
    holds === not ? { status: 'waiting', reason: unexpected(received), received, ...logged } : done();

  if (matcher === 'toHaveTitle') return conclude(checkTitle(expectation), { element: document.documentElement });

  const textMatcher = TEXT_MATCHERS[matcher];
  if (matcher === 'toHaveCount' || (textMatcher && Array.isArray(expected))) {
    const elements = target.all();
    const count = elements.length;
    const verdict = textMatcher
      ? checkTextList(textMatcher, elements, expected as Expected[], expectation)
      : { holds: count === expected, received: count };
    const found = `${count} element${count === 1 ? '' : 's'}`;
    return conclude(verdict, textMatcher ? { found, reason: undefined } : { found });
  }

  const check = textMatcher ? checkText(textMatcher) : (STATE_MATCHERS[matcher] ?? VALUE_MATCHERS[matcher]);
  if (!check) throw new Failure(`Unknown matcher ${matcher}`);
  const element = target.one();
  if (!element) return verdictWithoutElement(expectation) === !not ? done() : waiting();
  return andThen(check(element, expectation, target), verdict => ({ ...conclude(verdict, {}), element }));
}

function unexpected(received: unknown): string {
  return `unexpected value "${String(received)}"`;
}
