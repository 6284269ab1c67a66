// One document's fake clock: its time, its timers, and the real timer that drives them while it runs.
import { applyCommand, stateAt, wallTime, type ClockCommand, type ClockState } from './clock-state';

interface Timer {
  due: number;
  run(): void;
  interval?: number;
}

/** Far above the ids of real timers, which may have been set before the clock came. */
const FIRST_ID = 1e12;

export class FakeClock {
  readonly #real = {
    now: Date.now,
    setTimeout: setTimeout.bind(globalThis),
    clearTimeout: clearTimeout.bind(globalThis),
  };
  readonly #timers = new Map<number, Timer>();
  #nextId = FIRST_ID;
  #state: ClockState;
  #wakeUp: number | undefined;
  /** While a command fires timers, real time does not count. */
  #isAdvancing = false;
  #commands: Promise<unknown> = Promise.resolve();

  constructor(state: ClockState) {
    this.#state = state;
  }

  get state(): ClockState {
    if (!this.#isAdvancing) this.#state = stateAt(this.#state, this.#real.now());
    return this.#state;
  }

  get now(): number {
    return wallTime(this.state);
  }

  get hasTimers(): boolean {
    return this.#timers.size > 0;
  }

  /** Takes a later state while the document starts. Timers that earlier init scripts have set keep their delays. */
  reset(state: ClockState): void {
    const { ticks } = this.state;
    this.#state = state;
    for (const timer of this.#timers.values()) timer.due += this.state.ticks - ticks;
    this.#scheduleWakeUp();
  }

  addTimer(run: () => void, delay: number, repeats = false): number {
    // Without a least delay, a timer that sets itself again would keep a command from ever ending.
    const wait = Math.max(delay, this.#isAdvancing ? 1 : 0);
    this.#timers.set(this.#nextId, {
      run,
      due: this.state.ticks + wait,
      interval: repeats ? Math.max(delay, 1) : undefined,
    });
    this.#scheduleWakeUp();
    return this.#nextId++;
  }

  removeTimer(id: number): boolean {
    return this.#timers.delete(id);
  }

  /** Resolves to the first error that a timer threw. `revision` is that of the state which the command is meant for. */
  obey(revision: number, command: ClockCommand): Promise<string | undefined> {
    // A document that started a moment ago has the command's outcome already.
    const outcome = this.#commands.then(() => (this.#state.revision > revision ? undefined : this.#apply(command)));
    this.#commands = outcome;
    return outcome;
  }

  async #apply(command: ClockCommand): Promise<string | undefined> {
    const before = this.state;
    const after = applyCommand(before, command);
    let firstError: string | undefined;
    if (command.name !== 'setTime' && command.name !== 'resume') {
      this.#isAdvancing = true;
      // A jump lands first, so that each timer that it has passed fires once, and late.
      if (command.name !== 'runFor') this.#state = after;
      for (let due; (due = this.#firstTimer()) && due[1].due <= after.ticks;) {
        this.#state = { ...this.#state, ticks: Math.max(this.#state.ticks, due[1].due) };
        try {
          this.#fire(...due);
        } catch (error) {
          firstError ??= (error instanceof Error && error.stack) || String(error);
        }
        await nextTask();
      }
      this.#isAdvancing = false;
    }
    this.#state = { ...after, realTime: this.#real.now() };
    this.#scheduleWakeUp();
    return firstError;
  }

  #firstTimer(): [number, Timer] | undefined {
    let first: [number, Timer] | undefined;
    for (const entry of this.#timers) if (!first || entry[1].due < first[1].due) first = entry;
    return first;
  }

  #fire(id: number, timer: Timer): void {
    if (timer.interval) timer.due = this.state.ticks + timer.interval;
    else this.#timers.delete(id);
    timer.run();
  }

  #scheduleWakeUp(): void {
    this.#real.clearTimeout(this.#wakeUp);
    const first = this.#isAdvancing || this.#state.isPaused ? undefined : this.#firstTimer();
    if (first) this.#wakeUp = this.#real.setTimeout(() => this.#wake(), first[1].due - this.state.ticks);
  }

  #wake(): void {
    const first = this.#isAdvancing ? undefined : this.#firstTimer();
    try {
      if (first && first[1].due <= this.state.ticks) this.#fire(...first);
    } finally {
      this.#scheduleWakeUp();
    }
  }
}

/** Lets the promises that a timer has settled run before the next timer. A real timeout would add 4 ms each time. */
function nextTask(): Promise<void> {
  return new Promise(resolve => {
    const { port1, port2 } = new MessageChannel();
    port1.onmessage = () => {
      port1.close();
      resolve();
    };
    port2.postMessage(null);
  });
}
