// Finds elements by the words of their classes, which is how a page says what it has no ARIA for.
import { perQuery } from '../../selectors/cache';
import { attribute } from '../../selectors/dom';
import { selectDeep } from '../../selectors/tree';
import { wordsOf } from '../diagnosis/similarity';

/** A long list has few different class attributes, so each is read once. */
const groupsIn = perQuery((root: Document) =>
  [...Map.groupBy(selectDeep(root, '[class]'), element => attribute(element, 'class') ?? '')].map(
    ([list, elements]) => ({ words: wordsOf(list).join(' '), elements }),
  ),
);

/** `pattern` is tried on the words in lower case, with a space between each two. */
export function withClassWord(pattern: RegExp): Element[] {
  return groupsIn(document).flatMap(({ words, elements }) => (pattern.test(words) ? elements : []));
}
