// Finds the live count in a name, as in "Cart 3", which the next run may not share.
import { roleOf } from '../aria/role';
import { childElements, textContent, wordSet } from '../selectors/dom';

const COUNT = /^\d{1,3}\+?$/;
/** A holder or a plural is followed by how many there are, and a singular, as in "Page 3", by which one it is. */
const COUNTED = /^(.*\b(?:cart|basket|bag|inbox|unread|wishlist|[a-z]{2,}[^\Wsu\d]s)):? \d{1,3}\+?$/i;
const IN_BRACKETS = /^(.*\S) ?\(\d+\+?\)$/;
const COUNTERS = wordSet('button link menuitem tab treeitem');
/** The numbers in these are their data. */
const RECORDS = wordSet('cell gridcell option row');
const MAX_LENGTH = 80;
const MAX_ELEMENTS = 12;

/** The numbers that have an element to themselves. */
function badgesIn(element: Element): string[] {
  const inner = childElements(element);
  for (const each of inner) if (inner.length < MAX_ELEMENTS) inner.push(...childElements(each));
  if (inner.length > 2 * MAX_ELEMENTS) return [];
  return inner.map(each => textContent(each)?.trim() ?? '').filter(text => COUNT.test(text));
}

/** The element's name or text less the count at either end of it, if it has one. */
export function withoutCount(text: string, element: Element): string | undefined {
  const role = roleOf(element) ?? '';
  if (text.length > MAX_LENGTH || !/\d/.test(text) || RECORDS.has(role)) return undefined;
  const [, before = '', words = '', after = ''] = /^(\d+\+?)?\s*(.*?)[\s:]*(\d+\+?)?$/.exec(text) ?? [];
  const badges = badgesIn(element);
  const rest =
    badges.includes(after) || badges.includes(before)
      ? words
      : (IN_BRACKETS.exec(text) ?? (COUNTERS.has(role) ? COUNTED.exec(text) : null))?.[1];
  return rest && /\p{L}{2}/u.test(rest) && !/[\d$€£¥#]$/.test(rest) ? rest : undefined;
}
