// What assistive technology would make of an element: its role, name and states, and snapshots of them.
import { withQueryCache } from '../selectors/cache';
import { fullText } from '../selectors/element-text';
import { matchTemplate } from './match';
import { descriptionOf, errorMessageOf, nameOf } from './name';
import * as role from './role';
import { takeSnapshot } from './snapshot';
import * as states from './states';
import * as visibility from './visibility';

export { TemplateError } from './template';

function asQuery<A extends unknown[], R>(read: (...args: A) => R): (...args: A) => R {
  return (...args) => withQueryCache(() => read(...args));
}

export const roleOf = asQuery(role.roleOf);
export const accessibleName = asQuery((element: Element) => nameOf(element));
export const accessibleDescription = asQuery((element: Element) => descriptionOf(element));
export const accessibleErrorMessage = asQuery(errorMessageOf);
/** `undefined` for an element that cannot be checked. */
export const checkedState = asQuery(states.checkedState);
export const isDisabled = asQuery(states.isAriaDisabled);
/** `undefined` for an element that could never be edited. */
export const readonlyState = asQuery(states.readonlyState);
export const isVisible = asQuery(visibility.isVisible);
/** The text that `toHaveText` compares, with its white space as it is. */
export const elementText = asQuery(fullText);
export const ariaSnapshot = asQuery(takeSnapshot);
/** Takes the YAML parsed with the failsafe schema. Throws `TemplateError` if it is malformed. */
export const matchAriaSnapshot = asQuery(matchTemplate);
