// Playwright's BrowserContext. A session has exactly one.
import { Emitter } from '../core/emitter';
import { acted } from '../core/entry-state';
import { TARGET_CLOSED } from '../core/errors';
import { act, call } from '../core/host';
import { boolean, listOf, pick, string, type Options } from '../core/validate';
import { Clock } from '../page-code/clock';
import { APIRequestContext } from './api-request';
import { browser, type Browser } from './browser';
import { credentialList, geolocation } from './context-options';
import { browserCookies, toStorageState, withCookies, type CookieStore } from './cookies';
import { returnContext, takeOwedPage } from './loan';
import type { Page } from './page';
import { withPageScope } from './page-scope';
import { pages } from './registry';

export class BrowserContext extends withCookies(withPageScope(Emitter)) {
  #clock: Clock | undefined;
  #request: APIRequestContext | undefined;

  get _api(): string {
    return 'browserContext';
  }

  get _page(): undefined {
    return undefined;
  }

  get _cookies(): CookieStore {
    return browserCookies;
  }

  override _code(): string {
    return 'context';
  }

  override _summary(): unknown {
    return { pages: this.pages().map(page => page.url()) };
  }

  get clock(): Clock {
    return (this.#clock ??= new Clock());
  }

  get request(): APIRequestContext {
    return (this.#request ??= new APIRequestContext());
  }

  browser(): Browser {
    return browser;
  }

  pages(): Page[] {
    return [...pages.values()];
  }

  /** Chromium no longer has any. */
  backgroundPages(): Page[] {
    return [];
  }

  async newPage(options?: Options): Promise<Page> {
    const owed = takeOwedPage();
    if (owed) return acted(owed);
    const site = this._timedSite('newPage', [options]);
    const page = pages.get(await call(site, 'newPage', pick(site.api, options, { background: boolean })));
    if (!page) throw new Error(`${site.api}: ${TARGET_CLOSED}`);
    return acted(page);
  }

  isClosed(): boolean {
    return false;
  }

  /** It stays open, so that the result of a pasted script can be looked at. */
  async close(): Promise<void> {
    acted(returnContext());
  }

  [Symbol.asyncDispose](): Promise<void> {
    return this.close();
  }

  async grantPermissions(names: unknown, options?: Options): Promise<void> {
    const site = this._timedSite('grantPermissions', [names, options]);
    const permissions = listOf(string)(names, `${site.api}: permissions`);
    return act(site, 'grantPermissions', { permissions, ...pick(site.api, options, { origin: string }) });
  }

  async clearPermissions(): Promise<void> {
    return act(this._timedSite('clearPermissions', []), 'clearPermissions', {});
  }

  async setGeolocation(place: unknown): Promise<void> {
    const site = this._timedSite('setGeolocation', [place]);
    return act(site, 'configure', { options: { geolocation: geolocation(place, `${site.api}: geolocation`) } });
  }

  async setHTTPCredentials(logins: unknown): Promise<void> {
    const site = this._timedSite('setHTTPCredentials', [logins]);
    const httpCredentials = credentialList(logins ?? null, `${site.api}: httpCredentials`);
    return act(site, 'configure', { options: { httpCredentials } });
  }

  async setOffline(offline: unknown): Promise<void> {
    const site = this._timedSite('setOffline', [offline]);
    return act(site, 'configure', { options: { offline: boolean(offline, `${site.api}: offline`) } });
  }

  async setStorageState(state: unknown): Promise<void> {
    const site = this._timedSite('setStorageState', [state]);
    return act(site, 'setStorageState', { state: await toStorageState(site.api, state) });
  }
}

export const context = new BrowserContext();
