// Readies an element for a pointer: waits for it, scrolls to it, and finds a point at which it can be hit.
import { nextFrame } from '../actionability/clock';
import { aimAt, boundsOf, fragmentsOf } from '../actionability/geometry';
import { DETACHED, setGuard } from '../actionability/guard';
import { obstacleAt } from '../actionability/hit-test';
import { align, ALIGNMENTS, alignmentToHold, rememberScroll, reveal, revealPosition } from '../actionability/scroll';
import { isStable } from '../actionability/stability';
import { hitAreaOf } from '../elements/retarget';
import { hasState, unreadiness } from '../elements/states';
import type { Point, PointerOp, State } from '../generated';
import { andThen, done, Failure, obstructed, waiting, type Attempt, type Outcome } from '../request/outcome';
import type { Target } from '../request/target';
import { isConnected } from '../selectors/dom';

export const OUTSIDE_VIEWPORT = 'element is outside of the viewport';
const NOT_VISIBLE = 'element is not visible';
const NOT_STABLE = 'element is not stable';
/** A change is drawn after the first frame begins, so it has been by the time the second does. */
const FRAMES_TO_DRAW = 2;

/** A point, or the call-log line that says why there is none. */
type Aim = Point | string;

export function pointer(element: Element, op: PointerOp, target: Target): Attempt {
  if (op.force) return forcePointer(element, op);
  const states: State[] = op.enabled ? ['visible', 'enabled'] : ['visible'];
  const missing = unreadiness(element, states);
  if (missing) return waiting(missing);

  // Scrolling first lets the same frames draw the scroll. Besides, an iframe that is out of sight gets none.
  const mustDraw = isRoutedByPicture(op);
  if (mustDraw) scrollFor(element, op);
  const stability = isStable(element, mustDraw ? FRAMES_TO_DRAW : 0, op.unprovokedMs);
  return andThen(stability, stable => {
    if (stability instanceof Promise) {
      const setback = interruption(element, target) ?? unreadiness(element, states);
      if (setback) return waiting(setback);
    }
    if (!stable) return waiting(NOT_STABLE);
    if (mustDraw || !scrollsFor(element, op)) return aimAndCommit(element, op, target);
    // A page hears of a scroll with the next frame. After the click, that would close a menu which has just opened.
    return nextFrame().then(() => {
      const setback = interruption(element, target);
      return setback ? waiting(setback) : aimAndCommit(element, op, target);
    });
  });
}

function aimAndCommit(element: Element, op: PointerOp, target: Target): Attempt {
  const aim = clearAim(element, op);
  if (typeof aim !== 'string') return commit(element, aim, op, target);
  const realigned = op.scroll ? realign(element, op) : undefined;
  if (!realigned) return obstructed(aim);
  if (!isRoutedByPicture(op)) return commit(element, realigned, op, target);
  return drawn().then(() => {
    const setback = interruption(element, target);
    return setback ? waiting(setback) : commit(element, realigned, op, target);
  });
}

function forcePointer(element: Element, op: PointerOp): Attempt {
  if (fragmentsOf(element).length === 0) throw new Failure('Element is not visible', 'scroll');
  scrollFor(element, op);
  return andThen(isRoutedByPicture(op) ? drawn() : undefined, () => {
    const point = aimAt(element, op.position);
    if (!point) throw new Failure('Element is outside of the viewport', 'input');
    return done(point);
  });
}

export function scrollIntoView(element: Element, mustBeVisible: boolean, target: Target): Attempt {
  const isShown = mustBeVisible ? hasState(element, 'visible') : fragmentsOf(element).length > 0;
  if (!isShown) return waiting(NOT_VISIBLE);
  return andThen(isStable(element), stable => {
    const setback = interruption(element, target) ?? (stable ? undefined : NOT_STABLE);
    if (setback) return waiting(setback);
    reveal(element);
    // A parent in another process hears of the scroll a little later.
    return andThen(window.parent === window ? undefined : drawn(), () => done(boundsOf(element)));
  });
}

/** Why an attempt cannot go on after a pause. */
function interruption(element: Element, target: Target): string | undefined {
  if (target.aborted) return 'operation was aborted';
  return isConnected(element) ? undefined : DETACHED;
}

/** Where there are iframes, the browser picks the one that gets an event from what it last drew. */
function isRoutedByPicture(op: PointerOp): boolean {
  return op.framed || window.length > 0;
}

async function drawn(): Promise<void> {
  for (let frame = 0; frame < FRAMES_TO_DRAW; frame++) await nextFrame();
}

function scrollFor(element: Element, { scroll, position, retries }: PointerOp): void {
  if (!scroll) return;
  const alignment = [undefined, ...ALIGNMENTS][retries % (ALIGNMENTS.length + 1)];
  if (alignment) align(element, alignment);
  else if (position) revealPosition(element, position);
  else reveal(element);
}

/** As `scrollFor`, and says whether that has moved the element. */
function scrollsFor(element: Element, op: PointerOp): boolean {
  const before = boundsOf(element);
  scrollFor(element, op);
  const { x, y } = boundsOf(element);
  return x !== before.x || y !== before.y;
}

function clearAim(element: Element, op: PointerOp): Aim {
  const point = aimAt(element, op.position);
  return point ? (obstacleAt(point, hitAreaOf(element)) ?? point) : OUTSIDE_VIEWPORT;
}

/** Looks for a scroll position that frees the element from a sticky cover. */
function realign(element: Element, op: PointerOp): Point | undefined {
  const restore = rememberScroll(element);
  for (const alignment of ALIGNMENTS) {
    align(element, alignment);
    const aim = clearAim(element, op);
    if (typeof aim !== 'string') return aim;
  }
  // A cover may give way only once the page has seen itself scrolled, so each position gets a turn to be drawn.
  const alignment = alignmentToHold(element);
  if (alignment) align(element, alignment);
  else restore();
  return undefined;
}

function commit(element: Element, point: Point, { guard, gesture, trial }: PointerOp, target: Target): Outcome {
  if (guard) {
    const mode = trial ? 'trial' : 'act';
    setGuard({ requestId: target.request.id, gesture, target: hitAreaOf(element), point, mode });
  }
  return done(point);
}
