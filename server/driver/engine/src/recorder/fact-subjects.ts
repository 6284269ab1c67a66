// Which parts of a page facts are about, and what to call them.
import { renderedAncestry } from '../elements/native';
import { excerpt } from '../inspect/candidates';
import { maskedName } from '../inspect/secrets';
import { normalizeWhiteSpace } from '../selectors';
import { perQuery } from '../selectors/cache';
import { checkVisibility, closest, matches, parentElement } from '../selectors/dom';

export interface FactScope {
  revealed: Set<Element>;
  /** To be asked before a text is cut or joined to another, after which a secret in it could not be told. */
  isSecret(text: string): boolean;
}

export const ROWS = 'tr, li, [role=row], [role=listitem], [role=treeitem], [draggable=true]';
export const EDITORS = '[contenteditable]:not([contenteditable=false])';
/** What comes and goes with the pointer or the clock. */
const PASSING =
  '[role=tooltip], [popover=hint], [role=progressbar], [role=timer], [role=marquee], ' +
  '[class*=tooltip i]:not(html, body, a, button, input, [class*=trigger i], [class*=open i], [class*=has- i])';
const MAX_NODES_READ = 30;

export const isRendered = (element: Element) => checkVisibility(element, { visibilityProperty: true });

export const isPassing = (element: Element, scope: FactScope) =>
  scope.revealed.has(element) || matches(element, PASSING);

export const isInPassing = (element: Element, scope: FactScope) =>
  renderedAncestry(element).some(outer => isPassing(outer, scope));

/** The first words in a row or the like, or else its first number. Buttons may be there only under the pointer. */
export const firstText = perQuery((element: Element): string => {
  const walker = document.createTreeWalker(element, NodeFilter.SHOW_TEXT);
  let number = '';
  for (let count = 0; count < MAX_NODES_READ && walker.nextNode(); count++) {
    const text = normalizeWhiteSpace((walker.currentNode as Text).data);
    const parent = parentElement(walker.currentNode);
    if (!text || !parent || !isRendered(parent)) continue;
    const control = closest(parent, `button, textarea, ${EDITORS}`);
    if (control && control !== element) continue;
    if (/\p{L}/u.test(text)) return text;
    number ||= text;
  }
  return number;
});

/** `the "Amount" field`, or `the field` if it has no name that may be told. */
export function called(noun: string, name: string, scope: FactScope): string {
  return name && !scope.isSecret(name) ? `the "${excerpt(name)}" ${noun}` : `the ${noun}`;
}

export const calledByName = (noun: string, element: Element, scope: FactScope) =>
  called(noun, maskedName(element), scope);
