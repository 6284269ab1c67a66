// Reads events without touching them.
import type { Point } from '../generated';

const MODIFIERS = ['Control', 'Alt', 'Meta', 'Shift'];

export const modifiersOf = (event: MouseEvent | KeyboardEvent) => MODIFIERS.filter(key => event.getModifierState(key));

export const pointOf = (event: MouseEvent): Point => ({ x: event.clientX, y: event.clientY });

export const distance = (a: Point, b: Point) => Math.hypot(a.x - b.x, a.y - b.y);

/** The innermost element that the event is for, inside open shadow roots too. */
export function originOf(event: Event): Element {
  return event.composedPath().find(node => node instanceof Element) ?? document.documentElement;
}

/**
 * Calls back while the event is still on its way, once the page's last handler has run. Listeners that are added now
 * come last on each node. It never calls back if a handler uses `stopImmediatePropagation`.
 */
export function afterHandlers(event: Event, callBack: () => void): void {
  const path = event.composedPath();
  const listening = new AbortController();
  for (const node of path) {
    for (const capture of [true, false]) {
      const isLast = !capture && node === (event.bubbles ? path.at(-1) : path[0]);
      const listener = (seen: Event) => {
        if (seen !== event || !(isLast || event.cancelBubble)) return;
        listening.abort();
        callBack();
      };
      node.addEventListener(event.type, listener, { capture, passive: true, signal: listening.signal });
    }
  }
  setTimeout(() => listening.abort());
}
