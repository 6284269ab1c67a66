// Playwright's BrowserContext.
import { Emitter } from '../core/emitter';
import { acted, entry } from '../core/entry-state';
import { TARGET_CLOSED } from '../core/errors';
import { act, call } from '../core/host';
import { Timeouts } from '../core/timeouts';
import { boolean, listOf, pick, string, type Options } from '../core/validate';
import { Clock } from '../page-code/clock';
import { APIRequestContext } from './api-request';
import { browser, type Browser } from './browser';
import { credentialList, geolocation } from './context-options';
import { browserCookies, toStorageState, withCookies, type CookieStore } from './cookies';
import { returnContext, takeOwedPage } from './loan';
import type { Page } from './page';
import { withPageScope } from './page-scope';
import { contexts, pages, workersOf } from './registry';
import { Tracing } from './tracing';
import type { Worker } from './worker';

/** The options that the runtime itself needs. */
export interface ContextSettings {
  baseURL: string | undefined;
  testIdAttribute: string;
  isMobile: boolean;
  hasTouch: boolean;
  /** Makes `page.click(selector)` and its siblings strict. */
  strictSelectors: boolean;
  locateOnlyVisible: boolean;
}

export class BrowserContext extends withCookies(withPageScope(Emitter)) {
  readonly _settings: ContextSettings = {
    baseURL: undefined,
    testIdAttribute: 'data-testid',
    isMobile: false,
    hasTouch: false,
    strictSelectors: false,
    locateOnlyVisible: false,
  };
  readonly _cookies: CookieStore;
  readonly #tracing = new Tracing(this);
  /** Opened by `browser`, beside the session's own context. */
  _isSecondary = false;
  _closeReason: string | undefined;
  _isClosing = false;
  readonly #timeouts = new Timeouts();
  #clock: Clock | undefined;
  #request: APIRequestContext | undefined;

  constructor(readonly _id: number) {
    super();
    this._cookies = browserCookies(_id);
  }

  get _api(): string {
    return 'browserContext';
  }

  get _page(): undefined {
    return undefined;
  }

  get _context(): BrowserContext {
    return this;
  }

  override get _timeouts(): Timeouts {
    return this.#timeouts;
  }

  override _finalEvents(): Record<string, () => string> {
    return { close: () => this._closeReason ?? TARGET_CLOSED };
  }

  override _code(): string {
    const index = this._isSecondary ? browser.contexts().indexOf(this) : -1;
    return index < 0 ? 'context' : `browser.contexts()[${index}]`;
  }

  override _summary(): unknown {
    return { pages: this.pages().map(page => page.url()) };
  }

  get clock(): Clock {
    return (this.#clock ??= new Clock(this));
  }

  get request(): APIRequestContext {
    return (this.#request ??= new APIRequestContext(this));
  }

  get tracing(): Tracing {
    return this.#tracing;
  }

  browser(): Browser {
    return browser;
  }

  pages(): Page[] {
    return [...pages.values()].filter(page => page._context === this);
  }

  serviceWorkers(): Worker[] {
    return workersOf(this);
  }

  /** Chromium no longer has any. */
  backgroundPages(): Page[] {
    return [];
  }

  async newPage(options?: Options): Promise<Page> {
    const owed = this._isSecondary ? undefined : takeOwedPage();
    if (owed) return acted(owed);
    // A short default timeout is meant for the page's elements.
    const site = this._timedSite('newPage', [options], { timeout: entry.settings.timeoutMs });
    const chosen = pick(site.api, options, { background: boolean });
    const page = pages.get(await call(site, 'newPage', { context: this._id, ...chosen }));
    if (!page) throw new Error(`${site.api}: ${TARGET_CLOSED}`);
    return acted(page);
  }

  isClosed(): boolean {
    return !contexts.has(this._id);
  }

  /** The session's stays open, so that the result of a pasted script can be looked at. */
  async close(options?: Options): Promise<void> {
    const { reason } = pick('browserContext.close', options, { reason: string });
    this.#tracing._discard();
    if (!this._isSecondary) return acted(returnContext());
    if (this.isClosed()) return acted();
    this._closeReason = reason;
    this._isClosing = true;
    return act(this._timedSite('close', [options]), 'closeContext', { context: this._id });
  }

  [Symbol.asyncDispose](): Promise<void> {
    return this.close();
  }

  async grantPermissions(names: unknown, options?: Options): Promise<void> {
    const site = this._timedSite('grantPermissions', [names, options]);
    const permissions = listOf(string)(names, `${site.api}: permissions`);
    return act(site, 'grantPermissions', {
      context: this._id,
      permissions,
      ...pick(site.api, options, { origin: string }),
    });
  }

  async clearPermissions(): Promise<void> {
    return act(this._timedSite('clearPermissions', []), 'clearPermissions', { context: this._id });
  }

  async setGeolocation(place: unknown): Promise<void> {
    const site = this._timedSite('setGeolocation', [place]);
    return act(site, 'configure', {
      context: this._id,
      options: { geolocation: geolocation(place, `${site.api}: geolocation`) },
    });
  }

  async setHTTPCredentials(logins: unknown): Promise<void> {
    const site = this._timedSite('setHTTPCredentials', [logins]);
    const httpCredentials = credentialList(logins ?? null, `${site.api}: httpCredentials`);
    return act(site, 'configure', { context: this._id, options: { httpCredentials } });
  }

  async setOffline(offline: unknown): Promise<void> {
    const site = this._timedSite('setOffline', [offline]);
    return act(site, 'configure', {
      context: this._id,
      options: { offline: boolean(offline, `${site.api}: offline`) },
    });
  }

  async setStorageState(state: unknown): Promise<void> {
    const site = this._timedSite('setStorageState', [state]);
    return act(site, 'setStorageState', { context: this._id, state: await toStorageState(site.api, state) });
  }
}
