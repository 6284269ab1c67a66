// Tells whether an element is holding still.
import { rootOf } from '../selectors/dom';
import { nextFrame, sleep } from './clock';
import { boundsOf } from './geometry';
import { mayAffectLayout, watchNeeded, type Watch } from './rest';

/** How many more frames an animation gets to leave its starting point. */
const MAX_EXTRA_FRAMES = 3;

/** Answers at once when the page is known to be at rest. */
export function isStable(element: Element, minimumFrames = 0, unprovokedMs = 0): boolean | Promise<boolean> {
  const needed = watchNeeded(element, unprovokedMs);
  const frames = Math.max(needed.frames, minimumFrames);
  if (frames > 0) return keepsItsBox(element, { frames, ms: needed.ms });
  if (needed.ms === 0) return true;
  return keepsItsBox(element, needed).then(kept => {
    if (!kept) return false;
    // A timer has had its chance, and may have used it to start something that only frames will show.
    const further = watchNeeded(element, unprovokedMs);
    return further.frames === 0 || keepsItsBox(element, further);
  });
}

async function keepsItsBox(element: Element, { frames, ms }: Watch): Promise<boolean> {
  const until = performance.now() + ms;
  const before = boundsOf(element);
  const isUnmoved = () => {
    const { x, y, width, height } = boundsOf(element);
    return x === before.x && y === before.y && width === before.width && height === before.height;
  };

  for (let seen = 0; seen < frames || (seen < frames + MAX_EXTRA_FRAMES && isAboutToAnimate(element)); seen++) {
    await nextFrame();
    if (!isUnmoved()) return false;
  }
  // Frames can come in quick succession, with no room for a timer between them. Even with no time left,
  // this steps out of the frame, whose other callbacks may yet move the element.
  await sleep(until - performance.now());
  return isUnmoved();
}

/** An animation stays at its start until the compositor has taken it up, which can take a frame or two. */
function isAboutToAnimate(element: Element): boolean {
  const roots = new Set([document, rootOf(element)]);
  const animations = [...roots].flatMap(root => (root as Partial<DocumentOrShadowRoot>).getAnimations?.() ?? []);
  return animations.some(animation => (animation.pending || animation.currentTime === 0) && mayAffectLayout(animation));
}
