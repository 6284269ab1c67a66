// Checks a gesture as it arrives, since the page may change between the hit test and the input.
// One that lands on the wrong element is swallowed, and the driver starts again.
import { isFrameOwner, renderedAncestry } from '../elements/native';
import type { Point, PointerGesture } from '../generated';
import { isConnected, rootOf } from '../selectors/dom';
import { describeObstacle, elementAt, isAreaOf, obstacleAt } from './hit-test';

export interface GuardOptions {
  requestId: number;
  gesture: PointerGesture;
  target: Element;
  point: Point;
  /** `trial`: swallow a hit too. `frame`: the target is an iframe, and the gesture is meant for its content. */
  mode: 'act' | 'trial' | 'frame';
}

interface Guard extends GuardOptions {
  lastUsed: number;
  buttonHeld: boolean;
  /** `null` for a hit. */
  verdict?: string | null;
}

export const DETACHED = 'element was detached from the DOM, retrying';

const CLICK_EVENTS = [
  'pointerdown',
  'mousedown',
  'pointerup',
  'mouseup',
  'click',
  'auxclick',
  'dblclick',
  'contextmenu',
];
const TOUCH_EVENTS = ['touchstart', 'touchend', 'touchcancel'];
const EVENTS: Record<PointerGesture, string[]> = {
  mouse: CLICK_EVENTS,
  tap: [...CLICK_EVENTS, ...TOUCH_EVENTS],
  hover: ['pointermove', 'mousemove'],
};
/** A guard that the driver has forgotten lapses, so that it cannot swallow a person's input. */
const LAPSE_MS = 5000;
/** Coordinates are rounded on their way through frames. */
const SAME_POINT_PX = 2;
const BLOCKING = { capture: true, passive: false };

let guard: Guard | undefined;

/** Listeners run in the order added, so the earlier this is called, the less of a miss the page can see. */
export function listenForGestures(): void {
  for (const type of [...EVENTS.mouse, ...EVENTS.hover]) addEventListener(type, inspect, BLOCKING);
}

export function setGuard(options: GuardOptions): void {
  // Again, because `document.open()` removes listeners.
  listenForGestures();
  // These slow a page's scrolling, so they stay only as long as the guard.
  if (options.gesture === 'tap') for (const type of TOUCH_EVENTS) addEventListener(type, inspect, BLOCKING);
  guard = { ...options, lastUsed: performance.now(), buttonHeld: false };
}

/** Returns the call-log line for a miss. */
export function releaseGuard(): string | null {
  const released = guard;
  dropGuard();
  if (!released) return null;
  return released.verdict === undefined ? frameInTheWay(released) : released.verdict;
}

export function dropGuardOf(requestId: number): void {
  if (guard?.requestId === requestId) dropGuard();
}

function dropGuard(): void {
  if (guard?.gesture === 'tap') for (const type of TOUCH_EVENTS) removeEventListener(type, inspect, BLOCKING);
  guard = undefined;
}

function inspect(event: Event): void {
  if (!guard || !event.isTrusted || !EVENTS[guard.gesture].includes(event.type)) return;
  // The event's own time, so that a page that was busy does not outlast the guard.
  if (!guard.buttonHeld && event.timeStamp - guard.lastUsed > LAPSE_MS) return;
  const point = pointOf(event) ?? guard.point;
  const isOnTheWay = Math.hypot(point.x - guard.point.x, point.y - guard.point.y) > SAME_POINT_PX;
  if (guard.gesture === 'hover' && isOnTheWay) return;

  guard.lastUsed = performance.now();
  if (event.type === 'pointerdown' || event.type === 'pointerup') guard.buttonHeld = event.type === 'pointerdown';
  if (guard.verdict === undefined) guard.verdict = judge(event, point, guard) ?? null;
  if (guard.verdict !== null || guard.mode === 'trial') {
    event.preventDefault();
    event.stopImmediatePropagation();
  }
}

function pointOf(event: Event): Point | undefined {
  const source = event instanceof TouchEvent ? event.changedTouches[0] : (event as MouseEvent);
  return source && { x: source.clientX, y: source.clientY };
}

function judge(event: Event, point: Point, { target, gesture, mode }: Guard): string | undefined {
  if (!isConnected(target)) return DETACHED;
  const obstacle = obstacleAt(point, target);
  // In a drag, moves go to whatever has captured the pointer, so only the point can tell.
  if (obstacle || gesture === 'hover') return obstacle;
  const path = event.composedPath();
  const hit = path.find(node => node instanceof Element) ?? document.documentElement;
  const hasReached = path.includes(target) || isInClosedRoot(target) || isAreaOf(hit, target);
  return mode !== 'frame' && hasReached ? undefined : describeObstacle(hit, target);
}

function isInClosedRoot(element: Element): boolean {
  return renderedAncestry(element)
    .map(ancestor => rootOf(ancestor))
    .some(root => root instanceof ShadowRoot && root.mode === 'closed');
}

/** No event was seen. Either the page stopped them first, which is its right, or another frame took them. */
function frameInTheWay({ point, target }: Guard): string | null {
  const hit = elementAt(point);
  return hit && isFrameOwner(hit) && isConnected(target) ? (obstacleAt(point, target) ?? null) : null;
}
