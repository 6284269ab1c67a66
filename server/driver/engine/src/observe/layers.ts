// Tells what an open modal leaves within reach, whether or not the page declares it as one.
import { elementAt } from '../actionability/hit-test';
import { isVisible, styleOf } from '../aria/visibility';
import { renderedAncestry } from '../elements/native';
import { boxOf, matches, textContent } from '../selectors/dom';
import { selectDeep } from '../selectors/tree';

export const holds = (outer: Element, inner: Element | null) => !!inner && renderedAncestry(inner).includes(outer);

function isOnTop(element: Element): boolean {
  const { left, right, top, bottom } = boxOf(element);
  const x = (Math.max(left, 0) + Math.min(right, innerWidth)) / 2;
  const y = (Math.max(top, 0) + Math.min(bottom, innerHeight)) / 2;
  return holds(element, elementAt({ x, y }));
}

function fillsViewport(element: Element): boolean {
  const { width, height } = boxOf(element);
  return styleOf(element).position === 'fixed' && width > innerWidth * 0.95 && height > innerHeight * 0.95;
}

/** An app's own fixed shell fills the viewport too, but it is not see-through and has no text under it. */
function isVeil(element: Element): boolean {
  const { backgroundColor, opacity } = styleOf(element);
  if (/[,/] 0\.\d+\)$/.test(backgroundColor) || Number(opacity) < 1) return true;
  return [0.03, 0.2, 0.5].some(part => {
    const stack = document.elementsFromPoint(innerWidth * part, innerHeight * part);
    const under = stack.slice(stack.indexOf(element) + 1 || stack.length);
    return under.some(other => !holds(other, element) && !holds(element, other) && textContent(other)?.trim());
  });
}

/** The topmost modal dialog and its backdrop. Empty when the whole page is in reach. */
export function modalLayers(): Element[] {
  const corner = elementAt({ x: 2, y: innerHeight - 20 });
  const veil = corner && renderedAncestry(corner).findLast(element => fillsViewport(element) && isVeil(element));
  const declared = selectDeep(document, 'dialog, [aria-modal=true]').filter(
    element => matches(element, ':modal, [aria-modal=true]') && isVisible(element),
  );
  const dialog = declared.findLast(isOnTop) ?? declared.findLast(element => matches(element, ':modal'));
  // A backdrop that holds the dialog adds nothing, and may be an earlier dialog.
  return [dialog, veil && dialog && holds(veil, dialog) ? null : veil].filter(layer => !!layer);
}

/** One of the layers, or something that floats over them, such as the list of a drop-down in the dialog. */
export function isInFront(element: Element, layers: Element[]): boolean {
  if (layers.includes(element)) return true;
  const floats = /fixed|absolute/.test(styleOf(element).position);
  return floats && isOnTop(element) && !layers.some(layer => holds(element, layer));
}
