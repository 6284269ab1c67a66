// Tells the driver where on the screen a secret can be read. A part of the watcher.
import type { Rect } from '../generated';
import { send } from './binding';

/** In pixels. A visual viewport that is short of the window by more than this is zoomed. */
const MAX_SCROLLBAR_WIDTH = 30;

let lastSent: string | undefined = '[]';

/** `inner` is in fractions of `outer`. Gives the part of it that `outer` shows, in the units of `outer`. */
function within(inner: Rect, outer: Rect): Rect {
  const x = Math.max(inner.x, 0);
  const y = Math.max(inner.y, 0);
  return {
    x: outer.x + x * outer.width,
    y: outer.y + y * outer.height,
    width: Math.max(Math.min(inner.x + inner.width, 1) - x, 0) * outer.width,
    height: Math.max(Math.min(inner.y + inner.height, 1) - y, 0) * outer.height,
  };
}

/** A screencast frame has the scrollbars in it, which the visual viewport leaves out. */
const withScrollbar = (visual: number, whole: number) => (whole - visual > MAX_SCROLLBAR_WIDTH ? visual : whole);

/** As fractions of the viewport of the element's own window. */
function boxIn(view: Window, element: Element): Rect {
  const { x, y, width, height } = element.getBoundingClientRect();
  const visual = view.visualViewport as VisualViewport;
  const fullWidth = withScrollbar(visual.width, view.innerWidth);
  const fullHeight = withScrollbar(visual.height, view.innerHeight);
  return {
    x: (x - visual.offsetLeft) / fullWidth,
    y: (y - visual.offsetTop) / fullHeight,
    width: width / fullWidth,
    height: height / fullHeight,
  };
}

/** The part of an iframe inside its border and padding, as fractions of the whole, which hold if it is scaled too. */
function contentOf(frame: HTMLElement, view: Window): Rect {
  const { paddingLeft, paddingTop } = getComputedStyle(frame);
  return {
    x: (frame.clientLeft + parseFloat(paddingLeft)) / frame.offsetWidth,
    y: (frame.clientTop + parseFloat(paddingTop)) / frame.offsetHeight,
    width: view.innerWidth / frame.offsetWidth,
    height: view.innerHeight / frame.offsetHeight,
  };
}

function boxesOnScreen(elements: Element[]): Rect[] | undefined {
  if (!elements.length) return [];
  let boxes = elements.map(element => boxIn(window, element));
  for (let view: Window = window; view !== top; view = view.parent) {
    const frame = view.frameElement as HTMLElement | null;
    if (!frame) return undefined;
    const content = within(contentOf(frame, view), boxIn(view.parent, frame));
    boxes = boxes.map(box => within(box, content));
  }
  return boxes.map(box => within(box, { x: 0, y: 0, width: 1, height: 1 })).filter(box => box.width * box.height > 0);
}

export function reportShown(elements: Element[]): void {
  const boxes = boxesOnScreen(elements);
  const json = JSON.stringify(boxes);
  if (json !== lastSent) send({ type: 'shown', boxes });
  lastSent = json;
}
