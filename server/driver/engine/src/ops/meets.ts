// Whether a call would go through now. It does nothing to the page.
import { isBlocked } from '../actionability/barrier';
import { aimAt } from '../actionability/geometry';
import { shortfallsOf, usesPointer } from '../actionability/shortfalls';
import { isStable } from '../actionability/stability';
import { hasState } from '../elements/states';
import type { Demand, Expectation } from '../generated';
import { andThen, done, Failure, type Attempt } from '../request/outcome';
import type { Target } from '../request/target';
import { withQueryCache } from '../selectors';
import { expect } from './expect';
import type { Subject } from './expect/verdict';
import { canSelect } from './select-option';

export function meets(target: Target, demand: Demand): Attempt {
  const { expectation, need } = demand;
  if (target.isHandle && target.request.root === undefined && !expectation) return done(true);
  return withQueryCache(() => {
    const matches = target.all();
    const [element] = matches;
    if (expectation) return andThen(holds(expectation, matches, demand), done);
    if (!goesThrough(matches, demand)) return done(false);
    return element && usesPointer(need) ? andThen(isStable(element), done) : done(true);
  });
}

/** For a locator with these matches. It answers at once, so it does not see motion. */
export function goesThrough(matches: Element[], demand: Demand): boolean {
  const { need, takesAll, wantsAbsence, expectation, options } = demand;
  const [element, another] = matches;
  if (expectation?.matcher === 'toBeInViewport' && element && !another) {
    return !!aimAt(element, undefined) !== expectation.not;
  }
  if (expectation) return holds(expectation, matches, demand) === true;
  if (wantsAbsence) return !matches.some(match => hasState(match, 'visible'));
  if (!element || takesAll) return !!element;
  if (another || shortfallsOf(element, need).length) return false;
  return options ? canSelect(element, options) : !usesPointer(need) || !isBlocked(element);
}

function holds(expectation: Expectation, matches: Element[], { takesAll }: Demand): boolean | Promise<boolean> {
  // The demand for a negative assertion does not say whether it takes all.
  const isOfList = takesAll || expectation.matcher === 'toHaveCount' || Array.isArray(expectation.expected);
  if (matches.length > 1 && !isOfList) return false;
  const subject: Subject = {
    all: () => matches,
    one: () => matches[0],
    isVisible: element => hasState(element, 'visible'),
  };
  try {
    return andThen(expect(subject, expectation), outcome => outcome.status === 'done');
  } catch (error) {
    // The matcher is not for this kind of element, or is one that only the runtime can judge.
    if (error instanceof Failure) return false;
    throw error;
  }
}
