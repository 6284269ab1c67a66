// Flutter moves nodes about in the DOM, as when a tooltip closes. That resets the `scrollTop` of the lists in them,
// and leaves their rows far from where they are drawn.
import { all, LIST, NODE } from './nodes';

const offsets = new WeakMap<EventTarget, number>();

export function noteScroll({ target }: Event): void {
  if (target instanceof Element && target.matches(LIST)) offsets.set(target, target.scrollTop);
}

function showsARow(list: Element): boolean {
  const { top, bottom } = list.getBoundingClientRect();
  const boxes = all(`:scope > ${NODE}`, list).map(row => row.getBoundingClientRect());
  return boxes.some(box => box.bottom > top && box.top < bottom);
}

export function restoreScroll(changes: MutationRecord[]): void {
  const added = changes.flatMap(change => [...change.addedNodes]);
  for (const list of all(LIST)) {
    const offset = offsets.get(list);
    if (!offset || !added.some(node => node.contains(list)) || list.scrollTop) continue;
    list.scrollTop = offset;
    // The app has scrolled to the start in the same frame.
    if (!showsARow(list)) list.scrollTop = 0;
  }
}
