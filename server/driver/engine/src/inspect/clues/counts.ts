// Finds the header, footer, placeholder or hidden matches by which a count is too high.
import { isVisible } from '../../aria/visibility';
import { closest, matches } from '../../selectors/dom';
import { meaningfulRole } from '../candidates';
import { listOf } from '../diagnosis/wording';
import { isHeaderRow, ROW } from './rows';
import type { Lead, Sought } from './sought';

/** Each says what one such match is, and what several are. */
const EXTRAS: [test: (element: Element) => boolean, one: string, several: string][] = [
  [isInHeader, 'is the header', 'are in the header'],
  [element => !!closest(element, 'tfoot'), 'is the footer', 'are in the footer'],
  [element => matches(element, 'option[value=""]'), 'is the placeholder', 'are placeholders'],
  [element => matches(element, 'tr:has(> td[colspan]:only-child)'), 'is a note across the table', 'are notes'],
  [element => !matches(element, 'option') && !isVisible(element), 'is hidden', 'are hidden'],
];

function isInHeader(element: Element): boolean {
  const row = closest(element, ROW);
  return !!row && isHeaderRow(row);
}

export function surplusInCount({ matches: found, count }: Sought): Lead | undefined {
  if (count === undefined || found.length <= count) return undefined;
  // Each kind is tried on what the kinds before it have left.
  const clauses: string[] = [];
  let rest = found;
  let element: Element | undefined;
  for (const [test, one, several] of EXTRAS) {
    const extras = new Set(rest.filter(test));
    if (extras.size) clauses.push(`${extras.size} ${extras.size === 1 ? one : several}`);
    element ??= [...extras][0];
    rest = rest.filter(match => !extras.has(match));
    if (rest.length > count) continue;
    if (rest.length < count) return undefined;
    const noun = meaningfulRole(found[0] as Element) === 'row' ? 'row' : 'element';
    const subject = found.length === 1 ? `1 ${noun} matches` : `${found.length} ${noun}s match`;
    return { kind: 'headerInCount', text: `${subject}, because ${listOf(clauses)}.`, element };
  }
  return undefined;
}
