// The built-in fixtures that pasted tests and specs have in common.
import { newRequestContext } from '../api/api-request';
import { library } from '../modules/playwright';
import type { BuiltIn, SetUp } from './fixture-pool';

/** One that needs no tearing down. */
export function provided(needs: string[], get: (fixtures: Record<string, unknown>) => unknown): BuiltIn {
  const definition: SetUp = async (fixtures, use) => use(await get(fixtures));
  return { definition, needs };
}

/** An option that can also be given inside `contextOptions`. */
export function contextOption(name: string, fallback?: unknown): BuiltIn {
  const get = ({ contextOptions }: Record<string, unknown>) => Reflect.get(Object(contextOptions), name) ?? fallback;
  return { ...provided(['contextOptions'], get), isOption: true };
}

export function commonBuiltIns(): Record<string, BuiltIn> {
  return {
    playwright: { ...provided([], library), scope: 'worker' },
    browserName: { definition: 'chromium', scope: 'worker', isOption: true },
    contextOptions: { definition: {}, isOption: true },
    storageState: contextOption('storageState'),
    // The other options reach it as they reach any request context.
    request: provided(['storageState'], ({ storageState }) => newRequestContext({ storageState })),
  };
}
