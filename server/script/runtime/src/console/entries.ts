// Runs console entries, and tells the host how each ended.
import { reportError } from '../core/callbacks';
import { beginEntry, entry, takeSoftFailures, type EntryState } from '../core/entry-state';
import { failure } from '../core/errors';
import { toFailure } from '../core/failure';
import { dropCalls, hasPendingCalls } from '../core/host';
import { native, send } from '../core/native';
import type { Sent } from '../core/sent';
import { dropAllTimers, dropTimers, hasTimer } from '../core/timers';
import type { EntrySettings, Failure, Kind, Outcome } from '../generated';
import { load } from '../modules/loader';
import type { Entry } from '../worker-interface';
import { Declarations } from './declarations';
import { toJsonValue, typeOf } from './json-value';

class Run {
  readonly #state: EntryState;
  readonly #declarations: Declarations;
  #idleSince: number | undefined;
  /** Set while the entry's own code is done but a script that it started is not. */
  #whenQuiet: (() => void) | undefined;

  constructor(settings: EntrySettings) {
    // A timer from before the test started over would act in the middle of it.
    if (settings.generation !== entry.settings.generation) dropAllTimers();
    this.#state = beginEntry(settings);
    this.#declarations = new Declarations(settings.generation);
  }

  get id(): number {
    return this.#state.settings.entryId;
  }

  async start(code: Entry): Promise<void> {
    const state = this.#state;
    try {
      const completion = await code((name, get, set) => this.#declarations.keep(name, get, set), load);
      const value = await completion?.[0];
      const kind = completion ? this.#kindOf(value) : 'action';
      for (const followUp of state.followUps) if (!state.isOver) await followUp();
      if (state.isRunningScript) await new Promise<void>(resolve => (this.#whenQuiet = resolve));
      if (state.isOver) return;
      const softFailures = takeSoftFailures();
      if (softFailures.length > 0) return this.#end({ error: toFailure(softFailures[0], softFailures.slice(1)) });
      // The host keeps the time.
      this.#end({ outcome: { kind, type: typeOf(value), value: toJsonValue(value), durationMs: 0 } });
    } catch (error) {
      this.#fail(error);
    }
  }

  #kindOf(value: unknown): Kind {
    const { latest, hasActed } = this.#state;
    if (latest && latest.value === value) {
      // `const response = await page.goto(url); response` asks to see the response.
      return value !== undefined && this.#declarations.holds(value) ? 'extraction' : latest.kind;
    }
    return value === undefined && hasActed ? 'action' : 'extraction';
  }

  #fail(error: unknown): void {
    if (!this.#state.isOver) this.#end({ error: toFailure(error, takeSoftFailures()) });
  }

  #end(result: { outcome: Sent<Outcome> } | { error: Failure }): void {
    send({ type: 'done', entryId: this.id, ...result });
    this.close();
  }

  close(): void {
    if (this.#state.isOver) return;
    this.#state.isOver = true;
    this.#declarations.commit();
  }

  abandon(): void {
    this.close();
    takeSoftFailures();
  }

  /** When `wake` is needed: to end an entry that waits for something that nothing is working on. */
  nextWake(): number | undefined {
    if (this.#state.isOver) return undefined;
    const { id } = this;
    if (this.#whenQuiet) {
      return hasPendingCalls(id) || hasTimer(timer => timer._entryId === id && !timer._repeats) ? undefined : 0;
    }
    const { timeoutMs } = this.#state.settings;
    const isBusy = hasPendingCalls() || hasTimer(timer => timer._entryId === id || !timer._repeats);
    this.#idleSince = isBusy || timeoutMs === 0 ? undefined : (this.#idleSince ?? native.now());
    return this.#idleSince === undefined ? undefined : this.#idleSince + timeoutMs;
  }

  wake(): void {
    const whenQuiet = this.#whenQuiet;
    this.#whenQuiet = undefined;
    if (whenQuiet) return whenQuiet();
    const { timeoutMs } = this.#state.settings;
    const reason = 'The entry is waiting for a promise that has not settled, with no call or timer under way.';
    this.#fail(failure('TIMEOUT', `Timeout ${timeoutMs}ms exceeded. ${reason}`));
  }

  /** A script that nobody awaits still fails its entry, as it would fail in Node. */
  unhandled(error: unknown): void {
    if (this.#state.isRunningScript && !this.#state.isOver) this.#fail(error);
    else reportError('a promise that nothing awaits', error);
  }
}

export let latestRun: Run | undefined;

export function startEntry(settings: EntrySettings, code: Entry): void {
  latestRun?.close();
  // These failed after their own entry had ended.
  for (const error of takeSoftFailures()) reportError('a soft assertion', error);
  latestRun = new Run(settings);
  void latestRun.start(code);
}

export function abandonEntry(entryId: number): void {
  dropCalls(entryId);
  dropTimers(entryId);
  if (latestRun?.id === entryId) latestRun.abandon();
}
