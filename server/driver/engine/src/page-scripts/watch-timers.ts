// Follows the short timers that the page sets in answer to events, such as a debounce, for the length of one action.

type SetTimer = (handler: unknown, delay?: number, ...rest: unknown[]) => number;
type Timers = Record<string, SetTimer>;

export interface TimerWatch {
  /** In milliseconds, until the last of them is due. Null if there is none. */
  timeLeft(): number | null;
  stop(): void;
}

/** A timer counts if it is due within `longestMs` of the event that led to it, so that a clock or a poll does not. */
export default function watchTimers(longestMs: number): TimerWatch {
  const timers = window as unknown as Timers;
  const dueTimes = new Map<unknown, number>();
  const restorers: (() => void)[] = [];
  /** While a followed timer runs, the time of its event. */
  let origin: number | undefined;
  let isStopped = false;

  function wrap(name: string, call: (original: SetTimer, ...args: Parameters<SetTimer>) => number): void {
    const original = timers[name];
    if (!original) return;
    const proxy = new Proxy(original, { apply: (_, __, args: Parameters<SetTimer>) => call(original, ...args) });
    timers[name] = proxy;
    restorers.push(() => timers[name] === proxy && (timers[name] = original));
  }

  function follow(set: SetTimer, handler: unknown, delay?: number, ...rest: unknown[]): number {
    const now = performance.now();
    const cause = origin ?? (Reflect.get(window, 'event') ? now : -Infinity);
    const due = now + (Number(delay) || 0);
    if (isStopped || typeof handler !== 'function' || due > cause + longestMs) return set(handler, delay, ...rest);
    const id = set(
      (...args: unknown[]) => {
        dueTimes.delete(id);
        origin = cause;
        try {
          Reflect.apply(handler, window, args);
        } finally {
          origin = undefined;
        }
      },
      delay,
      ...rest,
    );
    dueTimes.set(id, due);
    return id;
  }

  function forget(clear: SetTimer, id: unknown): number {
    dueTimes.delete(id);
    return clear(id);
  }

  for (const name of ['setTimeout', 'setInterval']) wrap(name, follow);
  for (const name of ['clearTimeout', 'clearInterval']) wrap(name, forget);
  return {
    timeLeft: () => (dueTimes.size ? Math.max(0, Math.max(...dueTimes.values()) - performance.now()) : null),
    stop() {
      isStopped = true;
      for (const restore of restorers) restore();
    },
  };
}
