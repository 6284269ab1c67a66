// `exposeBinding` and `exposeFunction`.
import { frames } from '../api/registry';
import { acted } from '../core/entry-state';
import { call } from '../core/host';
import { printCall } from '../core/title';
import { registerCallback } from './callbacks';
import { packArgument, type Packed } from './evaluation';
import { isGone, runInFutureDocuments, runInOpenDocuments, type Scope } from './scope';

interface Binding {
  scope: Scope;
  name: string;
}

// Functions and not builtins, so that the host asks for the evaluate switch.
const DEFINE = '({ name, value }) => { globalThis[name] = value }';
const UNDEFINE = 'name => { delete globalThis[name] }';

const bindings = new Set<Binding>();

function pack(source: string, arg: unknown): Packed {
  return { code: { function: source }, ...packArgument(arg) };
}

export async function enableBindings(api: string, { _context: context }: Scope): Promise<void> {
  await call({ api }, 'enableBinding', { context: context._id });
}

function overlap(one: Scope, other: Scope): boolean {
  return one === other || one._context === other || other._context === one;
}

function checkIsFree(api: string, { scope, name }: Binding): void {
  for (const other of bindings) {
    if (isGone(other.scope)) bindings.delete(other);
    else if (other.name === name && overlap(scope, other.scope)) {
      const where = other.scope === scope ? '' : scope._page ? ' in the browser context' : ' in one of the pages';
      throw new Error(`${api}: Function "${name}" has been already registered${where}`);
    }
  }
}

/** Resolves to the function that takes it away again. */
export async function exposeBinding<Source>(
  api: string,
  scope: Scope,
  name: string,
  handler: (source: Source, ...args: never[]) => unknown,
): Promise<() => Promise<void>> {
  if (typeof name !== 'string') throw new Error(`${api}: name: expected string, got ${typeof name}`);
  const binding = { scope, name };
  checkIsFree(api, binding);
  bindings.add(binding);
  const callback = registerCallback((frameId, args) => {
    const frame = frames.get(frameId);
    return handler({ context: scope._context, page: frame?.page(), frame } as Source, ...(args as never[]));
  });
  const forget = () => {
    callback.release();
    return bindings.delete(binding);
  };

  try {
    const define = pack(DEFINE, { name, value: callback });
    await enableBindings(api, scope);
    const title = printCall(api.replace('browserContext', 'context'), [name]);
    const script = await runInFutureDocuments({ api, title }, scope, define);
    await runInOpenDocuments(api, scope, define);
    acted();
    return async () => {
      if (!forget()) return;
      await call({ api }, 'removeInitScript', { context: scope._context._id, script });
      await runInOpenDocuments(api, scope, pack(UNDEFINE, name));
    };
  } catch (error) {
    forget();
    throw error;
  }
}
