// The built-in fixtures of a pasted test: the session's browser, context and page, and their options.
import { newRequestContext } from '../api/api-request';
import { browser } from '../api/browser';
import type { BrowserContext } from '../api/browser-context';
import { borrowContext, returnContext, takeOwedPage } from '../api/loan';
import { entryContext, entryPage } from '../api/registry';
import { library } from '../modules/playwright';
import type { BuiltIn, SetUp } from './fixture-pool';

/** One that needs no tearing down. */
function provided(needs: string[], get: (fixtures: Record<string, unknown>) => unknown): BuiltIn {
  const definition: SetUp = async (fixtures, use) => use(await get(fixtures));
  return { definition, needs };
}

const lendContext: SetUp = async (_fixtures, use) => {
  borrowContext();
  await use(entryContext());
  returnContext();
};

export function builtIns(): Record<string, BuiltIn> {
  return {
    playwright: { ...provided([], library), scope: 'worker' },
    browserName: { definition: 'chromium', scope: 'worker', isOption: true },
    contextOptions: { definition: {}, isOption: true },
    storageState: {
      ...provided(['contextOptions'], ({ contextOptions }) => Reflect.get(Object(contextOptions), 'storageState')),
      isOption: true,
    },
    // The other options reach it as they reach any request context.
    request: provided(['storageState'], ({ storageState }) => newRequestContext({ storageState })),
    baseURL: provided([], () => entryContext()._settings.baseURL),
    testIdAttribute: provided([], () => entryContext()._settings.testIdAttribute),
    isMobile: provided([], () => entryContext()._settings.isMobile),
    hasTouch: provided([], () => entryContext()._settings.hasTouch),
    viewport: provided([], () => entryPage().viewportSize()),
    browser: { definition: browser, scope: 'worker' },
    context: { definition: lendContext },
    page: provided(['context'], ({ context }) =>
      context === entryContext() ? (takeOwedPage() ?? entryPage()) : (context as BrowserContext).newPage(),
    ),
  };
}
