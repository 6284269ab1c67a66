// `AbortController` and `AbortSignal`.
import { runCallback } from '../core/callbacks';
import { setTimeout } from '../core/timers';

interface AbortEvent {
  type: 'abort';
  target: AbortSignal;
}
type Listener = (event: AbortEvent) => unknown;

export class AbortSignal {
  onabort: Listener | null = null;
  #aborted = false;
  #reason: unknown;
  readonly #listeners = new Set<Listener>();

  static abort(reason?: unknown): AbortSignal {
    const signal = new AbortSignal();
    signal._abort(reason);
    return signal;
  }

  static timeout(ms: number): AbortSignal {
    const signal = new AbortSignal();
    setTimeout(() => signal._abort(new DOMException('The operation was aborted due to timeout', 'TimeoutError')), ms);
    return signal;
  }

  static any(sources: Iterable<AbortSignal>): AbortSignal {
    const signal = new AbortSignal();
    for (const source of sources) {
      if (source.aborted) signal._abort(source.reason);
      else source.addEventListener('abort', () => signal._abort(source.reason));
    }
    return signal;
  }

  get aborted(): boolean {
    return this.#aborted;
  }

  get reason(): unknown {
    return this.#reason;
  }

  throwIfAborted(): void {
    if (this.#aborted) throw this.#reason;
  }

  addEventListener(type: string, listener: Listener): void {
    if (type === 'abort') this.#listeners.add(listener);
  }

  removeEventListener(type: string, listener: Listener): void {
    if (type === 'abort') this.#listeners.delete(listener);
  }

  _abort(reason: unknown = new DOMException('This operation was aborted', 'AbortError')): void {
    if (this.#aborted) return;
    this.#aborted = true;
    this.#reason = reason;
    const event: AbortEvent = { type: 'abort', target: this };
    for (const listener of [this.onabort, ...this.#listeners])
      runCallback('an abort listener', () => listener?.call(this, event));
    this.#listeners.clear();
  }
}

export class AbortController {
  readonly signal = new AbortSignal();

  abort(reason?: unknown): void {
    this.signal._abort(reason);
  }
}
