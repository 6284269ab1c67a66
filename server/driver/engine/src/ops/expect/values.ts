// The matchers whose subject is not a plain string: an attribute that may be absent, a selection, a snapshot.
import { matchAriaSnapshot } from '../../aria';
import { controlOf } from '../../elements/retarget';
import { Failure } from '../../request/outcome';
import { attribute, isTag } from '../../selectors/dom';
import { fits, type Expected } from './texts';
import type { Matcher } from './verdict';

export const VALUE_MATCHERS: Partial<Record<string, Matcher>> = {
  toHaveAttribute(element, { property = '', expected, ignoreCase }) {
    const value = attribute(element, property);
    if (expected === undefined) {
      return { holds: value !== null, received: value === null ? 'attribute not present' : 'attribute present' };
    }
    return { holds: value !== null && fits(value, expected as Expected, 'verbatim', ignoreCase), received: value };
  },

  toHaveValues(element, { expected }) {
    const select = controlOf(element);
    if (!isTag(select, 'select') || !select.multiple)
      throw new Failure('Not a select element with a multiple attribute');
    const received = Array.from(select.selectedOptions, option => option.value);
    const wanted = expected as Expected[];
    const holds =
      wanted.length === received.length &&
      wanted.every((value, index) => fits(received[index] ?? '', value, 'verbatim'));
    return { holds, received };
  },

  toMatchAriaSnapshot(element, { expected, not }) {
    const { matches, received } = matchAriaSnapshot(element, expected, !not);
    return { holds: matches, received };
  },
};
