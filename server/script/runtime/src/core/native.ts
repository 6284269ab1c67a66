// Takes the host's functions out of the global object, before any snippet can see them.
import type { AssistedMessage, CallMessage, ConsoleMessage, DoneMessage, EndMessage } from '../generated';
import type { Native } from '../worker-interface';
import type { Sent } from './sent';

type ToHost =
  | ({ type: 'call' } & CallMessage)
  | ({ type: 'end' } & EndMessage)
  | ({ type: 'console' } & ConsoleMessage)
  | ({ type: 'done' } & Omit<DoneMessage, 'workerEnded'>)
  | ({ type: 'assisted' } & AssistedMessage);

export const native = Reflect.get(globalThis, '__native') as Native;
Reflect.deleteProperty(globalThis, '__native');

// Kept, since a snippet may declare a `JSON` of its own.
const { stringify } = JSON;

/** JSON that the host can parse: half a surrogate pair becomes U+FFFD. */
export function toJson(value: unknown): string {
  const json = stringify(value);
  if (!json.includes('\\ud')) return json;
  return json.replace(/\\(?:\\|ud[89a-f]..)/g, escape => (escape.length === 2 ? escape : '\\ufffd'));
}

export function send(message: Sent<ToHost>, body?: Uint8Array): void {
  native.send(toJson(message), body);
}
