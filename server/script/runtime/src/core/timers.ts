// Timers, each tied to the entry that made it. The host asks when the next one is due.
import { runCallback } from './callbacks';
import { entry } from './entry-state';
import { native } from './native';

const MAX_DELAY = 2 ** 31 - 1;
const timers = new Map<number, Timer>();
let lastId = 0;

/** Has the methods of Node's `Timeout`, which pasted code may call. */
class Timer {
  readonly _id = ++lastId;
  readonly _entryId = entry.settings.entryId;
  _due = 0;

  constructor(
    readonly _run: () => unknown,
    readonly _delay: number,
    readonly _repeats: boolean,
  ) {
    this.refresh();
  }

  refresh(): this {
    this._due = native.now() + this._delay;
    timers.set(this._id, this);
    return this;
  }

  ref(): this {
    return this;
  }

  unref(): this {
    return this;
  }

  [Symbol.toPrimitive](): number {
    return this._id;
  }
}

type Callback = (...args: never[]) => unknown;

function start(callback: Callback, delay: number, args: unknown[], repeats: boolean): Timer {
  if (typeof callback !== 'function') {
    throw new TypeError(`The "callback" argument must be of type function. Received ${typeof callback}`);
  }
  return new Timer(() => callback(...(args as never[])), delay, repeats);
}

function clamp(delay: unknown): number {
  return Number(delay) >= 1 && Number(delay) <= MAX_DELAY ? Number(delay) : 1;
}

export function setTimeout(callback: Callback, delay?: number, ...args: unknown[]): Timer {
  return start(callback, clamp(delay), args, false);
}

export function setInterval(callback: Callback, delay?: number, ...args: unknown[]): Timer {
  return start(callback, clamp(delay), args, true);
}

export function setImmediate(callback: Callback, ...args: unknown[]): Timer {
  return start(callback, 0, args, false);
}

export function clearTimeout(timer: Timer | number | undefined): void {
  timers.delete(Number(timer));
}

export function sleep(ms: number): Promise<void> {
  return new Promise(resolve => setTimeout(resolve, ms));
}

export function firstTimer(): Timer | undefined {
  let first: Timer | undefined;
  for (const timer of timers.values()) if (!first || timer._due < first._due) first = timer;
  return first;
}

export function fire(timer: Timer): void {
  if (timer._repeats) timer.refresh();
  else timers.delete(timer._id);
  runCallback('a timer', timer._run);
}

export function hasTimer(matches: (timer: Timer) => boolean): boolean {
  for (const timer of timers.values()) if (matches(timer)) return true;
  return false;
}

export function dropTimers(entryId: number): void {
  for (const [id, timer] of timers) if (timer._entryId === entryId) timers.delete(id);
}

export function dropAllTimers(): void {
  timers.clear();
}
