// Playwright's Browser, BrowserType and Selectors. Launching gives the session's browser, which is already running.
import { ApiObject } from '../core/api-object';
import { printToConsole } from '../core/callbacks';
import { Emitter } from '../core/emitter';
import { acted, entry } from '../core/entry-state';
import { TARGET_CLOSED } from '../core/errors';
import { call, notify, onHost, type Site } from '../core/host';
import { string, type Options } from '../core/validate';
import type { BrowserContext } from './browser-context';
import { applyContextOptions, proxyOf } from './context-options';
import { borrowContext, returnContext } from './loan';
import type { Page } from './page';
import { contexts, entryContext } from './registry';
import { rejectUnsupportedOptions } from './unsupported';

const LAUNCH_OPTIONS = [
  ...['args', 'artifactsDir', 'channel', 'chromiumSandbox', 'downloadsPath', 'env', 'executablePath'],
  ...['firefoxUserPrefs', 'handleSIGHUP', 'handleSIGINT', 'handleSIGTERM', 'headless', 'ignoreDefaultArgs'],
  ...['slowMo', 'timeout', 'tracesDir'],
];

/** Nearly every pasted script has one, such as `headless`, so they get a warning and not an error. */
export function checkLaunchOptions(options: Options): void {
  rejectUnsupportedOptions('launch', options);
  const given = LAUNCH_OPTIONS.filter(name => options?.[name] !== undefined);
  if (given.length === 0) return;
  printToConsole(
    'warn',
    `The browser is already running, so these launch options have no effect: ${given.join(', ')}.`,
  );
}

let version = '';
onHost('configured', ({ browserVersion }) => (version = browserVersion));

export class Browser extends Emitter {
  get _api(): string {
    return 'browser';
  }

  override _summary(): unknown {
    return { version: this.version() };
  }

  browserType(): BrowserType {
    return chromium;
  }

  version(): string {
    return version;
  }

  isConnected(): boolean {
    return true;
  }

  #opened(): BrowserContext[] {
    return [...contexts.values()].filter(context => context._isSecondary);
  }

  contexts(): BrowserContext[] {
    return [...new Set([entryContext(), ...this.#opened()])];
  }

  async #lend(site: Site, options: Options): Promise<BrowserContext> {
    const context = entryContext();
    try {
      await applyContextOptions(site, context, options);
    } catch (error) {
      returnContext();
      throw error;
    }
    printToConsole('info', `${site.api}() uses this session's context, with its cookies and storage.`);
    return context;
  }

  async #open(site: Site, options: Options): Promise<BrowserContext> {
    const context = contexts.get(await call(site, 'newContext', { proxy: proxyOf(site.api, options) }));
    if (!context) throw new Error(`${site.api}: ${TARGET_CLOSED}`);
    context._isSecondary = true;
    try {
      await applyContextOptions({ ...site, title: undefined }, context, options);
    } catch (error) {
      notify('closeContext', { context: context._id });
      throw error;
    }
    return context;
  }

  async #newContext(method: string, options: Options): Promise<BrowserContext> {
    const site = this._timedSite(method, [options]);
    const wouldReplaceOwnCookies = entry.settings.usesProfile && options?.storageState !== undefined;
    const isLent = !wouldReplaceOwnCookies && !entryContext()._isSecondary && borrowContext();
    const context = await (isLent ? this.#lend(site, options) : this.#open(site, options));
    this.emit('context', context);
    return context;
  }

  async newContext(options?: Options): Promise<BrowserContext> {
    return acted(await this.#newContext('newContext', options));
  }

  async newPage(options?: Options): Promise<Page> {
    const context = await this.#newContext('newPage', options);
    const page = await context.newPage();
    page._ownsContext = context._isSecondary;
    return page;
  }

  /** Closes the contexts that it opened. It keeps running, so that the result of a pasted script can be looked at. */
  async close(options?: Options): Promise<void> {
    await Promise.all(this.#opened().map(context => context.close(options)));
    entry.isRunningScript = false;
    acted(returnContext());
  }

  [Symbol.asyncDispose](): Promise<void> {
    return this.close();
  }
}

export class BrowserType extends ApiObject {
  get _api(): string {
    return 'browserType';
  }

  name(): string {
    return 'chromium';
  }

  async launch(options?: Options): Promise<Browser> {
    checkLaunchOptions(options);
    entry.isRunningScript = true;
    return acted(browser);
  }
}

export class Selectors extends ApiObject {
  #testIdAttribute: string | undefined;

  get _api(): string {
    return 'selectors';
  }

  setTestIdAttribute(name: unknown): void {
    this.#testIdAttribute = string(name, 'selectors.setTestIdAttribute: attributeName');
    for (const context of contexts.values()) this._applyTo(context);
    acted();
  }

  _applyTo(context: BrowserContext): void {
    const testIdAttribute = this.#testIdAttribute;
    if (testIdAttribute === undefined) return;
    context._settings.testIdAttribute = testIdAttribute;
    notify('configure', { context: context._id, options: { testIdAttribute } });
  }
}

export const browser = new Browser();
export const chromium = new BrowserType();
export const selectors = new Selectors();
