// Puts Flutter's labels where locators look for them.
import { all, CAPTION, delegateOf, isSkinOf, LIST } from './nodes';

/** On a wrapper, the label that it has passed to its control. */
const LENT = 'flt-lent-label';
/** The label of these describes them, and is not text that they show. */
const UNCAPTIONED = `[role=img], [role$=dialog], [role=menu], [role=progressbar], ${LIST}`;

function write(element: Element, name: string, value: string | null): void {
  if (value === null) element.removeAttribute(name);
  else if (element.getAttribute(name) !== value) element.setAttribute(name, value);
}

/** Its text, less any that was added here. */
const textOf = (element: Element) =>
  [...element.childNodes]
    .map(node => (node instanceof Element && node.hasAttribute(CAPTION) ? '' : node.textContent))
    .join('');

/** An icon button has no name: its tooltip is on its wrapper. Gives the controls that now bear one. */
function lendLabels(): Set<Element> {
  const borrowers = new Set<Element>();
  for (const wrapper of all(`flt-semantics:is([aria-label], [${LENT}])`)) {
    const control = delegateOf(wrapper);
    const lent = wrapper.getAttribute(LENT);
    const label = wrapper.ariaLabel === '' ? lent : wrapper.ariaLabel;
    const isNameless = control !== wrapper && (!control.ariaLabel || control.ariaLabel === lent);
    const isOwn = !textOf(control) && isSkinOf(wrapper, control) && !wrapper.matches(UNCAPTIONED);
    const lends = isNameless && label && isOwn;
    if (isNameless) write(control, 'aria-label', lends ? label : null);
    // Emptied and not removed, so that it shows when Flutter removes it.
    write(wrapper, 'aria-label', lends ? '' : label);
    write(wrapper, LENT, lends ? label : null);
    if (lends) borrowers.add(control);
  }
  return borrowers;
}

/** The words of a checkbox, or of a node that has children, are only in its label. This adds them as text. */
function addCaptions(except: Set<Element>): void {
  const stale = new Set(all(`[${CAPTION}]`));
  for (const node of all(`flt-semantics[aria-label]:not(${UNCAPTIONED})`)) {
    if (!node.ariaLabel || except.has(node)) continue;
    let caption = node.querySelector(`:scope > [${CAPTION}]`);
    if (!caption) {
      node.prepend((caption = document.createElement('span')));
      caption.toggleAttribute(CAPTION);
      caption.ariaHidden = 'true';
    }
    if (caption.textContent !== node.ariaLabel) caption.textContent = node.ariaLabel;
    stale.delete(caption);
  }
  for (const caption of stale) caption.remove();
}

export const mirrorLabels = (): void => addCaptions(lendLabels());
