// Playwright's Request: one that a page or a service worker made.
import { ApiObject } from '../../core/api-object';
import { TARGET_CLOSED } from '../../core/errors';
import { call, wait, type EventOf, type Site } from '../../core/host';
import type { Timeouts } from '../../core/timeouts';
import type { Header, Timing } from '../../generated';
import { Buffer } from '../../globals/buffer';
import { URLSearchParams } from '../../globals/search-params';
import type { BrowserContext } from '../browser-context';
import type { Frame } from '../frame';
import type { Page } from '../page';
import { frames, pages, workers } from '../registry';
import type { Worker } from '../worker';
import { copyHeaders, headersToObject, headerValue } from './headers';
import type { Response } from './response';

/** What route handlers have changed so far. */
export interface Overrides {
  url?: string;
  method?: string;
  headers?: Header[];
  postData?: Buffer;
}

/** It has a page and a frame, or else a service worker. */
type RequestFacts = EventOf<'request'> & { page?: number; frame?: number; serviceWorker?: number };

const NO_TIMING: Timing = {
  startTime: 0,
  domainLookupStart: -1,
  domainLookupEnd: -1,
  connectStart: -1,
  secureConnectionStart: -1,
  connectEnd: -1,
  requestStart: -1,
  responseStart: -1,
  responseEnd: -1,
};

export class Request extends ApiObject {
  readonly _id: number;
  _overrides: Overrides = {};
  _response: Response | null = null;
  _timing = NO_TIMING;
  _errorText: string | undefined;
  _isOver = false;
  readonly #facts: RequestFacts;
  readonly #frame: Frame | undefined;
  readonly #serviceWorker: Worker | undefined;
  readonly #redirectedFrom: Request | null;
  #page: Page | undefined;
  #redirectedTo: Request | null = null;
  #watchers: Set<() => void> | undefined;

  constructor(
    readonly _context: BrowserContext,
    facts: RequestFacts,
    redirectedFrom: Request | undefined,
  ) {
    super();
    this._id = facts.request;
    this.#facts = facts;
    this.#page = pages.get(facts.page ?? -1);
    this.#frame = frames.get(facts.frame ?? -1);
    this.#serviceWorker = workers.get(facts.serviceWorker ?? -1);
    this.#redirectedFrom = redirectedFrom ?? null;
    if (redirectedFrom) redirectedFrom.#redirectedTo = this;
  }

  get _api(): string {
    return 'request';
  }

  /** A popup's first request is made before the popup is known, and has no page until then. */
  get _page(): Page | undefined {
    return (this.#page ??= pages.get(this.#facts.page ?? -1));
  }

  override get _timeouts(): Timeouts {
    return this._page?._timeouts ?? this._context._timeouts;
  }

  /** Whether the page or the service worker that made it is gone. */
  get _isOrphaned(): boolean {
    return this.#serviceWorker ? !workers.has(this.#serviceWorker._id) : Boolean(this._page?.isClosed());
  }

  /** About how much text it holds. */
  get _characters(): number {
    return this.#facts.url.length + (this.#facts.postData?.length ?? 0);
  }

  override _summary(): unknown {
    return { method: this.method(), url: this.url(), resourceType: this.resourceType() };
  }

  /** To be called after `_response` or `_isOver` has changed. */
  _progressed(): void {
    if (this.#watchers) for (const watcher of [...this.#watchers]) watcher();
  }

  async _until(site: Site, what: string, isDone: () => boolean): Promise<void> {
    if (isDone()) return;
    const closed = () => new Error(`${site.api}: ${TARGET_CLOSED}`);
    if (this._isOrphaned) throw closed();
    await wait<undefined>(site, { page: this.#facts.page, log: [`waiting for ${what}`] }, (resolve, reject) => {
      const watcher = () => isDone() && resolve(undefined);
      const watchers = (this.#watchers ??= new Set()).add(watcher);
      const stopWatchingWorker = this.#serviceWorker?._watch('close', () => reject(closed()));
      return () => {
        watchers.delete(watcher);
        stopWatchingWorker?.();
      };
    });
  }

  url(): string {
    return this._overrides.url ?? this.#facts.url;
  }

  method(): string {
    return this._overrides.method ?? this.#facts.method;
  }

  resourceType(): string {
    return this.#facts.resourceType;
  }

  isNavigationRequest(): boolean {
    return this.#facts.isNavigation;
  }

  frame(): Frame {
    if (this.#facts.frame === undefined) throw new Error('Service Worker requests do not have an associated frame.');
    const frame = this.#frame ?? frames.get(this.#facts.frame);
    if (!frame) {
      throw new Error(
        'Frame for this navigation request is not available, because the request\n' +
          'was issued before the frame is created. You can check whether the request\n' +
          'is a navigation request by calling isNavigationRequest() method.',
      );
    }
    return frame;
  }

  serviceWorker(): Worker | null {
    return this.#serviceWorker ?? null;
  }

  redirectedFrom(): Request | null {
    return this.#redirectedFrom;
  }

  redirectedTo(): Request | null {
    return this.#redirectedTo;
  }

  failure(): { errorText: string } | null {
    return this._errorText === undefined ? null : { errorText: this._errorText };
  }

  timing(): Timing {
    return { ...this._timing };
  }

  postDataBuffer(): Buffer | null {
    return this._overrides.postData ?? (this.#facts.postData ? Buffer.from(this.#facts.postData, 'base64') : null);
  }

  postData(): string | null {
    return this.postDataBuffer()?.toString() || null;
  }

  postDataJSON(): unknown {
    const text = this.postData();
    if (!text) return null;
    if (this.headers()['content-type']?.includes('application/x-www-form-urlencoded')) {
      return Object.fromEntries(new URLSearchParams(text));
    }
    try {
      return JSON.parse(text);
    } catch {
      throw new Error(`POST data is not a valid JSON object: ${text}`);
    }
  }

  headers(): Record<string, string> {
    return headersToObject(this._overrides.headers ?? this.#facts.headers);
  }

  async #rawHeaders(method: string): Promise<Header[]> {
    const site = { ...this._timedSite(method, []), title: undefined };
    return this._overrides.headers ?? call(site, 'rawHeaders', { request: this._id, of: 'request' });
  }

  async allHeaders(): Promise<Record<string, string>> {
    return headersToObject(await this.#rawHeaders('allHeaders'));
  }

  async headersArray(): Promise<Header[]> {
    return copyHeaders(await this.#rawHeaders('headersArray'));
  }

  async headerValue(name: unknown): Promise<string | null> {
    return headerValue(await this.#rawHeaders('headerValue'), name);
  }

  existingResponse(): Response | null {
    return this._response;
  }

  async response(): Promise<Response | null> {
    await this._until(this._site('response'), 'the response', () => this._response !== null || this._isOver);
    return this._response;
  }

  async sizes(): Promise<unknown> {
    if (!(await this.response())) throw new Error('Unable to fetch sizes for failed request');
    return call(this._site('sizes'), 'requestSizes', { request: this._id });
  }
}
