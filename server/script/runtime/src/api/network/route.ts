// Playwright's Route: one handler's turn at a held request.
import { ApiObject } from '../../core/api-object';
import type { Timeouts } from '../../core/timeouts';
import { call, notify, type Params, type Site } from '../../core/host';
import { integer, object, pick, string, type Options } from '../../core/validate';
import type { Header } from '../../generated';
import { Buffer } from '../../globals/buffer';
import { URL } from '../../globals/url';
import { APIResponse } from '../api-response';
import { bytes } from '../files';
import { headerList } from './headers';
import type { Overrides, Request } from './request';

const ERROR_CODES = [
  ...['aborted', 'accessdenied', 'addressunreachable', 'blockedbyclient', 'blockedbyresponse', 'connectionaborted'],
  ...['connectionclosed', 'connectionfailed', 'connectionrefused', 'connectionreset', 'internetdisconnected'],
  ...['namenotresolved', 'timedout', 'failed'],
];

function toOverrides(api: string, request: Request, options: Options): Overrides {
  const overrides: Overrides = pick(api, options, { url: string, method: string, headers: headerList });
  if (overrides.url && URL.parse(overrides.url)?.protocol !== URL.parse(request.url())?.protocol) {
    throw new Error(`${api}: New URL must have same protocol as overridden URL`);
  }
  const data = options?.postData;
  const isRaw = typeof data === 'string' || data instanceof Uint8Array;
  if (isRaw || data) overrides.postData = Buffer.from(isRaw ? data : JSON.stringify(data));
  return { ...request._overrides, ...overrides };
}

/** A request that the page has given up meanwhile cannot be answered, which is no fault of the handler's. */
async function answer<M extends 'continueRequest' | 'fulfillRequest' | 'redirectRequest' | 'abortRequest'>(
  site: Site,
  request: Request,
  method: M,
  params: Params<M> & object,
): Promise<void> {
  try {
    await call(site, method, { context: request._context._id, ...params });
  } catch (error) {
    if (!request._isOver && !request._isOrphaned && !request._context._isClosing) throw error;
  }
}

/** Sends the request on, with what the handlers changed. */
export function continuation(request: Request): Promise<void> {
  const { postData, ...overrides } = request._overrides;
  const params = { request: request._id, ...overrides, postData: postData?.toString('base64') };
  return answer({ api: 'route.continue' }, request, 'continueRequest', params);
}

/** Lets the page read a mocked answer from another origin, as the real server would have. */
function allowOrigin(request: Request, headers: Map<string, string>): void {
  const origin = request.headers().origin;
  const url = URL.parse(request.url());
  if (!origin || !url?.protocol.startsWith('http') || url.origin === origin) return;
  if (headers.has('access-control-allow-origin')) return;
  headers.set('access-control-allow-origin', origin).set('access-control-allow-credentials', 'true');
  headers.set('vary', 'Origin');
}

function splitCookies(headers: Map<string, string>): Header[] {
  return [...headers].flatMap(([name, text]) =>
    (name === 'set-cookie' ? text.split('\n') : [text]).map(value => ({ name, value })),
  );
}

export class Route extends ApiObject {
  readonly #request: Request;
  /** Takes whether the request was answered, or is left to the next handler. */
  #finish: ((isAnswered: boolean) => void) | undefined;

  constructor(request: Request, finish: (isAnswered: boolean) => void) {
    super();
    this.#request = request;
    this.#finish = finish;
  }

  get _api(): string {
    return 'route';
  }

  override get _timeouts(): Timeouts {
    return this.#request._timeouts;
  }

  override _summary(): unknown {
    return this.#request._summary();
  }

  #take(): (isAnswered: boolean) => void {
    const finish = this.#finish;
    if (!finish) throw new Error('Route is already handled!');
    this.#finish = undefined;
    return finish;
  }

  async #answerWith(send: () => Promise<void>): Promise<void> {
    const finish = this.#take();
    try {
      await send();
    } catch (error) {
      this.#finish = finish;
      throw error;
    }
    finish(true);
  }

  /** The handler has thrown. Its request fails, so that the page does not wait for it for ever. */
  _abandon(): void {
    if (!this.#finish) return;
    notify('abortRequest', { request: this.#request._id, errorCode: 'failed' });
    this.#take()(true);
  }

  /** Its rule has been removed, and the request goes on without it. */
  _release(): void {
    if (this.#finish) this.#take()(false);
  }

  _redirect(url: string): Promise<void> {
    const params = { request: this.#request._id, url };
    return this.#answerWith(() => answer({ api: 'route.fulfill' }, this.#request, 'redirectRequest', params));
  }

  request(): Request {
    return this.#request;
  }

  async fallback(options?: Options): Promise<void> {
    const overrides = toOverrides('route.fallback', this.#request, options);
    const finish = this.#take();
    this.#request._overrides = overrides;
    finish(false);
  }

  continue(options?: Options): Promise<void> {
    return this.#answerWith(() => {
      this.#request._overrides = toOverrides('route.continue', this.#request, options);
      return continuation(this.#request);
    });
  }

  abort(code?: unknown): Promise<void> {
    return this.#answerWith(() => {
      const errorCode = string(code ?? 'failed', 'route.abort: errorCode');
      if (!ERROR_CODES.includes(errorCode)) throw new Error(`route.abort: Unknown error code: ${errorCode}`);
      return answer(this._site('abort', code), this.#request, 'abortRequest', {
        request: this.#request._id,
        errorCode,
      });
    });
  }

  fulfill(options?: Options): Promise<void> {
    return this.#answerWith(async () => {
      const site = this._site('fulfill', options);
      const chosen = pick(site.api, options, { status: integer, contentType: string, path: string, headers: object });
      const { response, json } = options ?? {};
      const original = response instanceof APIResponse ? response : undefined;
      if (json !== undefined && options?.body !== undefined)
        throw new Error('Can specify either body or json parameters');

      const file = chosen.path ? await call({ api: site.api }, 'readFile', { path: chosen.path }) : undefined;
      const own = file ? file.body : json === undefined ? options?.body : JSON.stringify(json);
      const given = own ?? (await original?.body()) ?? '';
      const body = typeof given === 'string' ? Buffer.from(given) : bytes(given, `${site.api}: body`);

      const named = Object.entries(chosen.headers ?? original?.headers() ?? {});
      const headers = new Map(named.map(([name, value]) => [name.toLowerCase(), String(value)]));
      const contentType = chosen.contentType ?? (json === undefined ? file?.mimeType : 'application/json');
      if (contentType) headers.set('content-type', contentType);
      if (own != null && body.length > 0 && !headers.has('content-length'))
        headers.set('content-length', String(body.length));
      allowOrigin(this.#request, headers);

      await answer(site, this.#request, 'fulfillRequest', {
        request: this.#request._id,
        status: (chosen.status ?? original?.status()) || 200,
        headers: splitCookies(headers),
        body,
      });
    });
  }

  async fetch(options?: Options): Promise<APIResponse> {
    const site = this._timedSite('fetch', [options], options);
    const { url, postData, ...others } = options ?? {};
    const request = this.#request;
    return request._context.request._fetch(site, url ?? request.url(), { ...others, data: postData }, request);
  }
}
