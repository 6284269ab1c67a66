// Everything of Playwright's that Footlight lacks. Each answers NOT_SUPPORTED by name; docs/playwright-api.md lists them.
import { notSupported } from '../core/errors';
import type { Options } from '../core/validate';

const USE_CDP_FLAG = 'To drive a browser that is already running, start Footlight with --cdp.';
const USE_PROXY_FLAG = 'Start Footlight with --proxy.';
const ONLY_CHROMIUM = 'It drives Chromium only.';

/** Methods and properties, each with any advice. */
const MEMBERS = {
  page: {
    cancelPickLocator: '',
    coverage: '',
    pickLocator: '',
    screencast: '',
    video: '',
    webmcp: '',
  },
  frame: { webmcp: '' },
  browserContext: {
    credentials: '',
    debugger: '',
    newCDPSession: '',
  },
  tracing: { startHar: '', stopHar: '' },
  browser: { bind: '', newBrowserCDPSession: '', startTracing: '', stopTracing: '', unbind: '' },
  browserType: {
    connect: USE_CDP_FLAG,
    connectOverCDP: USE_CDP_FLAG,
    executablePath: '',
    launchPersistentContext: 'Start Footlight with --profile, and use chromium.launch().',
    launchServer: '',
  },
  apiRequestContext: { tracing: '' },
  selectors: { register: '' },
  testInfo: {
    attach: '',
    column: '',
    config: '',
    file: '',
    fn: '',
    line: '',
    locks: '',
    outputDir: '',
    outputPath: '',
    snapshotDir: '',
    snapshotPath: '',
    snapshotSuffix: '',
    testId: '',
  },
};

/** Exports of which no member works. */
const EXPORTS = { firefox: ONLY_CHROMIUM, webkit: ONLY_CHROMIUM, _electron: '', _android: '' };

interface Rule {
  /** The value that asks for what Footlight does anyway. */
  unless?: unknown;
  advice?: string;
}

const OPTIONS = {
  launch: { logger: {}, proxy: { advice: USE_PROXY_FLAG } },
  newContext: {
    clientCertificates: {},
    logger: {},
    recordHar: {},
    recordVideo: {},
  },
  'test.use': {
    browserName: { unless: 'chromium', advice: ONLY_CHROMIUM },
    connectOptions: { advice: USE_CDP_FLAG },
    defaultBrowserType: { unless: 'chromium', advice: ONLY_CHROMIUM },
    screenshot: { unless: 'off' },
    trace: { unless: 'off' },
    video: { unless: 'off' },
  },
  storageState: { credentials: { unless: false }, opfs: { unless: false } },
} satisfies Record<string, Record<string, Rule>>;

/** Makes each missing member of `api` throw as soon as it is read. */
export function addUnsupportedMembers(api: keyof typeof MEMBERS, target: object): void {
  for (const [name, advice] of Object.entries(MEMBERS[api])) {
    Object.defineProperty(target, name, {
      get() {
        throw notSupported(`${api}.${name}`, advice);
      },
    });
  }
}

/** They can be imported, as scripts do without using them. */
export function unsupportedExports(): Record<keyof typeof EXPORTS, object> {
  const stubs = Object.entries(EXPORTS).map(([name, advice]) => {
    const get = (_target: object, member: string | symbol) => {
      if (typeof member === 'symbol' || member === 'then' || member === 'toJSON') return undefined;
      throw notSupported(`${name}.${member}`, advice);
    };
    return [name, new Proxy({}, { get })];
  });
  return Object.fromEntries(stubs);
}

export function rejectUnsupportedOptions(method: keyof typeof OPTIONS, options: Options): void {
  for (const [name, { unless, advice }] of Object.entries<Rule>(OPTIONS[method])) {
    const value = options?.[name];
    if (value != null && value !== unless) throw notSupported(`The "${name}" option of ${method}`, advice);
  }
}
