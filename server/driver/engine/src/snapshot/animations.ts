// Ends the animations that start with a restored document. A snapshot does not say how far each had come.
import { checkVisibility } from '../selectors/dom';

/** One that hides its element only after this long, as a toast's does, has most likely not ended. */
const MIN_DISMISSAL_MS = 1500;
/** The end of one can start a transition of what inherits from it. */
const MAX_ROUNDS = 3;

const isShown = (element: Element) => checkVisibility(element, { opacityProperty: true, visibilityProperty: true });

function end(animation: Animation): void {
  const duration = Number(animation.effect?.getComputedTiming().endTime);
  if (!Number.isFinite(duration)) return animation.cancel();
  animation.finish();
  const target = (animation.effect as KeyframeEffect).target;
  if (duration < MIN_DISMISSAL_MS || !target || isShown(target)) return;
  // In the middle it is past any fading in.
  animation.currentTime = duration / 2;
  animation.pause();
  if (!isShown(target)) animation.cancel();
}

export function endAnimations(roots: (Document | ShadowRoot)[]): void {
  // One that follows a scroll offset is right as it is.
  const isPlaying = (animation: Animation) =>
    animation.playState === 'running' && animation.timeline instanceof DocumentTimeline;
  for (let round = 0; round < MAX_ROUNDS; round++) {
    const playing = roots.flatMap(root => root.getAnimations()).filter(isPlaying);
    if (playing.length === 0) return;
    playing.forEach(end);
  }
}
