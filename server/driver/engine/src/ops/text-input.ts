// Focus, selection and filling. The text itself comes from the driver, as trusted input.
import { announceChange, isContentEditable, isTextField, native } from '../elements/native';
import { controlOf } from '../elements/retarget';
import { unreadiness } from '../elements/states';
import { done, Refusal, waiting, type Outcome } from '../request/outcome';
import { isTag, rootOf, wordSet } from '../selectors/dom';

const TYPED_INPUTS = wordSet('email number password search tel text url');
/** These have pickers and take no text, so their value is set. */
const PICKED_INPUTS = wordSet('color date datetime-local month range time week');

export function fill(element: Element, value: string, force: boolean): Outcome {
  const missing = force ? undefined : unreadiness(element, ['visible', 'enabled', 'editable']);
  if (missing) return waiting(missing);

  const control = controlOf(element);
  if (isTag(control, 'input')) {
    if (PICKED_INPUTS.has(control.type)) {
      control.focus();
      control.value = value.trim();
      announceChange(control);
      return done(false);
    }
    if (!TYPED_INPUTS.has(control.type)) throw new Refusal(`Input of type "${control.type}" cannot be filled`);
    if (control.type === 'number' && Number.isNaN(Number(value))) {
      throw new Refusal('Cannot type text into input[type=number]');
    }
  } else if (!isTag(control, 'textarea') && !isContentEditable(control)) {
    throw new Refusal('Element is not an <input>, <textarea> or [contenteditable] element');
  }
  selectContents(control);
  return done(true);
}

export function selectText(element: Element, force: boolean): Outcome {
  const missing = force ? undefined : unreadiness(element, ['visible']);
  if (missing) return waiting(missing);
  selectContents(controlOf(element));
  return done();
}

export function focus(element: Element, caretToStart: boolean): Outcome {
  const hadFocus = isFocused(element);
  giveFocus(element);
  // Inputs such as `email` have no selection to set.
  if (caretToStart && !hadFocus && isTag(element, 'input') && element.selectionStart !== null) {
    element.setSelectionRange(0, 0);
  }
  return done();
}

export function blur(element: Element): Outcome {
  native(element as Element & Partial<HTMLOrSVGElement>, 'blur')?.call(element);
  return done();
}

/** A shadow host counts as focused along with the element inside it. */
export function isFocused(element: Element): boolean {
  return (rootOf(element) as Partial<DocumentOrShadowRoot>).activeElement === element && document.hasFocus();
}

/** An element of a plain XML document cannot take the focus. */
function giveFocus(element: Element): void {
  native(element as Element & Partial<HTMLOrSVGElement>, 'focus')?.call(element);
}

/** Focus comes first, because a handler for it may rewrite the text or move the caret. */
function selectContents(element: Element): void {
  giveFocus(element);
  if (isTextField(element)) element.select();
  else getSelection()?.selectAllChildren(element);
}
