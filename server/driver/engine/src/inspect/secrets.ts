// Keeps passwords out of what the inspector says. A row or a label takes the value of a field in it into its name.
import { labelsOf } from '../aria/labels';
import { nameOf, traceName } from '../aria/name';
import { holdsPassword, showsSecret, takesText, TEXT_FIELDS, watched } from '../elements/passwords';
import { perQuery } from '../selectors/cache';
import { contains, isConnected } from '../selectors/dom';
import { normalizeWhiteSpace } from '../selectors/text-match';
import { selectDeep } from '../selectors/tree';

export const MASK = '••••••';
const MIN_SEARCHED_LENGTH = 4;

export function isPasswordField(element: Element): boolean {
  return takesText(element) && holdsPassword(element, labelsOf);
}

/** Masks what a Show button has put on the page as text: anywhere, or only in `scope`. */
export function maskDisplayed(text: string, scope?: Element): string {
  for (const [display, secret] of watched.displays) {
    const hasIt = scope ? contains(scope, display) : isConnected(display) && showsSecret(text, secret);
    if (hasIt) text = text.replaceAll(normalizeWhiteSpace(secret), MASK);
  }
  return text;
}

/** The server names a secret that was typed, if it is long enough to be searched for. It knows of no other. */
export function maskUnreported(text: string): string {
  const isNamed = (secret: string) => secret.length >= MIN_SEARCHED_LENGTH && watched.reported.has(secret);
  return [...watched.displays.values()].every(isNamed) ? text : maskDisplayed(text);
}

export const filledPasswords = perQuery((root: Document) =>
  selectDeep(root, TEXT_FIELDS)
    .filter(takesText)
    .filter(field => field.value && isPasswordField(field))
    .map(field => ({ field, value: normalizeWhiteSpace(field.value) }))
    .filter(({ value }) => value),
);

export function maskedName(element: Element, includeHidden = false): string {
  const name = maskDisplayed(nameOf(element, includeHidden), element);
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
