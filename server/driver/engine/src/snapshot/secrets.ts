// Says which values a snapshot must not have.
import { labelsOf } from '../aria/labels';
import { holdsPassword, takesText, watched, type TextField } from '../elements/passwords';
import { perQuery } from '../selectors/cache';
import { attribute, rootOf, select } from '../selectors/dom';

export const MASK = '••••••';
const TOKEN_NAME = /token|[cx]srf|secret|passw|pwd|nonce|session|signature|jwt|saml|auth(?!or\b)|(api|access)[-_]?key/i;

const passwordsIn = perQuery(
  (root: Node) => new Set(select(root, 'input[type=password]').map(field => (field as TextField).value)),
);

/** For a hidden input or a `<meta>`. */
export const isNamedLikeToken = (element: Element): boolean =>
  TOKEN_NAME.test(`${attribute(element, 'name')} ${attribute(element, 'id')}`);

export function isSecretField(field: TextField): boolean {
  const isHidden = field.type === 'hidden';
  if (!isHidden && !takesText(field)) return false;
  if (isHidden ? isNamedLikeToken(field) : holdsPassword(field, labelsOf)) return true;
  // A Show button may have a copy waiting. One in view may be the same by chance, and a mask would give that away.
  const isCopy = watched.reported.has(field.value) || passwordsIn(rootOf(field)).has(field.value);
  return isCopy && !field.checkVisibility();
}
