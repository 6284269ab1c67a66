// The fake clock as data, and what each command does to it. The snippet runtime and the page both bundle this file.

export interface ClockState {
  /** How many commands have led to it. */
  revision: number;
  /** The real time at which it was true. */
  realTime: number;
  /** Monotonic milliseconds, which drive the timers and `performance.now`. */
  ticks: number;
  /** `performance.timeOrigin`. */
  origin: number;
  /** The time of day at tick 0. */
  offset: number;
  /** If set, the time of day stands still at this, while the ticks go on. */
  fixedTime?: number;
  isPaused: boolean;
}

export type ClockCommand =
  | { name: 'setTime'; time: number; isFixed: boolean }
  | { name: 'runFor' | 'fastForward'; ms: number }
  | { name: 'pauseAt'; time: number }
  | { name: 'resume' };

export function wallTime(state: ClockState): number {
  return state.fixedTime ?? Math.round(state.offset + state.ticks);
}

/** The same clock, later. */
export function stateAt(state: ClockState, realTime: number): ClockState {
  const elapsed = state.isPaused ? 0 : Math.max(realTime - state.realTime, 0);
  return { ...state, realTime, ticks: state.ticks + elapsed };
}

export function applyCommand(before: ClockState, command: ClockCommand): ClockState {
  const state = { ...before, revision: before.revision + 1 };
  switch (command.name) {
    case 'setTime':
      return { ...state, offset: command.time - state.ticks, fixedTime: command.isFixed ? command.time : undefined };
    case 'runFor':
    case 'fastForward':
      return { ...state, ticks: state.ticks + Math.ceil(command.ms) };
    case 'pauseAt': {
      const ticks = state.ticks + Math.max(command.time - wallTime(state), 0);
      return { ...state, ticks, offset: command.time - ticks, isPaused: true };
    }
    case 'resume':
      return { ...state, isPaused: false };
  }
}
