// The globals that snippets see.
import { APIRequestContext, newRequestContext } from '../api/api-request';
import { browser, chromium, selectors } from '../api/browser';
import { CookieJar } from '../api/network/cookie-jar';
import { entryContext, entryPage } from '../api/registry';
import { clearTimeout, setImmediate, setInterval, setTimeout } from '../core/timers';
import { expect } from '../expect';
import { requireInConsole } from '../modules/loader';
import { library, testLibrary } from '../modules/playwright';
import { createConsole } from './console-object';
import { process } from './process';

const FINDERS = [
  'locator',
  'frameLocator',
  'getByAltText',
  'getByLabel',
  'getByPlaceholder',
  'getByRef',
  'getByRole',
  'getByTestId',
  'getByText',
  'getByTitle',
] as const;

function define(name: string, value: unknown): void {
  Object.defineProperty(globalThis, name, { value, writable: true, configurable: true });
}

/** Its value is looked up at each use, until a snippet assigns its own. */
function defineLive(name: string, get: () => unknown): void {
  Object.defineProperty(globalThis, name, { get, set: value => define(name, value), configurable: true });
}

let request: APIRequestContext | undefined;

/** The name stands both for the test fixture and for the export that has `newContext`. */
export function globalRequest(): APIRequestContext {
  return (request ??= Object.assign(new APIRequestContext(new CookieJar()), { newContext: newRequestContext }));
}

export function defineScope(): void {
  const timers = { setTimeout, setInterval, setImmediate, clearTimeout };
  const values = { ...timers, clearInterval: clearTimeout, clearImmediate: clearTimeout };
  const playwright = { browser, chromium, expect, selectors };
  for (const [name, value] of Object.entries({
    ...values,
    ...playwright,
    global: globalThis,
    process,
    console: createConsole(),
    require: requireInConsole,
  })) {
    define(name, value);
  }
  for (const name of FINDERS) define(name, (first: unknown, options?: never) => entryPage()[name](first, options));
  for (const name of ['devices', 'errors', 'firefox', 'webkit'] as const) defineLive(name, () => library()[name]);
  defineLive('page', entryPage);
  defineLive('context', entryContext);
  defineLive('request', globalRequest);
  defineLive('test', testLibrary);
}
