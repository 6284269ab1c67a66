// Small DOM helpers that hold on any page, whatever it names its form fields.
import { isTag, matches, namespaceOf, parentOrHost, renderedText, shadowOf, slotOf, XHTML } from '../selectors/dom';

export const DIALOGS = 'dialog, [role=dialog], [role=alertdialog]';

/** A node's real property or method, which a field such as `<input name=focus>` hides on its form. */
export function native<T extends Node, K extends keyof T>(node: T, key: K): T[K] {
  return Reflect.get(Object.getPrototypeOf(node) as T, key, node);
}

/** The element and its ancestors as they are laid out, through slots and shadow hosts. */
export function renderedAncestry(element: Element): Element[] {
  const ancestry: Element[] = [];
  for (let at: Element | null = element; at; at = slotOf(at) ?? parentOrHost(at)) ancestry.push(at);
  return ancestry;
}

export const isFrameOwner = (element: Element): boolean => matches(element, 'iframe, frame');

export function isTextField(element: Element): element is HTMLInputElement | HTMLTextAreaElement {
  return isTag(element, 'input') || isTag(element, 'textarea');
}

export function isField(element: Element): element is HTMLInputElement | HTMLTextAreaElement | HTMLSelectElement {
  return isTextField(element) || isTag(element, 'select');
}

export function isContentEditable(element: Element): boolean {
  return native(element as HTMLElement, 'isContentEditable') === true;
}

/** Only HTML elements have one. */
export function innerTextOf(element: Element): string | undefined {
  return namespaceOf(element) === XHTML ? renderedText(element as HTMLElement) : undefined;
}

/** The innermost element with the focus. */
export function focusedElement(): Element | null {
  let focused = document.activeElement;
  for (let inner = focused; inner; inner = shadowOf(inner)?.activeElement ?? null) focused = inner;
  return focused;
}

/** Tells the page of a value that was set by script, as the browser does for one set by a person. */
export function announceChange(field: Element): void {
  field.dispatchEvent(new Event('input', { bubbles: true, composed: true }));
  field.dispatchEvent(new Event('change', { bubbles: true }));
}
