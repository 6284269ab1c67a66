// The link to the host: calls and their replies, and its events.
import type { Calls, Event, Failure, ToRuntime } from '../generated';
import { acted, entry } from './entry-state';
import { failure, messageOf } from './errors';
import { send } from './native';
import type { Sent } from './sent';

/** As much of an `AbortSignal` as a call needs. */
export interface Signal {
  readonly aborted: boolean;
  readonly reason: unknown;
  addEventListener(type: 'abort', listener: () => void): void;
  removeEventListener(type: 'abort', listener: () => void): void;
}

/** The API call on whose behalf the host is called. */
export interface Site {
  /** Starts its error messages: `locator.click`. */
  api: string;
  /** The call as code. Without one, it does not show in the call log. */
  title?: string;
  /** In ms. 0 or absent means none. */
  timeout?: number;
  signal?: Signal;
}

export type Params<M extends keyof Calls> = { [Name in keyof Calls]: Sent<Calls[Name][0]> }[M];
export type Result<M extends keyof Calls> = Calls[M][1];

interface Pending {
  entryId: number;
  resolve(result: never): void;
  reject(error: unknown): void;
  /** Holds the stack at the time of the call, which has the user's line. */
  origin: Error;
  /** Runs however the call ends, even when it is dropped. */
  cleanUp?: () => void;
  isWait?: boolean;
}

const ABORTED = 'The operation was aborted';
const pending = new Map<number, Pending>();
let lastId = 0;

function take(id: number): Pending | undefined {
  const call = pending.get(id);
  pending.delete(id);
  call?.cleanUp?.();
  return call;
}

function abortError(message: string, cause: unknown): Error {
  const error = new Error(message, { cause });
  error.name = 'AbortError';
  return error;
}

function fail(id: number, error: unknown): void {
  const call = take(id);
  if (!call) return;
  if (error instanceof Error && !error.stack) error.stack = call.origin.stack;
  send({ type: 'end', id, error: messageOf(error) });
  call.reject(error);
}

function sendCall({ api, title, timeout, signal }: Site, method: keyof Calls, all: object): number {
  if (signal?.aborted) throw abortError(`${api}: ${ABORTED}`, signal.reason);
  const id = ++lastId;
  const { body, ...params } = all as { body?: Uint8Array };
  send({ type: 'call', id, api, title, timeout, method, params }, body);
  return id;
}

function track(id: number, { api, signal }: Site, call: Pending): void {
  pending.set(id, call);
  if (signal) {
    const abort = () => {
      const reason = call.isWait ? ABORTED : messageOf(signal.reason);
      fail(id, withoutStack(abortError(`${api}: ${reason}`, signal.reason)));
    };
    signal.addEventListener('abort', abort);
    call.cleanUp = () => signal.removeEventListener('abort', abort);
  }
}

/** Marks an error of ours to be given the stack of the call that it fails. */
export function withoutStack(error: Error): Error {
  error.stack = '';
  return error;
}

export function call<M extends keyof Calls>(site: Site, method: M, params: Params<M>): Promise<Result<M>> {
  const { promise, resolve, reject } = Promise.withResolvers<Result<M>>();
  try {
    const id = sendCall(site, method, params);
    // The stack is taken second, while the host is already at work.
    track(id, site, { entryId: entry.settings.entryId, resolve, reject, origin: new Error() });
  } catch (error) {
    reject(error);
  }
  return promise;
}

/** A call that does something and has no result. */
export function act<M extends keyof Calls>(site: Site, method: M, params: Params<M>): Promise<void> {
  return call(site, method, params).then(() => acted());
}

/** A call whose outcome concerns nobody, such as telling the host of a listener on a page that may have closed. */
export function notify<M extends keyof Calls>(method: M, params: Params<M>): void {
  send({ type: 'call', id: ++lastId, api: method, method, params });
}

/**
 * Waits for something that the runtime itself sees, while the host keeps the time and the call log.
 * `watch` starts looking and gives the function that stops it.
 */
export function wait<T>(
  site: Site,
  params: Params<'wait'>,
  watch: (resolve: (value: T) => void, reject: (error: unknown) => void) => () => void,
): Promise<T> {
  const origin = new Error();
  return new Promise((resolve, reject) => {
    const waiting: Pending = { entryId: entry.settings.entryId, resolve, reject, origin, isWait: true };
    const id = sendCall(site, 'wait', params);
    track(id, site, waiting);
    const succeed = (value: T) => {
      if (!take(id)) return;
      send({ type: 'end', id });
      resolve(value);
    };
    try {
      const stop = watch(succeed, error => fail(id, error));
      if (!pending.has(id)) return stop();
      const forgetSignal = waiting.cleanUp;
      waiting.cleanUp = () => {
        forgetSignal?.();
        stop();
      };
    } catch (error) {
      fail(id, error);
    }
  });
}

/** Whether any call is under way, or any of one entry. */
export function hasPendingCalls(entryId?: number): boolean {
  if (entryId === undefined) return pending.size > 0;
  for (const call of pending.values()) if (call.entryId === entryId) return true;
  return false;
}

/** They never settle, so the entry cannot resume. */
export function dropCalls(entryId: number): void {
  for (const [id, call] of pending) {
    if (call.entryId !== entryId) continue;
    send({ type: 'end', id, error: 'Cancelled' });
    take(id);
  }
}

type EventName = Event['name'];
export type EventOf<N extends EventName> = Extract<Event, { name: N }>;
export type EventHandlers<Context> = { [N in EventName]?: (event: EventOf<N>, context: Context) => void };
const subscribers = new Map<EventName, ((event: never) => void)[]>();

/** Subscribes for good. Handlers run in the order in which they were added. */
export function onHost<N extends EventName>(name: N, handler: (event: EventOf<N>) => void): void {
  subscribers.set(name, [...(subscribers.get(name) ?? []), handler]);
}

function toError({ code, message, details }: Failure, origin: Error): Error {
  const error = failure(code, message, details);
  error.stack = origin.stack;
  return error;
}

export function publish(event: Event): void {
  for (const handler of subscribers.get(event.name) ?? []) handler(event as never);
}

export function settle({ id, result, error }: ToRuntime & { type: 'reply' }, body?: Uint8Array): void {
  const call = take(id);
  if (!call) return;
  entry.latest = undefined;
  if (error) call.reject(toError(error, call.origin));
  else if (body && result) call.resolve({ ...(result as object), body } as never);
  else call.resolve((body ?? result ?? null) as never);
}
