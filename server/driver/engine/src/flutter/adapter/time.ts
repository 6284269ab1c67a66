// Waits for Flutter, which answers everything a frame or more later.

/** How long to hope for a frame. A hidden document gets none, whereas a visible one is only slow. */
const frameTimeout = () => (document.hidden ? 100 : 2000);

export const pause = (ms: number) => new Promise<void>(resolve => setTimeout(resolve, ms));

/** Ends after the next frame's callbacks, Flutter's among them. */
export async function frame(): Promise<void> {
  await Promise.race([new Promise(requestAnimationFrame), pause(frameTimeout())]);
  await pause(0);
}

/** Counts frames and not time, so that a slow machine gets as many chances as a fast one. */
export async function within(frames: number, holds: () => boolean): Promise<boolean> {
  for (let left = frames; left > 0 && !holds(); left--) await frame();
  return holds();
}

export const frames = (count: number) => within(count, () => false);
