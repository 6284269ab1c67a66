// Playwright's APIRequestContext: HTTP requests made outside any page.
import type { Header } from '../contract';
import { ApiObject } from '../core/api-object';
import { configuration } from '../core/configuration';
import { acted } from '../core/entry-state';
import { TARGET_CLOSED } from '../core/errors';
import { call, type Site } from '../core/host';
import { contextTimeouts, Timeouts } from '../core/timeouts';
import { boolean, float, integer, pick, string, type Options } from '../core/validate';
import { URLSearchParams } from '../globals/search-params';
import { URL } from '../globals/url';
import { APIResponse } from './api-response';
import { credentialList } from './context-options';
import { browserCookies, toCookies, toStorageState, withCookies, type CookieStore } from './cookies';
import { CookieJar } from './network/cookie-jar';
import { headerList, headerValue, withoutHeaders } from './network/headers';
import { fetchIsolated } from './network/isolated-fetch';
import { Request } from './network/request';
import { encodeBody, encodeFields } from './network/request-body';
import { rejectUnsupportedOptions } from './unsupported';

const MAX_QUOTED_BODY = 1000;

function toDefaults(api: string, options: Options) {
  return pick(api, options, {
    baseURL: string,
    extraHTTPHeaders: headerList,
    failOnStatusCode: boolean,
    httpCredentials: credentialList,
    ignoreHTTPSErrors: boolean,
    maxRedirects: integer,
    timeout: float,
    userAgent: string,
  });
}

function overlay(under: Header[], over: Header[]): Header[] {
  return [...withoutHeaders(under, ...over.map(({ name }) => name.toLowerCase())), ...over];
}

export class APIRequestContext extends withCookies(ApiObject) {
  readonly _cookies: CookieStore;
  readonly #defaults: ReturnType<typeof toDefaults>;
  readonly #timeouts = new Timeouts(contextTimeouts);
  #disposal: string | undefined;

  /** With no jar, it shares the browser's cookies. */
  constructor(jar?: CookieJar, defaults: ReturnType<typeof toDefaults> = {}) {
    super();
    this._cookies = jar ?? browserCookies;
    this.#defaults = defaults;
    this.#timeouts.action = defaults.timeout;
  }

  get _api(): string {
    return 'apiRequestContext';
  }

  override get _timeouts(): Timeouts {
    return this.#timeouts;
  }

  override _code(): string {
    return this._cookies === browserCookies ? 'page.request' : 'request';
  }

  #urlOf(api: string, address: unknown, params: unknown): string {
    const url = URL.parse(string(address, `${api}: url`), this.#defaults.baseURL ?? configuration.baseURL);
    if (!url) throw new TypeError(`${api}: Invalid URL`);
    if (params == null) return url.href;
    const query =
      typeof params === 'string' ? String(new URLSearchParams(params)) : encodeFields(params, `${api}: params`);
    if (query) url.search = url.search ? `${url.search}&${query}` : query;
    return url.href;
  }

  /** `original` is a page's request, which gives whatever the options leave out. */
  async _fetch(site: Site, address: unknown, options: Options, original?: Request): Promise<APIResponse> {
    const { api } = site;
    if (this.#disposal) throw new Error(`${api}: ${this.#disposal}`);
    const chosen = pick(api, options, {
      method: string,
      headers: headerList,
      failOnStatusCode: boolean,
      ignoreHTTPSErrors: boolean,
      maxRedirects: integer,
      maxRetries: integer,
    });
    for (const limit of ['maxRedirects', 'maxRetries'] as const) {
      if ((chosen[limit] ?? 0) < 0) throw new Error(`${api}: '${limit}' must be greater than or equal to '0'`);
    }
    const { userAgent, extraHTTPHeaders = [], httpCredentials = [], ...settings } = { ...this.#defaults, ...chosen };

    const inherited = overlay(userAgent ? [{ name: 'user-agent', value: userAgent }] : [], extraHTTPHeaders);
    const headers = overlay(inherited, chosen.headers ?? headerList(original?.headers() ?? {}, `${api}: headers`));
    const contentType = headerValue(headers, 'content-type');
    const body = encodeBody(api, options, contentType);
    if (body && contentType === null) headers.push({ name: 'content-type', value: body.contentType });

    const params = {
      url: this.#urlOf(api, address, options?.params),
      method: (chosen.method ?? original?.method() ?? 'GET').toUpperCase(),
      headers,
      body: (body?.bytes ?? original?.postDataBuffer())?.toString('base64'),
      maxRedirects: settings.maxRedirects,
      maxRetries: settings.maxRetries,
      ignoreHTTPSErrors: settings.ignoreHTTPSErrors,
    };
    const jar = this._cookies;
    const response = new APIResponse(
      await (jar instanceof CookieJar
        ? fetchIsolated(site, params, jar, httpCredentials)
        : call(site, 'fetch', params)),
    );
    if (!settings.failOnStatusCode || response.status() < 400) return response;
    const text = (await response.text()).slice(0, MAX_QUOTED_BODY);
    throw new Error(`${api}: ${response.status()} ${response.statusText()}${text && `\nResponse text:\n${text}`}`);
  }

  async fetch(urlOrRequest: unknown, options?: Options): Promise<APIResponse> {
    const site = this._timedSite('fetch', [urlOrRequest, options], options);
    if (urlOrRequest instanceof Request) return this._fetch(site, urlOrRequest.url(), options, urlOrRequest);
    return this._fetch(site, urlOrRequest, options);
  }

  async #send(method: string, url: unknown, options: Options): Promise<APIResponse> {
    return this._fetch(this._timedSite(method, [url, options], options), url, { ...options, method });
  }

  get(url: unknown, options?: Options): Promise<APIResponse> {
    return this.#send('get', url, options);
  }

  head(url: unknown, options?: Options): Promise<APIResponse> {
    return this.#send('head', url, options);
  }

  post(url: unknown, options?: Options): Promise<APIResponse> {
    return this.#send('post', url, options);
  }

  put(url: unknown, options?: Options): Promise<APIResponse> {
    return this.#send('put', url, options);
  }

  patch(url: unknown, options?: Options): Promise<APIResponse> {
    return this.#send('patch', url, options);
  }

  delete(url: unknown, options?: Options): Promise<APIResponse> {
    return this.#send('delete', url, options);
  }

  /** The browser's own stays usable, as the browser does. */
  async dispose(options?: Options): Promise<void> {
    const { reason } = pick(`${this._api}.dispose`, options, { reason: string });
    if (this._cookies !== browserCookies) this.#disposal = reason || TARGET_CLOSED;
    acted();
  }

  [Symbol.asyncDispose](): Promise<void> {
    return this.dispose();
  }
}

/** `request.newContext`. */
export async function newRequestContext(options?: Options): Promise<APIRequestContext> {
  const api = 'apiRequest.newContext';
  rejectUnsupportedOptions('newContext', options);
  const defaults = toDefaults(api, options);
  const state = await toStorageState(api, options?.storageState ?? {});
  return acted(new APIRequestContext(new CookieJar(toCookies(api, state.cookies ?? []), state.origins), defaults));
}
