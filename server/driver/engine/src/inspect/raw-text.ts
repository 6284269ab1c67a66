// All the words in an element, read with no role, name or style. It screens the rows of a long list.
import { native } from '../elements/native';
import { takesText, TEXT_FIELDS } from '../elements/passwords';
import { perQuery } from '../selectors/cache';
import { audibleText } from '../selectors/element-text';
import { selectDeep, shadowRootsIn, withAncestors } from '../selectors/tree';

const aroundFields = perQuery((root: Document) => withAncestors(selectDeep(root, TEXT_FIELDS).filter(takesText)));
const aroundHosts = perQuery((root: Document) => withAncestors(shadowRootsIn(root).map(shadow => shadow.host)));

/** In lower case. The markup has the attributes, and the text has the words that tags or escapes break up. */
export const rawTextOf = perQuery((element: Element): string => {
  const pieces = [audibleText(element), native(element, 'outerHTML')];
  if (aroundHosts(document).has(element)) pieces.push(...shadowRootsIn(element).map(root => root.innerHTML));
  if (aroundFields(document).has(element)) {
    const fields = [element, ...selectDeep(element, TEXT_FIELDS)].filter(takesText);
    pieces.push(...fields.map(field => field.value));
  }
  return pieces.join(' ').toLowerCase();
});
