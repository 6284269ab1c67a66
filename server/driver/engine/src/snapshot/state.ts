// Gives restored elements the state that no attribute holds: values, the top layer, the focus and scroll offsets.
import { focusedElement, native } from '../elements/native';
import { rootOf, select } from '../selectors/dom';
import type { Built } from './build';
import * as format from './format';

export function restoreFields(elements: Built[]): void {
  const selected = new Set<Element>();
  const lists = new Set<HTMLSelectElement>();
  for (const { element, attributes } of elements) {
    if (element instanceof HTMLInputElement || element instanceof HTMLTextAreaElement) {
      const value = attributes[format.VALUE];
      // For a checkbox or a button, to set the value would add an attribute.
      if (value !== undefined && value !== element.value && element.type !== 'file') element.value = value;
    }
    if (element instanceof HTMLInputElement) {
      if (format.CHECKED in attributes) element.checked = attributes[format.CHECKED] === 'true';
      element.indeterminate = format.INDETERMINATE in attributes;
    } else if (element instanceof HTMLOptionElement && format.SELECTED in attributes) {
      const list = element.closest('select');
      if (list) lists.add(list);
      if (attributes[format.SELECTED] === 'true') selected.add(element);
    } else if (element instanceof HTMLMediaElement) {
      element.addEventListener('play', () => element.pause());
    }
  }
  // To deselect an option would select the first.
  for (const list of lists) list.selectedIndex = -1;
  for (const option of selected) (option as HTMLOptionElement).selected = true;
}

function showPopover(popover: HTMLElement): void {
  // It may be placed by the button that opened it.
  const id = popover.getAttribute('id');
  const [source] = id ? select(rootOf(popover), `[popovertarget="${CSS.escape(id)}"]`) : [];
  (native(popover, 'showPopover') as (options: object) => void).call(popover, { source });
}

export function restoreTopLayer(elements: Built[]): void {
  for (const { element, attributes } of elements) {
    const kind = attributes[format.DIALOG_OPEN];
    if (!kind || !(element instanceof HTMLDialogElement)) continue;
    element.open = kind !== 'modal';
    if (kind === 'modal') element.showModal();
  }
  // After the dialogs, each of which would close them.
  for (const { element, attributes } of elements) {
    try {
      if (format.POPOVER_OPEN in attributes) showPopover(element as HTMLElement);
    } catch {
      // It is no popover.
    }
  }
}

/** A dialog or `autofocus` may have taken it. */
export function restoreFocus(elements: Built[]): void {
  const taken = focusedElement();
  if (taken instanceof HTMLElement) native(taken, 'blur').call(taken);
  const { element, attributes } = elements.find(({ attributes }) => format.FOCUSED in attributes) ?? {};
  if (!(element instanceof HTMLElement || element instanceof SVGElement)) return;
  const options = { preventScroll: true, focusVisible: attributes?.[format.FOCUSED] === 'visible' };
  native(element, 'focus').call(element, options);
}

export function restoreScroll(elements: Built[]): void {
  const scrollTo = Element.prototype.scrollTo as (this: Element, options: ScrollToOptions) => void;
  window.scrollTo({ top: 0, left: 0, behavior: 'instant' });
  for (const { element, attributes } of elements) {
    const top = Number(attributes[format.SCROLL_TOP] ?? 0);
    const left = Number(attributes[format.SCROLL_LEFT] ?? 0);
    // To focus something in a dialog scrolls it.
    if (top || left || format.DIALOG_OPEN in attributes) scrollTo.call(element, { top, left, behavior: 'instant' });
  }
}
