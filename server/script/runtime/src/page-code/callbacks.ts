// Functions of the snippet that a page may call. The other end is `page-scripts/shared/callbacks.ts`.
import { notify, onHost } from '../core/host';
import { decodeResult, packArgument, packBuiltin, type Packed } from './evaluation';

type Handler = (frame: number, args: unknown[]) => unknown;

const handlers = new Map<string, Handler>();

/** In an argument, it becomes an asynchronous function of the page. */
export class SnippetCallback {
  /** Random, so that a page cannot count its way to a function that was given to another. */
  readonly id = `${Math.random().toString(36).slice(2)}${Math.random().toString(36).slice(2)}`;

  release(): void {
    handlers.delete(this.id);
  }
}

export function registerCallback(handler: Handler): SnippetCallback {
  const callback = new SnippetCallback();
  handlers.set(callback.id, handler);
  return callback;
}

/** Any script of the page can send a payload, so nothing about it is taken for granted. */
function parseCall(payload: string): { handler: Handler; call: string; args: unknown[] } | undefined {
  try {
    const { callback, call, args } = decodeResult(payload) as Record<string, unknown>;
    const handler = handlers.get(String(callback));
    return handler && typeof call === 'string' && Array.isArray(args) ? { handler, call, args } : undefined;
  } catch {
    return undefined;
  }
}

/** A value that cannot be sent fails the call. */
function packAnswer(call: string, failed: boolean, value: unknown): Packed {
  try {
    // Tried alone first, so that an error names a position within the value.
    packArgument(value);
    return packBuiltin('settle-call', { call, failed, value });
  } catch (error) {
    return packBuiltin('settle-call', { call, failed: true, value: error });
  }
}

onHost('binding', async ({ frame, payload }) => {
  const parsed = parseCall(payload);
  if (!parsed) return;
  const { handler, call, args } = parsed;
  let answer: Packed;
  try {
    answer = packAnswer(call, false, await handler(frame, args));
  } catch (error) {
    answer = packAnswer(call, true, error);
  }
  notify('evaluate', { on: { frame }, ...answer });
});
