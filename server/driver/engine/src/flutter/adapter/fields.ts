// Flutter listens to a field only from some frames after it gets the focus, and then overwrites what it holds.
import { FIELD, SLIDER } from './nodes';
import { frames, within } from './time';

const FRAMES_TO_CONNECT = 15;

/** While Flutter listens to a field, it cancels the mouse events on it. */
const isConnected = (field: Element) => !field.dispatchEvent(new MouseEvent('mousemove', { cancelable: true }));

export const isField = (element: unknown): element is HTMLInputElement =>
  element instanceof Element && element.matches(FIELD);

/** Waits until Flutter listens to the field, or it loses the focus. */
async function connection(field: Element): Promise<boolean> {
  await within(FRAMES_TO_CONNECT, () => document.activeElement !== field || isConnected(field));
  return document.activeElement === field && isConnected(field);
}

/** Focuses a field, and says whether Flutter now listens to it. */
export async function connect(field: HTMLInputElement): Promise<boolean> {
  field.focus({ preventScroll: true });
  if (await connection(field)) return true;
  // A field that lost the focus and got it back within one frame stays deaf, until Flutter has seen it without.
  field.blur();
  await frames(2);
  return false;
}

/** For any other control. Flutter's own focus, which decides where keys go, follows that of the DOM. */
export async function giveFocus(element: Element): Promise<boolean> {
  // A slider's input is disabled for half a second after any other input.
  if (element.matches(`${SLIDER}:disabled`)) return false;
  if (!(element instanceof HTMLElement) || document.activeElement === element) return true;
  element.focus({ preventScroll: true });
  if (document.activeElement !== element) return true;
  await frames(2);
  return document.activeElement === element;
}

/** After a click, which may have focused a field. */
export async function awaitFocusedField(): Promise<void> {
  if (isField(document.activeElement)) await connection(document.activeElement);
}

let early = '';

/** Keeps what is typed too soon, and types it again once Flutter listens. */
export function keepEarlyText(event: InputEvent): void {
  const { target: field, data } = event;
  if (!isField(field) || event.inputType !== 'insertText' || !data || event.defaultPrevented) return;
  if (!early && isConnected(field)) return;
  event.preventDefault();
  const isFirst = !early;
  early += data;
  if (!isFirst) return;
  void connection(field).then(() => {
    const text = early;
    early = '';
    if (document.activeElement === field) document.execCommand('insertText', false, text);
  });
}
