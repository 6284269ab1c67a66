// Finds the secret fields of the document, typed in or not.
import { labelsOf } from '../aria/labels';
import { isVisible } from '../aria/visibility';
import { currentDisplays, holdsPassword, isLegible, takesText, TEXT_FIELDS } from '../elements/passwords';
import { withQueryCache } from '../selectors';
import { selectDeep } from '../selectors/tree';

const secretFields = () =>
  selectDeep(document, TEXT_FIELDS)
    .filter(takesText)
    .filter(field => holdsPassword(field, labelsOf));

export const hasSecretField = (): boolean => withQueryCache(() => secretFields().some(isVisible));

/** The elements from which a secret can be read. */
export const legibleSecrets = (): Element[] =>
  withQueryCache(() => [...secretFields().filter(isLegible), ...currentDisplays()].filter(isVisible));
