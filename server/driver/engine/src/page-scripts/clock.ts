// `page.clock` in one document: points everything that tells the time or sets a timer at a fake clock.
import type { ClockCommand, ClockState } from './shared/clock-state';
import { FakeClock } from './shared/fake-clock';

const FRAME_MS = 16;
const IDLE_MS = 50;
const MAX_DELAY = 2 ** 31 - 1;

function define(object: object, name: string, get: () => unknown): void {
  Object.defineProperty(object, name, { get, configurable: true });
}

function fakeDate(clock: FakeClock): void {
  const NativeDate = Date;
  NativeDate.now = () => clock.now;
  globalThis.Date = new Proxy(NativeDate, {
    apply: () => new NativeDate(clock.now).toString(),
    construct: (target, args, newTarget) => Reflect.construct(target, args.length ? args : [clock.now], newTarget),
  });

  const { prototype } = Intl.DateTimeFormat;
  const { formatToParts } = prototype;
  const nativeFormat = Object.getOwnPropertyDescriptor(prototype, 'format')?.get;
  prototype.formatToParts = function (date = clock.now) {
    return formatToParts.call(this, date);
  };
  define(prototype, 'format', function (this: Intl.DateTimeFormat) {
    const format = nativeFormat?.call(this) as Intl.DateTimeFormat['format'];
    return (date: Date | number = clock.now) => format(date);
  });
}

interface Instant {
  toZonedDateTimeISO(zone: string): Record<string, () => unknown>;
}
interface TemporalApi {
  Now: { timeZoneId(): string };
  Instant: { fromEpochMilliseconds(ms: number): Instant };
}

function fakeTemporal(clock: FakeClock): void {
  const temporal = Reflect.get(globalThis, 'Temporal') as TemporalApi | undefined;
  if (!temporal) return;
  const instant = () => temporal.Instant.fromEpochMilliseconds(clock.now);
  const zoned = (zone = temporal.Now.timeZoneId()) => instant().toZonedDateTimeISO(zone);
  Object.assign(temporal.Now, {
    instant,
    zonedDateTimeISO: zoned,
    plainDateTimeISO: (zone?: string) => zoned(zone).toPlainDateTime?.(),
    plainDateISO: (zone?: string) => zoned(zone).toPlainDate?.(),
    plainTimeISO: (zone?: string) => zoned(zone).toPlainTime?.(),
  });
}

function fakePerformance(clock: FakeClock): void {
  performance.now = () => clock.state.ticks;
  define(performance, 'timeOrigin', () => clock.state.origin);
  const stamps = new WeakMap<Event, number>();
  define(Event.prototype, 'timeStamp', function (this: Event) {
    if (!stamps.has(this)) stamps.set(this, clock.state.ticks);
    return stamps.get(this);
  });
}

function fakeTimers(clock: FakeClock): void {
  const nativeSetTimeout = setTimeout.bind(globalThis);
  const timerSetter =
    (repeats: boolean) =>
    (handler: TimerHandler, delay?: unknown, ...args: unknown[]) => {
      // A handler in a string is the page's own code, and is left to the browser and its content security policy.
      const run = () => (typeof handler === 'function' ? handler.apply(globalThis, args) : nativeSetTimeout(handler));
      return clock.addTimer(
        run,
        Number(delay) > 0 && Number(delay) <= MAX_DELAY ? Math.floor(Number(delay)) : 0,
        repeats,
      );
    };
  Object.assign(globalThis, {
    setTimeout: timerSetter(false),
    setInterval: timerSetter(true),
    requestAnimationFrame: (callback: FrameRequestCallback) =>
      clock.addTimer(() => callback(clock.state.ticks), FRAME_MS - (clock.state.ticks % FRAME_MS)),
    requestIdleCallback: (callback: IdleRequestCallback, options?: IdleRequestOptions) =>
      clock.addTimer(
        () => callback({ didTimeout: false, timeRemaining: () => 0 }),
        Math.min(clock.hasTimers ? IDLE_MS : 0, options?.timeout || IDLE_MS),
      ),
  });
  for (const name of ['clearTimeout', 'clearInterval', 'cancelAnimationFrame', 'cancelIdleCallback'] as const) {
    const nativeClear = globalThis[name].bind(globalThis);
    globalThis[name] = (id?: number) => void (clock.removeTimer(Number(id)) || nativeClear(id ?? 0));
  }
  AbortSignal.timeout = ms => {
    const controller = new AbortController();
    clock.addTimer(() => controller.abort(new DOMException('signal timed out', 'TimeoutError')), ms);
    return controller.signal;
  };
}

/** As an init script it is given a state alone. An open document is given a command, and the state before it. */
export default function controlClock(request: { state: ClockState; command?: ClockCommand }): unknown {
  const { state, command } = request;
  const key = Symbol.for('footlight.clock');
  let clock = Reflect.get(globalThis, key) as FakeClock | undefined;
  if (!clock) {
    clock = new FakeClock(state);
    Object.defineProperty(globalThis, key, { value: clock });
    for (const fake of [fakeDate, fakeTemporal, fakePerformance, fakeTimers]) fake(clock);
  }
  return command ? clock.obey(state.revision, command) : clock.reset(state);
}
