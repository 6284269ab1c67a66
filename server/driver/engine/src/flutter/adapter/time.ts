// Waits for Flutter, which answers everything a frame or more later.

/** A hidden document gets no frames. */
const FRAMELESS_MS = 250;

export const pause = (ms: number) => new Promise<void>(resolve => setTimeout(resolve, ms));

/** Ends after the next frame's callbacks, Flutter's among them. */
export async function frame(): Promise<void> {
  await Promise.race([new Promise(requestAnimationFrame), pause(FRAMELESS_MS)]);
  await pause(0);
}

/** Counts frames and not time, so that a slow machine gets as many chances as a fast one. */
export async function within(frames: number, holds: () => boolean): Promise<boolean> {
  for (let left = frames; left > 0 && !holds(); left--) await frame();
  return holds();
}
