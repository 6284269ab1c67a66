// Playwright's APIRequestContext: HTTP requests made outside any page.
import { ApiObject } from '../core/api-object';
import { acted } from '../core/entry-state';
import { notSupported, TARGET_CLOSED } from '../core/errors';
import { call, type Site } from '../core/host';
import { Timeouts } from '../core/timeouts';
import { boolean, float, integer, pick, string, type Options } from '../core/validate';
import type { Header } from '../generated';
import { URL } from '../globals/url';
import { APIResponse } from './api-response';
import type { BrowserContext } from './browser-context';
import { credentialList } from './context-options';
import { toCookies, toStorageState, withCookies, type CookieStore } from './cookies';
import { CookieJar } from './network/cookie-jar';
import { headerList, headerValue, withoutHeaders } from './network/headers';
import { fetchIsolated } from './network/isolated-fetch';
import { Request } from './network/request';
import { encodeBody, encodeFields } from './network/request-body';
import { entryContext } from './registry';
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
  readonly #context: BrowserContext | undefined;
  #disposal: string | undefined;

  /** It shares a context's cookies, or has a jar of its own. */
  constructor(cookies: BrowserContext | CookieJar, defaults: ReturnType<typeof toDefaults> = {}) {
    super();
    this._cookies = cookies instanceof CookieJar ? cookies : cookies._cookies;
    this.#context = cookies instanceof CookieJar ? undefined : cookies;
    this.#defaults = defaults;
  }

  /** The context whose base URL, headers and timeout it goes by. */
  get #parent(): BrowserContext {
    return this.#context ?? entryContext();
  }

  get _api(): string {
    return 'apiRequestContext';
  }

  override get _timeouts(): Timeouts {
    return Object.assign(new Timeouts(this.#parent._timeouts), { action: this.#defaults.timeout });
  }

  override _code(): string {
    return this.#context ? 'page.request' : 'request';
  }

  #urlOf(api: string, address: unknown, params: unknown): string {
    if (typeof address !== 'string') throw new Error(`${api}: First argument must be either URL string or Request`);
    const url = URL.parse(address, this.#defaults.baseURL ?? this.#parent._settings.baseURL);
    if (!url) throw new TypeError(`${api}: Invalid URL`);
    if (params == null) return url.href;
    const query = typeof params === 'string' ? params.replace(/^\?/, '') : encodeFields(params, `${api}: params`);
    if (query) url.search = url.search ? `${url.search}&${query}` : query;
    return url.href;
  }

  /** `original` is a page's request, which gives whatever the options leave out. */
  async _fetch(site: Site, address: unknown, options: Options, original?: Request): Promise<APIResponse> {
    const { api } = site;
    if (this.#disposal) throw new Error(`${api}: ${this.#disposal}`);
    if (this.#context?._isSecondary && this.#context._isClosing) throw new Error(`${api}: ${TARGET_CLOSED}`);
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
      body: body?.bytes ?? original?.postDataBuffer() ?? undefined,
      maxRedirects: settings.maxRedirects,
      maxRetries: settings.maxRetries,
      ignoreHTTPSErrors: settings.ignoreHTTPSErrors,
      context: this.#parent._id,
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
    if (!this.#context) this.#disposal = reason || TARGET_CLOSED;
    acted();
  }

  [Symbol.asyncDispose](): Promise<void> {
    return this.dispose();
  }
}

/** `request.newContext`. */
export async function newRequestContext(options?: Options): Promise<APIRequestContext> {
  const api = 'apiRequest.newContext';
  if (options?.proxy) throw notSupported('The "proxy" option of newContext', 'Start Footlight with --proxy.');
  rejectUnsupportedOptions('newContext', options);
  const defaults = toDefaults(api, options);
  const state = await toStorageState(api, options?.storageState ?? {});
  const jar = new CookieJar(toCookies(api, state.cookies ?? []), state.origins);
  return acted(new APIRequestContext(jar, defaults));
}
