// Lets the page call a function of the snippet, and keeps each call until `settle-call` brings its answer.
import { serialize } from './outgoing';

interface PendingCall {
  resolve(value: unknown): void;
  reject(reason: unknown): void;
}
interface Bridge {
  (payload: string): void;
  pending?: Record<string, PendingCall | undefined>;
}

const bridge = () => (globalThis as unknown as { __footlightBinding: Bridge }).__footlightBinding;

/** Each evaluation is a script of its own, so the table hangs on the one object that they all can reach. */
export function pendingCalls(): Record<string, PendingCall | undefined> {
  return (bridge().pending ??= {});
}

export function snippetFunction(callback: string): (...args: unknown[]) => Promise<unknown> {
  return (...args) => {
    // Random, so that an answer meant for the previous document cannot settle a call of this one.
    const call = crypto.getRandomValues(new Uint32Array(2)).join();
    const NativePromise = (async () => {})().constructor as PromiseConstructor;
    return new NativePromise((resolve, reject) => {
      pendingCalls()[call] = { resolve, reject };
      bridge()(serialize({ callback, call, args }));
    });
  };
}
