// With semantics on, Flutter turns a press on a tappable node into that node's tap action, and drops the pointer
// events. That suits a plain click, which then cannot miss. Any other gesture needs the events themselves.
import { all, CAPTION, NODE, SLIDER, TAPPABLE } from './nodes';

/** Marks what an action is about to point at, which must then take the hit. Its value is `tap` for a plain click. */
export const AIMED = 'flt-aimed';
/** Flutter takes two presses for one unless a timer of 40 ms has run out between them. */
const DOUBLE_TAP_GAP_MS = 45;
const SAME_PLACE_PX = 10;

/** Parts of a node to try for its caption, as insets: the whole, and then strips along each side. */
const CAPTION_PLACES = ['', ...[70, 94].flatMap(n => [`0 ${n}% 0 0`, `0 0 ${n}% 0`, `${n}% 0 0 0`, `0 0 0 ${n}%`])];

/** Flutter does not say where in a node its words are, but they are not under one of its children. */
function moveIntoTheOpen(caption: HTMLElement): void {
  const isOpen = CAPTION_PLACES.some(inset => {
    caption.style.inset = inset;
    const { x, y, width, height } = caption.getBoundingClientRect();
    return document.elementFromPoint(x + width / 2, y + height / 2) === caption;
  });
  if (!isOpen) caption.style.inset = '';
}

export function aim(element: Element, isTap: boolean): void {
  if (isTap && element.hasAttribute(CAPTION)) moveIntoTheOpen(element as HTMLElement);
  const value = isTap ? 'tap' : '';
  if (element.getAttribute(AIMED) !== value) element.setAttribute(AIMED, value);
}

export function dropAims(except?: Element): void {
  for (const element of all(`[${AIMED}]`)) {
    if (element === except) continue;
    element.removeAttribute(AIMED);
    if (element.hasAttribute(CAPTION)) element.removeAttribute('style');
  }
}

/** The last press, until another at the same place may follow it. */
let recent: PointerEvent | undefined;
/** The events of a press that came too soon after it. */
let held: PointerEvent[] | undefined;

function hold(event: PointerEvent): void {
  event.stopPropagation();
  if (event.type !== 'click') held?.push(event);
}

/** To be called once Flutter has seen the press, so that this timer is next after its own however busy the page is. */
export function startGap(press: PointerEvent): void {
  recent = press;
  setTimeout(() => {
    if (recent !== press) return;
    const events = held ?? [];
    recent = held = undefined;
    for (const event of events) event.target?.dispatchEvent(new PointerEvent(event.type, event));
  }, DOUBLE_TAP_GAP_MS);
}

/** Flutter looks for the attribute on the very target, as the press arrives. */
function choosePath(target: Element, isTap: boolean): void {
  const wasTappable = target.hasAttribute(TAPPABLE);
  if (wasTappable === isTap) return;
  target.toggleAttribute(TAPPABLE, isTap);
  setTimeout(() => target.toggleAttribute(TAPPABLE, wasTappable));
}

function press(event: PointerEvent, target: Element): void {
  const isAimedTap = !event.button && target.closest(`[${AIMED}=tap]`);
  const isTap = Boolean(isAimedTap && target.closest(NODE)?.hasAttribute(TAPPABLE));
  const isRepeat = recent && Math.hypot(recent.x - event.x, recent.y - event.y) < SAME_PLACE_PX;
  if (isTap || !isRepeat) return choosePath(target, isTap);
  held = [];
  hold(event);
}

export function routePointer(event: PointerEvent): void {
  const { target, type } = event;
  // Stopped already, if the page has a second adapter in another world.
  if (!(target instanceof Element) || !target.closest('flutter-view') || event.cancelBubble) return;
  if (held) hold(event);
  else if (type === 'pointerdown') press(event, target);
  if (type === 'pointerup') dropAims();
}

/** The browser would drag a slider's hidden input too, and so move the slider a step further. */
export function spareSlider(event: MouseEvent): void {
  if (event.target instanceof Element && event.target.matches(SLIDER)) event.preventDefault();
}
