// The matchers that compare one string of an element with a string or a pattern.
import { accessibleDescription, accessibleErrorMessage, accessibleName, elementText, roleOf } from '../../aria';
import { innerTextOf, isField } from '../../elements/native';
import { controlOf } from '../../elements/retarget';
import type { Expectation } from '../../generated';
import { Failure } from '../../request/outcome';
import { normalizeWhiteSpace, withQueryCache } from '../../selectors';
import { attribute } from '../../selectors/dom';
import type { Pattern } from '../../selectors/text-match';
import type { Matcher, Verdict } from './verdict';

export type Expected = string | Pattern;

/** How an expected string is compared. A pattern is always tried on the text as it is. */
type Comparison = 'verbatim' | 'whole' | 'part' | 'classes';

interface TextMatcher {
  read(element: Element, expectation: Expectation): string;
  comparison: Comparison;
}

function shownText(element: Element, { useInnerText }: Expectation): string {
  return (useInnerText ? innerTextOf(element) : undefined) ?? elementText(element);
}

function fieldValue(element: Element): string {
  const control = controlOf(element);
  if (!isField(control)) throw new Failure('Not an input element');
  return control.value;
}

function cssValue(element: Element, { property = '', pseudo }: Expectation): string {
  return getComputedStyle(element, pseudo && `::${pseudo}`).getPropertyValue(property);
}

const className = (element: Element) => attribute(element, 'class') ?? '';

export const TEXT_MATCHERS: Partial<Record<string, TextMatcher>> = {
  toHaveText: { read: shownText, comparison: 'whole' },
  toContainText: { read: shownText, comparison: 'part' },
  toHaveClass: { read: className, comparison: 'verbatim' },
  toContainClass: { read: className, comparison: 'classes' },
  toHaveId: { read: element => attribute(element, 'id') ?? '', comparison: 'verbatim' },
  toHaveValue: { read: fieldValue, comparison: 'verbatim' },
  toHaveCSS: { read: cssValue, comparison: 'verbatim' },
  toHaveRole: { read: element => roleOf(element) ?? '', comparison: 'verbatim' },
  toHaveAccessibleName: { read: element => accessibleName(element), comparison: 'whole' },
  toHaveAccessibleDescription: { read: element => accessibleDescription(element), comparison: 'whole' },
  toHaveAccessibleErrorMessage: { read: element => accessibleErrorMessage(element), comparison: 'whole' },
};

export function checkText({ read, comparison }: TextMatcher): Matcher {
  return (element, expectation) => {
    const received = read(element, expectation);
    return { holds: fits(received, expectation.expected as Expected, comparison, expectation.ignoreCase), received };
  };
}

export function checkTitle({ expected, ignoreCase }: Expectation): Verdict {
  return { holds: fits(document.title, expected as Expected, 'whole', ignoreCase), received: document.title };
}

/** The expected items must be found in order. Only `toContainText` lets other elements come between them. */
export function checkTextList(
  { read, comparison }: TextMatcher,
  elements: Element[],
  expected: Expected[],
  expectation: Expectation,
): Verdict {
  const received = withQueryCache(() => elements.map(element => read(element, expectation)));
  let found = 0;
  for (const text of received) {
    const next = expected[found];
    if (next !== undefined && fits(text, next, comparison, expectation.ignoreCase)) found++;
  }
  return { holds: found === expected.length && (comparison === 'part' || found === received.length), received };
}

export function fits(text: string, expected: Expected, comparison: Comparison, ignoreCase?: boolean): boolean {
  if (typeof expected !== 'string') {
    const flags = ignoreCase === undefined ? expected.flags : expected.flags.replace('i', '') + (ignoreCase ? 'i' : '');
    return new RegExp(expected.regex, flags).test(text);
  }
  if (comparison === 'classes') {
    const classes = text.split(/\s+/);
    return expected.split(/\s+/).every(name => !name || classes.includes(name));
  }
  const prepare = (raw: string) => {
    const spaced = comparison === 'verbatim' ? raw : normalizeWhiteSpace(raw);
    return ignoreCase ? spaced.toLowerCase() : spaced;
  };
  return comparison === 'part' ? prepare(text).includes(prepare(expected)) : prepare(text) === prepare(expected);
}
