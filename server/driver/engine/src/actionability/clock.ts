// The engine's frames and delays, kept apart from the page's so that the page's can be counted.

export type Cancel = () => void;

type Priority = 'user-blocking' | 'user-visible';

declare const scheduler: {
  postTask(task: () => void, options: { delay: number; priority: Priority; signal: AbortSignal }): Promise<void>;
};

/** How long to hope for a frame. An iframe that is out of sight gets none, whereas a visible page is only slow. */
const frameTimeout = (): number => (document.hidden || window.parent !== window ? 100 : 1000);
const nothing = (): void => undefined;

let ownFrameRequests = 0;
let ownTimers = 0;

/** Unlike `setTimeout`, this also works in a document that is sandboxed without scripts. */
export function afterDelay(ms: number, task: () => void, priority: Priority = 'user-blocking'): Cancel {
  const controller = new AbortController();
  const delay = Math.max(0, Math.round(ms));
  scheduler.postTask(task, { delay, priority, signal: controller.signal }).catch(nothing);
  return () => controller.abort(null);
}

export function onFrame(task: () => void): Cancel {
  ownFrameRequests++;
  const id = requestAnimationFrame(task);
  return () => cancelAnimationFrame(id);
}

/** Ends only after the page's timers that were due by then, however late the process gets to run. */
export function sleep(ms: number): Promise<void> {
  return new Promise(resolve => afterDelay(ms, resolve, 'user-visible'));
}

/** Waits for something that comes with a frame, and settles for `fallback` in a document that draws none. */
export function withinFrame<T>(subscribe: (resolve: (value: T) => void) => Cancel, fallback: T): Promise<T> {
  return new Promise(resolve => {
    const finish = (value: T) => {
      for (const cancel of cancels) cancel();
      resolve(value);
    };
    const cancels = [subscribe(finish), afterDelay(frameTimeout(), () => finish(fallback))];
  });
}

export function nextFrame(): Promise<void> {
  return withinFrame<undefined>(resolve => onFrame(() => resolve(undefined)), undefined);
}

// All of a document's worlds draw these ids from the same two counters, so the ids that we did not take are the page's.

export function pageFrameRequests(): number {
  const id = requestAnimationFrame(nothing);
  cancelAnimationFrame(id);
  return id - ++ownFrameRequests;
}

export function pageTimers(): number {
  const id = setTimeout(nothing);
  clearTimeout(id);
  return id - ++ownTimers;
}
