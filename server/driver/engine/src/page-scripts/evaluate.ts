// Wraps every evaluation and init script: decodes the argument, calls the function and encodes its result.
import { snippetFunction } from './shared/callbacks';
import { CALLBACK, decode, HANDLE, type Token } from './shared/codec';
import { serialize } from './shared/outgoing';

interface Call {
  arg: Token[] | null;
  /** Whether the first of `objects` goes before the argument. */
  hasSubject: boolean;
  byValue: boolean;
}

/** `objects` holds the subject, then the handles that the argument refers to. */
export default function evaluate(fn: (...args: unknown[]) => unknown, call: Call, ...objects: unknown[]): unknown {
  const arg = decode(call.arg ?? [], (tag, operand) => {
    if (tag === HANDLE) return objects[+call.hasSubject + +operand];
    return tag === CALLBACK ? snippetFunction(operand) : new URL(operand);
  });
  const result = call.hasSubject ? fn(objects[0], arg) : fn(arg);
  if (!call.byValue) return result;
  const isPromise = typeof (result as PromiseLike<unknown> | undefined)?.then === 'function';
  return isPromise ? (async () => serialize(await result))() : serialize(result);
}
