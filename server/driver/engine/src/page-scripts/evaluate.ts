// Wraps every evaluation and init script: decodes the argument, calls the function and encodes its result.
import { snippetFunction } from './shared/callbacks';
import { CALLBACK, decode, HANDLE, type Token } from './shared/codec';
import { serialize } from './shared/outgoing';

interface Call {
  arg: Token[] | null;
  /** What goes before the argument: nothing, the first of `objects`, or an array of the first `subjects`. */
  subject: 'none' | 'one' | 'all';
  subjects: number;
  byValue: boolean;
}

/** `objects` holds the subjects, then the handles that the argument refers to. */
export default function evaluate(fn: (...args: unknown[]) => unknown, call: Call, ...objects: unknown[]): unknown {
  const arg = decode(call.arg ?? [], (tag, operand) => {
    if (tag === HANDLE) return objects[call.subjects + +operand];
    return tag === CALLBACK ? snippetFunction(operand) : new URL(operand);
  });
  objects.length = call.subjects;
  const result = call.subject === 'none' ? fn(arg) : fn(call.subject === 'one' ? objects[0] : objects, arg);
  if (!call.byValue) return result;
  const isPromise = typeof (result as PromiseLike<unknown> | undefined)?.then === 'function';
  return isPromise ? (async () => serialize(await result))() : serialize(result);
}
