// Playwright's Browser, BrowserType and Selectors. Launching gives the session's browser, which is already running.
import { ApiObject } from '../core/api-object';
import { printToConsole } from '../core/callbacks';
import { configuration } from '../core/configuration';
import { Emitter } from '../core/emitter';
import { acted, entry } from '../core/entry-state';
import { notify } from '../core/host';
import { string, type Options } from '../core/validate';
import { context, type BrowserContext } from './browser-context';
import { applyContextOptions } from './context-options';
import { borrowContext, returnContext } from './loan';
import type { Page } from './page';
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
    return configuration.browserVersion;
  }

  isConnected(): boolean {
    return true;
  }

  contexts(): BrowserContext[] {
    return [context];
  }

  async #lend(method: string, options: Options): Promise<BrowserContext> {
    const site = this._timedSite(method, [options]);
    borrowContext(site.api);
    try {
      await applyContextOptions(site, options);
    } catch (error) {
      returnContext();
      throw error;
    }
    printToConsole('info', `${site.api}() uses this session's context, with its cookies and storage.`);
    this.emit('context', context);
    return context;
  }

  async newContext(options?: Options): Promise<BrowserContext> {
    return acted(await this.#lend('newContext', options));
  }

  async newPage(options?: Options): Promise<Page> {
    return (await this.#lend('newPage', options)).newPage();
  }

  /** It keeps running, so that the result of a pasted script can be looked at. */
  async close(): Promise<void> {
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
  get _api(): string {
    return 'selectors';
  }

  setTestIdAttribute(name: unknown): void {
    configuration.testIdAttribute = string(name, 'selectors.setTestIdAttribute: attributeName');
    notify('configure', { options: { testIdAttribute: configuration.testIdAttribute } });
    acted();
  }
}

export const browser = new Browser();
export const chromium = new BrowserType();
export const selectors = new Selectors();
