// Sorts the options of `use` into those that Footlight applies, those that it leaves aside, and those that it refuses.
import { unsupportedOptions } from '../../api/unsupported';
import type { Options } from '../../core/validate';

/** The options of a context, each with Playwright Test's default. */
export const CONTEXT_OPTIONS: Record<string, unknown> = {
  acceptDownloads: true,
  actionTimeout: 0,
  baseURL: undefined,
  bypassCSP: false,
  clientCertificates: undefined,
  colorScheme: 'light',
  contrast: 'no-preference',
  deviceScaleFactor: undefined,
  extraHTTPHeaders: undefined,
  forcedColors: 'none',
  geolocation: undefined,
  hasTouch: false,
  httpCredentials: undefined,
  ignoreHTTPSErrors: false,
  isMobile: false,
  javaScriptEnabled: true,
  locale: 'en-US',
  locateOnlyVisible: false,
  navigationTimeout: 0,
  offline: false,
  permissions: undefined,
  proxy: undefined,
  reducedMotion: 'no-preference',
  screen: undefined,
  serviceWorkers: 'allow',
  storageState: undefined,
  testIdAttribute: 'data-testid',
  timezoneId: undefined,
  userAgent: undefined,
  viewport: { width: 1280, height: 720 },
};

/** The options of the browser and of Playwright's own output, each with its default. */
export const WORKER_OPTIONS: Record<string, unknown> = {
  browserName: 'chromium',
  channel: undefined,
  connectOptions: undefined,
  defaultBrowserType: 'chromium',
  headless: true,
  launchOptions: {},
  reuseContext: false,
  screenshot: 'off',
  trace: 'off',
  video: 'off',
};

type Use = NonNullable<Options>;

/** The options for a new context, from `use` with its `contextOptions` spread out. */
export function contextOptionsOf(use: Use): Use {
  const given = Object.keys(CONTEXT_OPTIONS).filter(name => use[name] !== undefined);
  const options: Use = {
    locale: CONTEXT_OPTIONS.locale,
    proxy: (use.launchOptions as Options)?.proxy,
    ...(use.contextOptions as Options),
    ...Object.fromEntries(given.map(name => [name, use[name]])),
  };
  // In Playwright Test, a navigation does not fall back on the action timeout.
  if (options.actionTimeout) options.navigationTimeout ??= 0;
  return options;
}

export function refusedIn(use: Use): string[] {
  const browserName = use.browserName ?? use.defaultBrowserType ?? 'chromium';
  const plain = Object.entries(contextOptionsOf(use)).filter(([, value]) => typeof value !== 'function');
  return [
    ...(browserName === 'chromium' ? [] : [`browserName "${String(browserName)}"`]),
    ...['connectOptions', 'reuseContext'].filter(name => use[name]).map(name => `use.${name}`),
    ...unsupportedOptions('newContext', Object.fromEntries(plain)).map(name => `use.${name}`),
  ];
}

/** The browser is launched by Footlight's own flags, and the report is Footlight's own. */
export function leftAsideIn(use: Use): string[] {
  const isSet = (name: string) => use[name] !== undefined && use[name] !== WORKER_OPTIONS[name];
  const launchOptions = Object.keys(use.launchOptions ?? {}).filter(name => name !== 'proxy');
  return [
    ...['channel', 'headless', 'screenshot', 'trace', 'video'].filter(isSet),
    ...launchOptions.map(name => `launchOptions.${name}`),
  ].map(name => `use.${name}`);
}
