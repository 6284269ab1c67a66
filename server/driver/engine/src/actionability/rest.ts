// Works out how long an element must be watched before it can be called stable.
//
// Watching costs two frames, which is most of a click's time. It is cut short only when every way in which the
// element could be moving, or be about to, has been ruled out:
//
//   animation frames   the page has asked for none since before the last frame that we saw;
//   timers             the page has never set one. An old interval cannot be told from a spent timeout, and may be
//                      waiting for a flag, so a page that has had timers is watched for a frame's length of time;
//   other scripts      since that frame, the DOM has changed only inside the handlers of input events;
//   animations         none is running that could affect layout, in the document or in an open shadow root, and
//                      there is nothing that animates unseen: SMIL, a marquee, a custom element that may be closed;
//   smooth scrolling   nothing around the element can scroll. A scroll gives no sign until its second frame;
//   loading            the document, its fonts and its images have all arrived.
//
// A timer or a scroll that our last action set off shows itself within a few frames. So once the page has been left
// alone for that long, with no change and no scroll event, those two need no watching either.
//
// The one blind spot is an animation in a closed shadow root on a built-in element. The guard still covers it.
import { matches, rootOf, select, shadowOf, tagOf, wordSet } from '../selectors/dom';
import { onFrame, pageFrameRequests, pageTimers } from './clock';
import { scrollersAround } from './scroll';

/** The element must keep its box for this many frames, and for this long. */
export interface Watch {
  frames: number;
  ms: number;
}

export const ANY_MUTATION = { subtree: true, childList: true, attributes: true, characterData: true };

const FRAME_MS = 17;
const SETTLED_MS = 3 * FRAME_MS;
/** Past this size, searching the page for motion is no quicker than watching. */
const MAX_SEARCHED_ELEMENTS = 5000;
const UNSEEN_ANIMATORS = 'marquee, animate, animateMotion, animateTransform, set';
const KEYFRAME_FIELDS = wordSet('offset computedOffset easing composite');
const PAINT_ONLY = /^(opacity|color|fill|(background|outline)\w*|\w+(Color|Shadow))$/;
const INPUT_EVENTS = `pointerover pointerout pointermove pointerdown pointerup mouseover mouseout mousemove mousedown
  mouseup click dblclick keydown keypress keyup beforeinput input change submit focus blur`.split(/\s+/);

/** A stretch of time in which the page has changed nothing of its own accord. */
interface Lull {
  /** Since when nothing has scrolled. */
  stillSince: number;
  frameRequests: number;
  timers: number;
  /** Until a frame has passed, a callback requested before the lull may still be due. */
  spansFrame: boolean;
  observedRoots: WeakSet<ShadowRoot>;
}

let lull: Lull | undefined;
let recentInput: WeakRef<Event>[] = [];

const isBeingDispatched = (event: WeakRef<Event>): boolean => Boolean(event.deref()?.eventPhase);

// It lets go at the page's first own mutation, so it costs a busy page nothing.
const observer = new MutationObserver(() => {
  if (recentInput.some(isBeingDispatched)) return;
  observer.disconnect();
  lull = undefined;
});

function noteScroll(): void {
  if (lull) lull.stillSince = performance.now();
}

function noteInput(event: Event): void {
  recentInput = [...recentInput.filter(isBeingDispatched), new WeakRef(event)];
}

export function watchNeeded(element: Element, unprovokedMs: number): Watch {
  const timers = pageTimers();
  const frameRequests = pageFrameRequests();
  if (!lull?.spansFrame || lull.timers !== timers || lull.frameRequests !== frameRequests) {
    beginLull(frameRequests, timers);
    return { frames: 2, ms: timers ? 2 * FRAME_MS : 0 };
  }
  const scrollers = scrollersAround(element);
  // A scroll event does not leave its shadow root, and a frame that is out of sight is not drawn and fires none.
  const hearsScrolls = window.parent === window && scrollers.every(scroller => rootOf(scroller) === document);
  const hasSettled = hearsScrolls && Math.min(unprovokedMs, performance.now() - lull.stillSince) >= SETTLED_MS;
  const mayMove = (scrollers.length > 0 && !hasSettled) || isLoading() || mayAnimate(lull);
  return { frames: mayMove ? 2 : 0, ms: timers && !hasSettled ? FRAME_MS : 0 };
}

function beginLull(frameRequests: number, timers: number): void {
  const begun: Lull = {
    frameRequests,
    timers,
    stillSince: performance.now(),
    spansFrame: false,
    observedRoots: new WeakSet(),
  };
  lull = begun;
  onFrame(() => (begun.spansFrame = true));
  observer.observe(document, ANY_MUTATION);
  // Each time, because `document.open()` removes listeners.
  addEventListener('scroll', noteScroll, { capture: true, passive: true });
  for (const type of INPUT_EVENTS) addEventListener(type, noteInput, { capture: true, passive: true });
}

function isLoading(): boolean {
  if (document.readyState !== 'complete' || document.fonts.status === 'loading') return true;
  return Array.from(document.images).some(image => !image.complete && image.loading !== 'lazy');
}

function mayAnimate({ observedRoots }: Lull): boolean {
  const roots: (Document | ShadowRoot)[] = [document];
  let searched = 0;
  let foundNewRoot = false;
  for (const root of roots) {
    if (root.querySelector(UNSEEN_ANIMATORS) || root.getAnimations().some(mayAffectLayout)) return true;
    const elements = select(root, '*');
    searched += elements.length;
    if (searched > MAX_SEARCHED_ELEMENTS) return true;
    for (const element of elements) {
      const shadow = shadowOf(element);
      if (shadow) roots.push(shadow);
      else if (tagOf(element).includes('-') && matches(element, ':defined')) return true;
    }
    if (root instanceof ShadowRoot && !observedRoots.has(root)) {
      observedRoots.add(root);
      observer.observe(root, ANY_MUTATION);
      foundNewRoot = true;
    }
  }
  return foundNewRoot;
}

export function mayAffectLayout(animation: Animation): boolean {
  if (animation.playState !== 'running' || !(animation.effect instanceof KeyframeEffect)) return false;
  const fields = animation.effect.getKeyframes().flatMap(Object.keys);
  const properties = fields.filter(name => !KEYFRAME_FIELDS.has(name));
  // Keyframes may leave out custom properties, so an animation that seems to change nothing is suspect too.
  return properties.length === 0 || !properties.every(name => PAINT_ONLY.test(name));
}
