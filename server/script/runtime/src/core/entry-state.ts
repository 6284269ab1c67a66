// What the running entry has done so far. Between entries, it is the last one's.
import type { EntrySettings, Kind } from '../generated';

export class EntryState {
  /** Whether it has done anything but read. */
  hasActed = false;
  /** What its latest API call was and gave, which decides between an action and an extraction. */
  latest: { kind: Kind; value: unknown } | undefined;
  readonly softFailures: unknown[] = [];
  /** A pasted script has launched a browser and not yet closed it, so the entry lasts while that script works. */
  isRunningScript = false;
  /** Work that it must wait for after its last line, such as the bodies of pasted tests. */
  readonly followUps: (() => Promise<unknown>)[] = [];
  isOver = false;

  constructor(readonly settings: EntrySettings) {}

  get expectTimeout(): number {
    return this.settings.expectTimeoutMs ?? this.settings.timeoutMs;
  }
}

export let entry = new EntryState({
  entryId: 0,
  timeoutMs: 0,
  page: 0,
  env: {},
  generation: 0,
  isStep: false,
  usesProfile: false,
  project: '',
  platform: 'linux',
});

export function beginEntry(settings: EntrySettings): EntryState {
  return (entry = new EntryState(settings));
}

export function takeSoftFailures(): unknown[] {
  return entry.softFailures.splice(0);
}

/** Notes an action, and gives back its result. An entry that ends in that result is reported as an action. */
export function acted(): undefined;
export function acted<T>(value: T): T;
export function acted(value?: unknown): unknown {
  entry.hasActed = true;
  entry.latest = { kind: 'action', value };
  return value;
}

/** Notes a read whose result may be undefined, so that it is not taken for an action's. */
export function extracted<T>(value: T): T {
  entry.latest = { kind: 'extraction', value };
  return value;
}
