// Times the document's frames, for as long as an agent is at work on it.
import { onFrame, sleep } from '../actionability/clock';

const KEPT_FRAMES = 3600;
const IDLE_MS = 30_000;
const LEAST_WINDOW_MS = 1000;

let ends: number[] = [];
let wantedUntil = 0;
let startedAt: number | undefined;

function note(): void {
  // The time that a frame is given is when it was due, however late the page has made it.
  const now = performance.now();
  if (ends.push(now) > KEPT_FRAMES) ends.shift();
  if (now < wantedUntil) onFrame(note);
  else startedAt = undefined;
}

export function keepTimingFrames(): number {
  wantedUntil = performance.now() + IDLE_MS;
  if (startedAt === undefined) {
    [ends, startedAt] = [[], performance.now()];
    onFrame(note);
  }
  return startedAt;
}

export async function frameTimes(windowMs: number): Promise<number[]> {
  const missing = keepTimingFrames() + Math.min(windowMs, LEAST_WINDOW_MS) - performance.now();
  if (missing > 0) await sleep(missing);
  const from = performance.now() - windowMs;
  return ends.flatMap((end, index) => (index > 0 && end > from ? end - (ends[index - 1] as number) : []));
}
