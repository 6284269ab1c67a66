// The `toBe…` matchers.
import { withinFrame } from '../../actionability/clock';
import { isTextField } from '../../elements/native';
import { checkability, editability, hasState } from '../../elements/states';
import type { Expectation } from '../../generated';
import { Failure } from '../../request/outcome';
import { isConnected, textContent } from '../../selectors/dom';
import { isFocused } from '../text-input';
import type { Matcher, Subject } from './verdict';

/** Intersection ratios are single-precision. */
const RATIO_TOLERANCE = 1e-6;

/** Holds when the element is in the named state, or in any other if the option says `false`. */
function inState(wanted: string, describe: (element: Element, target: Subject) => string): Matcher {
  return (element, { state = true }, target) => {
    const received = describe(element, target);
    return { holds: (received === wanted) === state, received };
  };
}

const visibility = (element: Element, target: Subject) => (target.isVisible(element) ? 'visible' : 'hidden');
const enablement = (element: Element) => (hasState(element, 'enabled') ? 'enabled' : 'disabled');
const isEmpty = (element: Element) => !(isTextField(element) ? element.value : textContent(element)?.trim());

export const STATE_MATCHERS: Partial<Record<string, Matcher>> = {
  toBeAttached: inState('attached', element => (isConnected(element) ? 'attached' : 'detached')),
  toBeVisible: inState('visible', visibility),
  toBeHidden: inState('hidden', visibility),
  toBeEnabled: inState('enabled', enablement),
  toBeDisabled: inState('disabled', enablement),
  toBeEditable: inState('editable', editability),
  toBeEmpty: inState('empty', element => (isEmpty(element) ? 'empty' : 'notEmpty')),
  toBeFocused: inState('focused', element => (isFocused(element) ? 'focused' : 'inactive')),

  toBeChecked(element, { state, indeterminate }) {
    if (indeterminate && state !== undefined)
      throw new Failure("Can't assert indeterminate and checked at the same time");
    const { checked, mixed } = checkability(element);
    const received = checked ? 'checked' : 'unchecked';
    if (indeterminate) return { holds: mixed, received: mixed ? 'indeterminate' : received };
    return { holds: checked === (state ?? true), received };
  },

  async toBeInViewport(element, { ratio = 0 }) {
    const shown = await viewportRatio(element);
    return { holds: shown > 0 && shown > ratio - RATIO_TOLERANCE, received: `viewport ratio ${shown}` };
  },
};

/** Most matchers need an element, with `not` or without. For the others, whether they hold when there is none. */
export function verdictWithoutElement({ matcher, state = true }: Expectation): boolean | undefined {
  if (matcher === 'toBeAttached' || matcher === 'toBeVisible') return !state;
  if (matcher === 'toBeHidden') return true;
  return matcher === 'toBeInViewport' ? false : undefined;
}

/** An observer knows of every clip on the way up, those in other frames included. */
function viewportRatio(element: Element): Promise<number> {
  return withinFrame(resolve => {
    const observer = new IntersectionObserver(entries => resolve(entries.at(-1)?.intersectionRatio ?? 0));
    observer.observe(element);
    return () => observer.disconnect();
  }, 0);
}
