// With semantics on, Flutter turns a press on a tappable node into that node's tap action, and drops the pointer
// events. That suits a plain click, which then cannot miss. Any other gesture needs the events themselves.
import { all, CAPTION, NODE, SLIDER, TAPPABLE } from './nodes';
import { pause } from './time';

/** Marks what an action is about to point at, which must then take the hit. Its value is `tap` for a plain click. */
export const AIMED = 'flt-aimed';
/** Flutter takes two presses for one unless a timer of 40 ms has run out between them. */
const DOUBLE_TAP_GAP_MS = 45;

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

/** Runs from the last press until another may follow. */
let gap: Promise<void> | undefined;
let lastTarget: EventTarget | null = null;
/** The events of a press that came within the gap. */
let held: PointerEvent[] | undefined;

function hold(event: PointerEvent): void {
  event.stopPropagation();
  if (event.type !== 'click') held?.push(event);
}

function release(): void {
  const events = held ?? [];
  held = undefined;
  for (const event of events) event.target?.dispatchEvent(new PointerEvent(event.type, event));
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
  if (gap && !isTap && event.isTrusted && target === lastTarget) {
    held = [];
    void gap.then(release);
    return hold(event);
  }
  choosePath(target, isTap);
  // Flutter sets its timer while it handles this event, so ours starts after that.
  const begun: Promise<void> = pause(0)
    .then(() => pause(DOUBLE_TAP_GAP_MS))
    .then(() => void (gap === begun && (gap = undefined)));
  gap = begun;
  lastTarget = target;
}

export function routePointer(event: PointerEvent): void {
  const { target, type } = event;
  // Stopped already, if the page has a second adapter in another world.
  if (!(target instanceof Element) || !target.closest('flutter-view') || event.cancelBubble) return;
  if (held) hold(event);
  else if (type === 'pointerdown') press(event, target);
  if (type === 'pointerup') setTimeout(dropAims);
}

/** The browser would drag a slider's hidden input too, and so move the slider a step further. */
export function spareSlider(event: MouseEvent): void {
  if (event.target instanceof Element && event.target.matches(SLIDER)) event.preventDefault();
}
