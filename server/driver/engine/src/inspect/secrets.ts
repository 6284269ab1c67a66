// Keeps passwords out of what the inspector says. A row or a label takes the value of a field in it into its name.
import { nameOf, traceName } from '../aria/name';
import { holdsPassword } from '../recorder/passwords';
import { perQuery } from '../selectors/cache';
import { isTag } from '../selectors/dom';
import { normalizeWhiteSpace } from '../selectors/text-match';
import { selectDeep } from '../selectors/tree';

export const MASK = '••••••';

export function isPasswordField(element: Element): element is HTMLInputElement {
  return isTag(element, 'input') && holdsPassword(element);
}

const filledPasswords = perQuery((root: Document) =>
  selectDeep(root, 'input')
    .filter(isPasswordField)
    .map(field => ({ field, value: normalizeWhiteSpace(field.value) }))
    .filter(({ value }) => value),
);

export function maskedName(element: Element, includeHidden = false): string {
  const name = nameOf(element, includeHidden);
  const suspects = filledPasswords(document).filter(({ field, value }) => field !== element && name.includes(value));
  if (!suspects.length) return name;
  // To mask a word that only happens to be the password would give it away.
  const sources = new Set<Element>();
  traceName(element, includeHidden, sources);
  return suspects
    .filter(({ field }) => sources.has(field))
    .sort((a, b) => b.value.length - a.value.length)
    .reduce((text, { value }) => text.replaceAll(value, MASK), name);
}
