// Events on an API object: Node's listener methods, and waiting for one.
import { ApiObject } from './api-object';
import { runCallback } from './callbacks';
import { acted } from './entry-state';
import { TimeoutError } from './errors';
import { withoutStack, type Params, type Site } from './host';
import { callback, oneOf, optional, pick, type Options } from './validate';
import { waitWithLog } from './waiter';

type Listener = (...args: never[]) => unknown;
export type Predicate = (value: never) => unknown;

interface Subscription {
  listener: Listener;
  once: boolean;
  /** One of the runtime's own, which a snippet can neither see nor remove. */
  hidden?: boolean;
}

function checkListener(listener: unknown): void {
  if (typeof listener === 'function') return;
  throw new TypeError(`The "listener" argument must be of type Function. Received type ${typeof listener}`);
}

/** The calls of async handlers that are under way, for `behavior: 'wait'` and `'ignoreErrors'`. */
export class RunningHandlers {
  readonly #running = new Set<{ finished?: Promise<unknown>; isIgnored: boolean }>();

  run(where: string, handler: () => unknown): void {
    const run: { finished?: Promise<unknown>; isIgnored: boolean } = { isIgnored: false };
    run.finished = runCallback(where, () => {
      const result = handler();
      if (!(result instanceof Promise)) return undefined;
      return result.catch(error => {
        if (!run.isIgnored) throw error;
      });
    });
    if (!run.finished) return;
    this.#running.add(run);
    void run.finished.then(() => this.#running.delete(run));
  }

  async finish(api: string, options: Options): Promise<void> {
    const { behavior } = pick(api, options, { behavior: oneOf('wait', 'ignoreErrors', 'default') });
    if (behavior === 'ignoreErrors') for (const run of this.#running) run.isIgnored = true;
    if (behavior === 'wait') await Promise.all([...this.#running].map(run => run.finished));
  }
}

export abstract class Emitter extends ApiObject {
  readonly #subscriptions = new Map<string, Subscription[]>();
  readonly #running = new Map<string, RunningHandlers>();
  #maxListeners = 0;

  /** Called before an event gets its first listener, and after it has lost its last. */
  _listeningChanged?(event: string, listening: boolean): void;

  /** The events after which no others will come, each with the error for those who still wait. */
  _finalEvents(): Record<string, () => string> {
    return {};
  }

  #add(event: string, subscription: Subscription, first = false): this {
    checkListener(subscription.listener);
    const others = this.#subscriptions.get(event) ?? [];
    if (others.length === 0) this._listeningChanged?.(event, true);
    this.#subscriptions.set(event, first ? [subscription, ...others] : [...others, subscription]);
    return this;
  }

  #remove(event: string, matches: (subscription: Subscription) => boolean): void {
    const remaining = this.#subscriptions.get(event)?.filter(subscription => !matches(subscription));
    if (!remaining) return;
    if (remaining.length > 0) return void this.#subscriptions.set(event, remaining);
    this.#subscriptions.delete(event);
    this._listeningChanged?.(event, false);
  }

  /** Listens until the function that it gives is called. */
  _watch(event: string, listener: Listener): () => void {
    const subscription = { listener, once: false, hidden: true };
    this.#add(event, subscription);
    return () => this.#remove(event, other => other === subscription);
  }

  on(event: string, listener: Listener): this {
    return acted(this.#add(event, { listener, once: false }));
  }

  addListener(event: string, listener: Listener): this {
    return this.on(event, listener);
  }

  once(event: string, listener: Listener): this {
    return acted(this.#add(event, { listener, once: true }));
  }

  prependListener(event: string, listener: Listener): this {
    return acted(this.#add(event, { listener, once: false }, true));
  }

  prependOnceListener(event: string, listener: Listener): this {
    return acted(this.#add(event, { listener, once: true }, true));
  }

  off(event: string, listener: Listener): this {
    checkListener(listener);
    const last = this.#subscriptions.get(event)?.findLast(subscription => subscription.listener === listener);
    this.#remove(event, subscription => subscription === last);
    return acted(this);
  }

  removeListener(event: string, listener: Listener): this {
    return this.off(event, listener);
  }

  removeAllListeners(event?: string, options?: Options): this | Promise<void> {
    for (const name of event === undefined ? this.eventNames() : [event]) this.#remove(name, ({ hidden }) => !hidden);
    if (!options) return acted(this);
    const running = [...this.#running].filter(([name]) => event === undefined || name === event);
    const api = `${this._api}.removeAllListeners`;
    return Promise.all(running.map(([, handlers]) => handlers.finish(api, options))).then(() => acted());
  }

  listeners(event: string): Listener[] {
    return (this.#subscriptions.get(event) ?? []).filter(({ hidden }) => !hidden).map(({ listener }) => listener);
  }

  listenerCount(event: string): number {
    return this.listeners(event).length;
  }

  eventNames(): string[] {
    return [...this.#subscriptions.keys()].filter(event => this.listenerCount(event) > 0);
  }

  setMaxListeners(count: number): this {
    this.#maxListeners = count;
    return acted(this);
  }

  getMaxListeners(): number {
    return this.#maxListeners;
  }

  emit(event: string, ...args: unknown[]): boolean {
    const subscriptions = this.#subscriptions.get(event);
    if (!subscriptions) return false;
    const running = this.#running.get(event) ?? new RunningHandlers();
    this.#running.set(event, running);
    for (const subscription of subscriptions) {
      if (subscription.once) this.#remove(event, other => other === subscription);
      running.run(`a listener for "${event}"`, () => subscription.listener.apply(this, args as never[]));
    }
    return true;
  }

  /** `owner` is the page or context whose closing ends the wait. */
  async _waitForEvent(
    event: string,
    argument: Predicate | Options,
    owner?: Omit<Params<'wait'>, 'log'>,
  ): Promise<unknown> {
    const options = typeof argument === 'function' ? { predicate: argument } : argument;
    const site = this._timedSite('waitForEvent', [event, argument], options);
    const predicate = optional(callback<Predicate>)(options?.predicate ?? undefined, `${site.api}: predicate`);
    // Only a page logs what it waits for.
    const log = this._api === 'page' ? [`waiting for event "${event}"`] : [];
    return this._waitFor(site, event, { ...owner, log }, predicate);
  }

  async _waitFor(site: Site, event: string, params: Params<'wait'>, predicate?: Predicate) {
    try {
      return await waitWithLog<unknown>(site, params, (resolve, reject) => {
        const consider = async (value: never) => {
          if (!predicate || (await predicate(value))) resolve(value);
        };
        const stops = [this._watch(event, (value: never) => void consider(value).catch(reject))];
        for (const [final, message] of Object.entries(this._finalEvents())) {
          if (final === event) continue;
          stops.push(this._watch(final, () => reject(withoutStack(new Error(`${site.api}: ${message()}`)))));
        }
        return () => stops.forEach(stop => stop());
      });
    } catch (error) {
      if (error instanceof TimeoutError && error.message.startsWith(site.api)) {
        error.message = error.message.replace('ms exceeded.', `ms exceeded while waiting for event "${event}"`);
      }
      throw error;
    }
  }
}
