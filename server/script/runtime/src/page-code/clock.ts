// `context.clock`. Each document runs its own copy; this side keeps the state that new documents start from.
import {
  applyCommand,
  wallTime,
  type ClockCommand,
  type ClockState,
  stateAt,
} from '../../../../driver/engine/src/page-scripts/shared/clock-state';
import type { BrowserContext } from '../api/browser-context';
import { ApiObject } from '../core/api-object';
import { acted } from '../core/entry-state';
import { notify } from '../core/host';
import { packBuiltin } from './evaluation';
import { runInFutureDocuments, runInOpenDocuments } from './scope';

type Time = number | string | Date;

function parseTime(api: string, time: Time): number {
  const ms = new Date(time).getTime();
  if (time === null || Number.isNaN(ms)) throw new Error(`${api}: Invalid date: ${time}`);
  return ms;
}

/** Milliseconds, or `ss`, `mm:ss` or `hh:mm:ss`. */
function parseDuration(api: string, ticks: number | string): number {
  if (typeof ticks === 'number' && Number.isFinite(ticks)) return ticks;
  if (!ticks) return 0;
  if (typeof ticks !== 'string' || !/^(\d\d:){0,2}\d\d?$/.test(ticks))
    throw new Error(`${api}: Clock only understands numbers, 'mm:ss' and 'hh:mm:ss'`);
  const parts = ticks.split(':').map(Number);
  if (parts.some(part => part >= 60)) throw new Error(`${api}: Invalid time ${ticks}`);
  return parts.reduce((seconds, part) => seconds * 60 + part) * 1000;
}

export class Clock extends ApiObject {
  #state: ClockState | undefined;
  /** The init script with the latest state. The very first is kept too, to stay ahead of the user's own scripts. */
  #latestScript: number | undefined;
  readonly #context: BrowserContext;

  constructor(context: BrowserContext) {
    super();
    this.#context = context;
  }

  get _api(): string {
    return 'clock';
  }

  override _code(): string {
    return 'page.clock';
  }

  async install(options?: { time?: Time }): Promise<void> {
    const time = parseTime('clock.install', options?.time ?? Date.now());
    return this.#send('install', options, { name: 'setTime', time, isFixed: false });
  }

  async setSystemTime(time: Time): Promise<void> {
    return this.#send('setSystemTime', time, {
      name: 'setTime',
      time: parseTime('clock.setSystemTime', time),
      isFixed: false,
    });
  }

  async setFixedTime(time: Time): Promise<void> {
    return this.#send('setFixedTime', time, {
      name: 'setTime',
      time: parseTime('clock.setFixedTime', time),
      isFixed: true,
    });
  }

  async runFor(ticks: number | string): Promise<void> {
    const ms = parseDuration('clock.runFor', ticks);
    if (ms < 0) throw new Error('clock.runFor: TypeError: Negative ticks are not supported');
    return this.#send('runFor', ticks, { name: 'runFor', ms });
  }

  async fastForward(ticks: number | string): Promise<void> {
    const ms = parseDuration('clock.fastForward', ticks);
    if (ms < 0) throw new Error('clock.fastForward: Error: Cannot fast-forward to the past');
    return this.#send('fastForward', ticks, { name: 'fastForward', ms });
  }

  async pauseAt(time: Time): Promise<void> {
    const ms = parseTime('clock.pauseAt', time);
    if (ms < wallTime(this.#stateNow(0))) throw new Error('clock.pauseAt: Error: Cannot fast-forward to the past');
    return this.#send('pauseAt', time, { name: 'pauseAt', time: ms });
  }

  async resume(): Promise<void> {
    return this.#send('resume', undefined, { name: 'resume' });
  }

  /** A clock that has not been used yet starts at `start`. As in Playwright, that is 1970 unless a time is set. */
  #stateNow(start: number): ClockState {
    const realTime = Date.now();
    if (this.#state) return stateAt(this.#state, realTime);
    return { revision: 0, realTime, ticks: 0, origin: start, offset: start, isPaused: false };
  }

  async #send(method: string, arg: unknown, command: ClockCommand): Promise<void> {
    const site = this._site(method, arg);
    const before = this.#stateNow(command.name === 'setTime' ? command.time : 0);
    this.#state = applyCommand(before, command);
    const script = await runInFutureDocuments(site, this.#context, packBuiltin('clock', { state: this.#state }));
    if (this.#latestScript !== undefined)
      notify('removeInitScript', { context: this.#context._id, script: this.#latestScript });
    if (before.revision > 0) this.#latestScript = script;

    const errors = await runInOpenDocuments(site.api, this.#context, packBuiltin('clock', { state: before, command }));
    const timerError = errors.find(Boolean);
    if (timerError) throw new Error(`${site.api}: ${timerError}`);
    acted();
  }
}
