// Footlight's console protocol on real Playwright: the source of every expected result.
import { createRequire } from 'node:module';
import { dirname, join } from 'node:path';
import { stripVTControlCharacters } from 'node:util';
import { type BrowserContext, chromium, expect } from '@playwright/test';
import { findChromium, QUIET_ARGS } from './chromium';
import { type Engine, type EntryResult, messageOf, ReplyError } from './engine';
import { compileEntry, type Entry, type Scope } from './repl';

const require = createRequire(import.meta.url);

export const PLAYWRIGHT_VERSION: string = require('@playwright/test/package.json').version;

const DEFAULT_TIMEOUT_MS = 5000;
const BARE_METHODS = [
  'locator',
  'frameLocator',
  'getByRole',
  'getByText',
  'getByLabel',
  'getByPlaceholder',
  'getByAltText',
  'getByTitle',
  'getByTestId',
] as const;
// Playwright has no error class for a bad selector, so these are told by their messages.
const SELECTOR_ERRORS = [
  /while parsing (css )?selector|Unknown engine|Malformed selector|InvalidSelectorError/,
  /not a valid (selector|XPath)|engine expects|selectors can capture|selector cannot be first/,
  /Unknown attribute "|attribute is only supported for roles|Role must not be empty/,
  /" attribute must |" must be one of true, false|Selector cannot (start|end) with|not allowed inside composite/,
  /^locator\.\w+: SyntaxError: Invalid regular expression/,
];

interface Session {
  context: BrowserContext;
  timeout: number;
  scope: Scope;
}

let prepared = false;

function prepareProcess() {
  if (prepared) return;
  prepared = true;
  // toMatchAriaSnapshot works only inside a test, so give it the little that it asks of one.
  const matchers = require(join(dirname(require.resolve('playwright/package.json')), 'lib/matchers/expect.js'));
  const testInfo = { _addStep() {}, _deadline: () => ({ deadline: Infinity, timeout: 0 }) };
  matchers.setExpectConfig({ ...matchers.expectConfig(), testInfo, updateSnapshots: 'none' });
  // An entry may leave a promise behind that rejects later. A console lives through that.
  process.on('unhandledRejection', () => {});
}

function errorCode(error: unknown): string {
  if (!(error instanceof Error)) return 'SCRIPT_ERROR';
  const { name, message } = error;
  if ('matcherResult' in error && error.matcherResult) return 'ASSERTION_FAILED';
  if (name === 'TimeoutError') return 'TIMEOUT';
  if (message.includes('strict mode violation')) return 'STRICT_MODE_VIOLATION';
  if (/^(page|frame)\.(goto|reload|goBack|goForward):/.test(message)) return 'NAVIGATION_FAILED';
  if (/^(page|frame)\.evaluate/.test(message)) return 'SCRIPT_ERROR';
  return SELECTOR_ERRORS.some(pattern => pattern.test(message)) ? 'INVALID_SELECTOR' : 'SCRIPT_ERROR';
}

/** The console puts an error's class before its message, except for those of Playwright's own calls. */
function consoleMessage(error: unknown): string {
  const isNamed = error instanceof Error && !['Error', 'TimeoutError', 'AbortError'].includes(error.name);
  return isNamed ? `${error.name}: ${error.message}` : messageOf(error);
}

/** Whether JSON holds `value` without loss. */
function isJson(value: unknown): boolean {
  if (value === null || typeof value === 'string' || typeof value === 'boolean' || Number.isFinite(value)) return true;
  if (Array.isArray(value)) return Array.from(value).every(isJson);
  if (typeof value !== 'object') return false;
  return [Object.prototype, null].includes(Object.getPrototypeOf(value)) && Object.values(value).every(isJson);
}

/** The type is "unspecified" where the protocol leaves the value open: a Response, a handle, NaN. */
function describe(value: unknown): Pick<EntryResult, 'type' | 'value'> {
  if (value === undefined) return { type: 'undefined' };
  if (Object(value)._apiName === 'Locator') return { type: 'locator', value: String(value) };
  if (!isJson(value)) return { type: 'unspecified' };
  return { type: value === null ? 'null' : Array.isArray(value) ? 'array' : typeof value, value };
}

async function openSession(context: BrowserContext): Promise<Session> {
  const page = await context.newPage();
  const session: Session = {
    context,
    timeout: DEFAULT_TIMEOUT_MS,
    scope: {
      __proto__: null,
      page,
      context,
      get expect() {
        return expect.configure({ timeout: session.timeout });
      },
      console: { log() {}, info() {}, warn() {}, error() {}, debug() {} },
      ...Object.fromEntries(BARE_METHODS.map(name => [name, page[name].bind(page)])),
    },
  };
  return session;
}

/** Launches Chromium under Playwright, in this process. */
export async function startOracle(): Promise<Engine> {
  prepareProcess();
  const browser = await chromium.launch({
    executablePath: findChromium(),
    args: ['--site-per-process', ...QUIET_ARGS],
    handleSIGINT: false,
    handleSIGTERM: false,
  });
  const sessions = new Map<string | undefined, Session>();
  let lastId = 0;

  function sessionOf(sessionId: string | undefined): Session {
    const session = sessions.get(sessionId);
    if (!session) throw new Error(`The oracle has no session ${sessionId}.`);
    return session;
  }

  return {
    async createSession() {
      const sessionId = `s${++lastId}`;
      sessions.set(sessionId, await openSession(await browser.newContext({ viewport: { width: 1280, height: 720 } })));
      return sessionId;
    },

    async execute(sessionId, code, timeoutMs = DEFAULT_TIMEOUT_MS) {
      const session = sessionOf(sessionId);
      session.timeout = timeoutMs;
      session.context.setDefaultTimeout(timeoutMs);
      const started = Date.now();
      let entry: Entry | undefined;
      try {
        entry = compileEntry(code);
        const value = await entry.run(session.scope);
        const result = entry.valueIsSpecified ? describe(value) : { type: 'unspecified' };
        return { kind: value === undefined ? 'action' : 'extraction', ...result, durationMs: Date.now() - started };
      } catch (error) {
        if (!browser.isConnected()) throw new Error('the browser is gone');
        const message = stripVTControlCharacters(consoleMessage(error));
        throw new ReplyError({ code: entry ? errorCode(error) : 'SYNTAX_ERROR', message });
      }
    },

    async closeSession(sessionId) {
      await sessionOf(sessionId).context.close();
      sessions.delete(sessionId);
    },

    stop: () => browser.close(),
  };
}
