// Connects the language module to the runtime: preparing entries, and answering the editor.
import { contexts, pages } from '../api/registry';
import { send, toJson } from '../core/native';
import type { ToRuntime } from '../generated';
import { complete } from './editor/complete';
import { environment, watchProxies } from './editor/globals';
import { rememberBuilders } from './editor/interpret';
import { locate } from './editor/locate';
import { repair } from './editor/repair';
import { setOrigins } from './origins';
import { prepare } from './prepare';

export function installLanguage(): void {
  watchProxies();
  rememberBuilders();
}

export function prepareEntry(text: string, parses: boolean): string | undefined {
  const { prepared, origins } = prepare(text, environment, parses) ?? {};
  setOrigins(text, origins);
  return prepared && toJson(prepared);
}

function translation(text: string): string | null {
  const prepared = prepare(text, environment)?.prepared;
  return prepared && 'from' in prepared ? prepared.code : null;
}

function answer({ page: id, request }: ToRuntime & { type: 'assist' }): unknown {
  const page = pages.get(id);
  if (request.op === 'repair') return repair(request.code, request.failed, request.fixes, page);
  if (request.op === 'routes') {
    const owners = [...pages.values(), ...contexts.values()];
    return owners.flatMap(owner => owner._router.list(owner._api, request.remove));
  }
  if (request.op === 'complete') return complete(request.before, page);
  if (request.op === 'translate') return translation(request.code);
  return locate(request.code, page);
}

export async function assist(message: ToRuntime & { type: 'assist' }): Promise<void> {
  let result: unknown = null;
  try {
    result = await answer(message);
  } finally {
    send({ type: 'assisted', id: message.id, result });
  }
}
