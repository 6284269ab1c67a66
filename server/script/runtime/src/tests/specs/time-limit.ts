// A test's, a hook's or a fixture's allowance of time, which is spent only while its code is being waited for.
import { native } from '../../core/native';
import { clearTimeout, setTimeout, type Timer } from '../../core/timers';
import type { Piece } from '../test-run';

export class TimeLimit {
  #spent = 0;
  #running: { since: number; expire(): void; timer?: Timer } | undefined;

  /** 0 means no limit. */
  constructor(private allowed: number) {}

  get ms(): number {
    return this.allowed;
  }

  get left(): number {
    const spent = this.#spent + (this.#running ? native.now() - this.#running.since : 0);
    return this.allowed > 0 ? Math.max(this.allowed - spent, 0) : Infinity;
  }

  change(ms: number): void {
    const resume = this.suspend();
    this.allowed = ms;
    resume();
  }

  start(expire: () => void): void {
    const { left } = this;
    this.#running = {
      since: native.now(),
      expire,
      timer: left < 2 ** 31 ? setTimeout(expire, Math.ceil(left)) : undefined,
    };
  }

  /** Stops the clock. Gives the function that has it go on as it was. */
  suspend(): () => void {
    const running = this.#running;
    if (!running) return () => undefined;
    clearTimeout(running.timer);
    this.#spent += native.now() - running.since;
    this.#running = undefined;
    return () => this.start(running.expire);
  }
}

/** `isOwn` is whether a fixture has a limit to itself. */
export function timeoutMessage({ hook, fixture }: Piece, ms: number, isOwn: boolean): string {
  if (fixture && isOwn) return `Fixture "${fixture.name}" timeout of ${ms}ms exceeded during ${fixture.part}.`;
  if (fixture?.part === 'teardown') return `Tearing down "${fixture.name}" exceeded the test timeout of ${ms}ms.`;
  if (fixture) return `Test timeout of ${ms}ms exceeded while setting up "${fixture.name}".`;
  if (hook?.kind.endsWith('All')) return `"${hook.kind}" hook timeout of ${ms}ms exceeded.`;
  return `Test timeout of ${ms}ms exceeded${hook ? ` while running "${hook.kind}" hook` : ''}.`;
}
