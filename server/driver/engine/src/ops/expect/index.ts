// Attempts an assertion: finds its subject, checks it, and applies `not`.
import type { Expectation } from '../../generated';
import { andThen, done, Failure, waiting, type Attempt, type Outcome } from '../../request/outcome';
import { STATE_MATCHERS, verdictWithoutElement } from './states';
import { checkTextList, checkTitle, TEXT_MATCHERS, checkText, type Expected } from './texts';
import { VALUE_MATCHERS } from './values';
import type { Subject, Verdict } from './verdict';

export function expect(target: Subject, expectation: Expectation): Attempt {
  const { matcher, expected, not } = expectation;
  const conclude = ({ holds, received }: Verdict, reason: string): Outcome =>
    holds === not ? { status: 'waiting', reason, received } : done();

  if (matcher === 'toHaveTitle') {
    const verdict = checkTitle(expectation);
    return conclude(verdict, unexpected(verdict));
  }

  const textMatcher = TEXT_MATCHERS[matcher];
  if (matcher === 'toHaveCount' || (textMatcher && Array.isArray(expected))) {
    const elements = target.all();
    const count = elements.length;
    const verdict = textMatcher
      ? checkTextList(textMatcher, elements, expected as Expected[], expectation)
      : { holds: count === expected, received: count };
    return conclude(verdict, `locator resolved to ${count} element${count === 1 ? '' : 's'}`);
  }

  const check = textMatcher ? checkText(textMatcher) : (STATE_MATCHERS[matcher] ?? VALUE_MATCHERS[matcher]);
  if (!check) throw new Failure(`Unknown matcher ${matcher}`);
  const element = target.one();
  if (!element) return verdictWithoutElement(expectation) === !not ? done() : waiting();
  return andThen(check(element, expectation, target), verdict => ({
    ...conclude(verdict, unexpected(verdict)),
    element,
  }));
}

function unexpected({ received }: Verdict): string {
  return `unexpected value "${String(received)}"`;
}
