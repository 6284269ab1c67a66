// The globals that snippets see.
import { APIRequestContext, newRequestContext } from '../api/api-request';
import { browser, chromium, selectors } from '../api/browser';
import { context } from '../api/browser-context';
import { CookieJar } from '../api/network/cookie-jar';
import { entryPage } from '../api/registry';
import { entry } from '../core/entry-state';
import { clearTimeout, setImmediate, setInterval, setTimeout } from '../core/timers';
import { expect } from '../expect';
import { createConsole } from './console-object';
import { library, load, testLibrary } from './modules';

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
function globalRequest(): APIRequestContext {
  return (request ??= Object.assign(new APIRequestContext(new CookieJar()), { newContext: newRequestContext }));
}

export function defineScope(): void {
  const process = {
    get env() {
      return entry.settings.env;
    },
    /** Scripts end with it. The console goes on, and only a failure is passed on. */
    exit(code = 0): void {
      if (code !== 0) throw new Error(`The script called process.exit(${code}).`);
    },
  };
  const timers = { setTimeout, setInterval, setImmediate, clearTimeout };
  const values = { ...timers, clearInterval: clearTimeout, clearImmediate: clearTimeout };
  const playwright = { browser, chromium, context, expect, selectors };
  for (const [name, value] of Object.entries({
    ...values,
    ...playwright,
    process,
    console: createConsole(),
    require: load,
  })) {
    define(name, value);
  }
  for (const name of FINDERS) define(name, (first: unknown, options?: never) => entryPage()[name](first, options));
  for (const name of ['devices', 'errors', 'firefox', 'webkit'] as const) defineLive(name, () => library()[name]);
  defineLive('page', entryPage);
  defineLive('request', globalRequest);
  defineLive('test', testLibrary);
}
