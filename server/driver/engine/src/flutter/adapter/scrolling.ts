// Scrolls Flutter's lists by the wheel. Setting `scrollTop` may move the DOM and leave the list where it is.
import { all, LIST, NODE, SPACER } from './nodes';
import { within } from './time';

const FRAMES_TO_SCROLL = 8;
const CORRECTIONS = 4;
const NUDGE_PX = 4;
/** As a part of the list's width. */
const SIDEWAYS_STEP = 0.8;
/** A row that the edge cuts shrinks to what shows of it, and this little is a poor place to aim. */
const SLIVER_PX = 24;
/** Where the wheel is tried, as parts of a list's width and height. */
const SPOTS = [0.5, 0.02, 0.98];

/** By how much a list moves for a pixel of the wheel: less on a dense screen, and backwards if it is reversed. */
const gains = new WeakMap<Element, number>();

/** Flutter does not show how far a sideways list has scrolled, so its offset counts from where it was first seen. */
const travelled = new WeakMap<Element, number>();

const calibrated = new WeakSet<Element>();

const spacerOf = (list: Element) => list.querySelector<HTMLElement>(`:scope > ${SPACER}`);
export const isVertical = (list: Element) => spacerOf(list)?.style.width === '1px';

export const scrollableLists = () => all(LIST).filter(spacerOf);
export const offsetOf = (list: Element) => (isVertical(list) ? list.scrollTop : (travelled.get(list) ?? 0));

/** How far it can scroll. For a lazy list that is an estimate, which changes on the way. */
export function extentOf(list: Element): number {
  const spacer = spacerOf(list);
  if (!spacer) return 0;
  return isVertical(list) ? spacer.offsetHeight - list.clientHeight : spacer.offsetWidth - list.clientWidth;
}

/** Where the element starts and ends along the list's axis. */
export function spanIn(list: Element, element: Element): [number, number] {
  const { top, bottom, left, right } = element.getBoundingClientRect();
  return isVertical(list) ? [top, bottom] : [left, right];
}

const rowsOf = (list: Element) => [...list.children].filter(row => row.matches(NODE));

/** How far the rows that Flutter keeps ready reach past each end of the window. */
export function marginsOf(list: Element): [number, number] {
  const [from, to] = spanIn(list, list);
  const edges = rowsOf(list).flatMap(row => spanIn(list, row));
  return [from - Math.min(from, ...edges), Math.max(to, ...edges) - to];
}

/** At either end of a list, its rows tell whether it is reversed. */
function gainOf(list: Element): number {
  if (!isVertical(list)) return 1;
  const [above, below] = marginsOf(list);
  const isReversed = (offsetOf(list) < 1 && above > 1) || (offsetOf(list) > extentOf(list) - 1 && below > above + 1);
  return gains.get(list) ?? (isReversed ? -1 : 1);
}

/** Outermost first. */
export function listsAround(element: Element): Element[] {
  return scrollableLists().filter(list => list !== element && list.contains(element));
}

/** A point of the list that shows, and where no list inside it would take the wheel. */
function wheelPointOf(list: Element): { clientX: number; clientY: number } | undefined {
  const boxes = [list, ...listsAround(list)].map(each => each.getBoundingClientRect());
  const left = Math.max(...boxes.map(box => box.left));
  const top = Math.max(...boxes.map(box => box.top));
  const width = Math.min(...boxes.map(box => box.right)) - left;
  const height = Math.min(...boxes.map(box => box.bottom)) - top;
  if (width < 1 || height < 1) return undefined;
  const rivals = all(LIST, list)
    .filter(inner => spacerOf(inner) && isVertical(inner) === isVertical(list))
    .map(inner => inner.getBoundingClientRect());
  const points = SPOTS.flatMap(x => SPOTS.map(y => ({ clientX: left + x * width, clientY: top + y * height })));
  return points.find(({ clientX: x, clientY: y }) =>
    rivals.every(box => x < box.left || x > box.right || y < box.top || y > box.bottom),
  );
}

/** Gives how far the list moved. */
async function wheel(list: Element, delta: number): Promise<number> {
  const point = wheelPointOf(list);
  if (!point) return 0;
  const { scrollTop } = list;
  const places = new Map(rowsOf(list).map(row => [row, spanIn(list, row)]));
  const moved = () => (isVertical(list) ? list.scrollTop - scrollTop : shiftOf(list, places));
  const deltas = isVertical(list) ? { deltaY: delta } : { deltaX: delta };
  list.dispatchEvent(new WheelEvent('wheel', { ...point, ...deltas, bubbles: true, cancelable: true }));
  await within(FRAMES_TO_SCROLL, () => moved() !== 0);
  return moved();
}

/** A list that has come back, as from behind a dialog, has too small a `scrollTop` until it next moves. */
export async function calibrate(list: Element): Promise<void> {
  const spacer = spacerOf(list);
  if (!spacer || calibrated.has(spacer) || !isVertical(list)) return;
  calibrated.add(spacer);
  if (list.scrollTop === 0 && marginsOf(list)[0] < 1) return;
  await wheel(list, -NUDGE_PX);
  await wheel(list, NUDGE_PX);
}

/** The median of what the rows' edges did, since those that the window cuts do otherwise. */
function shiftOf(list: Element, places: Map<Element, [number, number]>): number {
  const shifts = [...places]
    .filter(([row]) => row.isConnected)
    .flatMap(([row, before]) => spanIn(list, row).map((edge, side) => (before[side] ?? edge) - edge));
  return shifts.sort((a, b) => a - b)[shifts.length >> 1] ?? 0;
}

/** In steps that are short enough for some rows to last through each. */
async function scrollSideways(list: Element, wanted: number): Promise<void> {
  while (list.isConnected && Math.abs(wanted - offsetOf(list)) > 1) {
    const distance = wanted - offsetOf(list);
    const moved = await wheel(
      list,
      Math.sign(distance) * Math.min(Math.abs(distance), list.clientWidth * SIDEWAYS_STEP),
    );
    travelled.set(list, offsetOf(list) + moved);
    if (Math.abs(wanted - offsetOf(list)) > Math.abs(distance) - 1) break;
  }
}

async function scrollUpOrDown(list: Element, wanted: number): Promise<void> {
  for (let tries = 0; tries < CORRECTIONS && list.isConnected; tries++) {
    // The wheel that a list cannot use would go to the list around it.
    const distance = Math.max(0, Math.min(wanted, extentOf(list))) - offsetOf(list);
    if (Math.abs(distance) <= 1) break;
    const gain = gainOf(list);
    const moved = await wheel(list, distance / gain);
    if (!moved) break;
    const isAtAnEnd = offsetOf(list) < 1 || offsetOf(list) > extentOf(list) - 1;
    const ratio = moved / distance;
    gains.set(list, gain * (isAtAnEnd ? Math.sign(ratio) : ratio));
  }
}

/** Goes as near to the offset as the list allows. */
export const scrollTo = (list: Element, wanted: number) =>
  (isVertical(list) ? scrollUpOrDown : scrollSideways)(list, wanted);

/** How far the element is from the middle of the list, if too little of it shows. */
function distanceToShow(list: Element, element: Element): number {
  const [from, to] = spanIn(list, list);
  const [start, end] = spanIn(list, element);
  const middle = (start + end) / 2;
  const isSliver = end - start < SLIVER_PX && (start < from + 1 || end > to - 1);
  const fits = end - start <= to - from;
  const isOut = fits ? start < from - 1 || end > to + 1 : middle < from || middle > to;
  return isOut || isSliver ? middle - (from + to) / 2 : 0;
}

/** Scrolls the lists around an element until it shows. */
export async function reveal(element: Element): Promise<void> {
  const lists = listsAround(element);
  for (const [depth, list] of lists.entries()) {
    const part = lists[depth + 1] ?? element;
    for (let tries = 0; tries < CORRECTIONS && part.isConnected; tries++) {
      const distance = distanceToShow(list, part);
      if (!distance) break;
      await calibrate(list);
      const before = offsetOf(list);
      await scrollTo(list, before + distance * Math.sign(gainOf(list)));
      if (offsetOf(list) === before) break;
    }
  }
}
