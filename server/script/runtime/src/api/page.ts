// Playwright's Page.
import { Emitter, type Predicate } from '../core/emitter';
import { acted, entry } from '../core/entry-state';
import { notSupported, TARGET_CLOSED } from '../core/errors';
import { act, call, type EventOf } from '../core/host';
import { Timeouts } from '../core/timeouts';
import { awaitedBy, describePattern, urlMatcher, type UrlPattern } from '../core/url-match';
import { boolean, pick, size, string, type Options } from '../core/validate';
import type { Size } from '../generated';
import { Buffer } from '../globals/buffer';
import type { Clock } from '../page-code/clock';
import type { BrowserContext } from './browser-context';
import type { ConsoleMessage } from './console-message';
import { withDocumentMethods } from './document-methods';
import { Frame } from './frame';
import { Keyboard, Mouse, Touchscreen } from './input';
import { isBorrowed } from './loan';
import { ariaSnapshot, type Locator } from './locator';
import { LocatorHandlers } from './locator-handlers';
import { waitUntilOf } from './navigation';
import type { APIRequestContext } from './api-request';
import type { Request } from './network/request';
import type { Response } from './network/response';
import { responseTo } from './network/traffic';
import { emulated, mediaOptions, pdfOptions } from './option-types';
import { PageHistory } from './page-history';
import { withPageScope } from './page-scope';
import { frames, pages, workersOf } from './registry';
import { screenshot } from './screenshot';
import { WebStorage } from './web-storage';
import type { Worker } from './worker';

export class Page extends withDocumentMethods(withPageScope(Emitter)) {
  readonly keyboard = new Keyboard(this);
  readonly mouse = new Mouse(this);
  readonly touchscreen = new Touchscreen(this);
  readonly localStorage: WebStorage;
  readonly sessionStorage: WebStorage;

  readonly _id: number;
  readonly _frame: Frame;
  readonly _frames = new Set<Frame>();
  readonly _history = new PageHistory();
  readonly _locatorHandlers = new LocatorHandlers(this);
  _viewport: Size | null;
  /** Made by `browser.newPage`, so its context closes with it. */
  _ownsContext = false;
  readonly #timeouts: Timeouts;
  readonly #opener: number | undefined;
  #closeReason: string | undefined;

  constructor(
    readonly _context: BrowserContext,
    { page, opener, viewport, frames: facts }: EventOf<'page'>,
  ) {
    super();
    this._id = page;
    this.#timeouts = new Timeouts(_context._timeouts);
    this._viewport = viewport;
    this.#opener = opener;
    this.localStorage = new WebStorage(this, 'local');
    this.sessionStorage = new WebStorage(this, 'session');
    for (const fact of facts) this._attach(new Frame(this, fact));
    this._frame = this.frames()[0] as Frame;
  }

  get _api(): string {
    return 'page';
  }

  get _page(): Page {
    return this;
  }

  override get _timeouts(): Timeouts {
    return this.#timeouts;
  }

  override _code(): string {
    if (this._id === entry.settings.page || this.isClosed()) return 'page';
    const index = this._context.pages().indexOf(this);
    return `${this._context._code()}.pages()[${index}]`;
  }

  override _summary(): unknown {
    return { url: this.url() };
  }

  override _finalEvents(): Record<string, () => string> {
    return {
      close: () => this._closeMessage(),
      crash: () => 'Page crashed',
    };
  }

  _closeMessage(): string {
    return this.#closeReason ?? this._context._closeReason ?? TARGET_CLOSED;
  }

  _attach(frame: Frame): void {
    frames.set(frame._id, frame);
    this._frames.add(frame);
  }

  get clock(): Clock {
    return this._context.clock;
  }

  get request(): APIRequestContext {
    return this._context.request;
  }

  /** The host pauses around a step that calls it. In the console it is refused as it is read, like any missing member. */
  get pause(): () => Promise<void> {
    if (entry.settings.isStep) return async () => acted();
    throw notSupported('page.pause', 'The page stays as it is after each entry, so end the entry here.');
  }

  context(): BrowserContext {
    return this._context;
  }

  mainFrame(): Frame {
    return this._frame;
  }

  frames(): Frame[] {
    return [...this._frames];
  }

  frame(selector: string | { name?: string; url?: UrlPattern }): Frame | null {
    const { name, url } = typeof selector === 'string' ? { name: selector, url: undefined } : (selector ?? {});
    if (!name && !url) throw new Error('Either name or url matcher should be specified');
    const matches = urlMatcher('page.frame', url, this._context._settings.baseURL);
    return this.frames().find(frame => (name ? frame.name() === name : matches(frame.url()))) ?? null;
  }

  workers(): Worker[] {
    return workersOf(this);
  }

  async opener(): Promise<Page | null> {
    return pages.get(this.#opener ?? -1) ?? null;
  }

  getByRef(ref: unknown): Locator {
    return this._find([{ kind: 'ref', ref: string(ref, 'page.getByRef: ref') }]);
  }

  isClosed(): boolean {
    return !pages.has(this._id);
  }

  async close(options?: Options): Promise<void> {
    const { reason, ...chosen } = pick('page.close', options, { reason: string, runBeforeUnload: boolean });
    if (this.isClosed() || isBorrowed(this)) return acted();
    this.#closeReason = reason;
    if (this._ownsContext) return this._context.close(options);
    return act(this._timedSite('close', [options]), 'closePage', { page: this._id, ...chosen });
  }

  [Symbol.asyncDispose](): Promise<void> {
    return this.close();
  }

  async reload(options?: Options): Promise<Response | null> {
    const site = this._navigationSite('reload', [options], options);
    return acted(responseTo(await call(site, 'reload', { page: this._id, waitUntil: waitUntilOf(options) })));
  }

  goBack(options?: Options): Promise<Response | null> {
    return this.#go('goBack', -1, options);
  }

  goForward(options?: Options): Promise<Response | null> {
    return this.#go('goForward', 1, options);
  }

  async #go(method: string, delta: 1 | -1, options: Options): Promise<Response | null> {
    const site = this._navigationSite(method, [options], options);
    return acted(responseTo(await call(site, 'goHistory', { page: this._id, delta, waitUntil: waitUntilOf(options) })));
  }

  waitForRequest(urlOrPredicate: UrlPattern | Predicate, options?: Options): Promise<unknown> {
    return this.#waitForTraffic('waitForRequest', 'request', urlOrPredicate, options);
  }

  waitForResponse(urlOrPredicate: UrlPattern | Predicate, options?: Options): Promise<unknown> {
    return this.#waitForTraffic('waitForResponse', 'response', urlOrPredicate, options);
  }

  async #waitForTraffic(
    method: string,
    event: 'request' | 'response',
    wanted: UrlPattern | Predicate,
    options: Options,
  ) {
    const site = this._timedSite(method, [wanted, options], options);
    const description = describePattern(wanted);
    const params = {
      page: this._id,
      log: description ? [`waiting for ${event} ${description}`] : [],
      awaited: awaitedBy(event, wanted),
    };
    if (typeof wanted === 'function') return this._waitFor(site, event, params, wanted);
    const matches = urlMatcher(site.api, wanted, this._context._settings.baseURL);
    return this._waitFor(site, event, params, (message: Request | Response) => matches(message.url()));
  }

  async requests(): Promise<Request[]> {
    return this._history.requests.all();
  }

  async consoleMessages(options?: Options): Promise<ConsoleMessage[]> {
    return this._history.messages.list('page.consoleMessages', options);
  }

  async clearConsoleMessages(): Promise<void> {
    acted(this._history.messages.clear());
  }

  async pageErrors(options?: Options): Promise<Error[]> {
    return this._history.errors.list('page.pageErrors', options);
  }

  async clearPageErrors(): Promise<void> {
    acted(this._history.errors.clear());
  }

  async addLocatorHandler(locator: unknown, handler: unknown, options?: Options): Promise<void> {
    await this._locatorHandlers.add(locator, handler, options);
    acted();
  }

  async removeLocatorHandler(locator: unknown): Promise<void> {
    await this._locatorHandlers.remove(locator);
    acted();
  }

  async ariaSnapshot(options?: Options): Promise<unknown> {
    return ariaSnapshot(this, this._find([])._target, false, options);
  }

  async ariaSnapshotJSON(options?: Options): Promise<unknown> {
    return ariaSnapshot(this, this._find([])._target, true, options);
  }

  async screenshot(options?: Options): Promise<Buffer> {
    return screenshot(this, this, undefined, options);
  }

  async pdf(options?: Options): Promise<Buffer> {
    const site = this._timedSite('pdf', [options]);
    const { path, ...chosen } = options ?? {};
    const data = await call(site, 'pdf', { ...chosen, ...pick(site.api, options, pdfOptions), page: this._id });
    if (path) await call({ api: site.api }, 'writeFile', { path: string(path, 'page.pdf: path'), data });
    return Buffer.from(data, 'base64');
  }

  viewportSize(): Size | null {
    return this._viewport && { width: this._viewport.width, height: this._viewport.height };
  }

  async setViewportSize(viewport: unknown): Promise<void> {
    const site = this._timedSite('setViewportSize', [viewport]);
    return act(site, 'setViewportSize', { page: this._id, ...size(viewport, `${site.api}: viewportSize`) });
  }

  async emulateMedia(options?: Options): Promise<void> {
    const site = this._timedSite('emulateMedia', [options]);
    const chosen = pick(site.api, options, { ...mediaOptions, media: emulated('screen', 'print') });
    return act(site, 'emulateMedia', { page: this._id, ...chosen });
  }

  async bringToFront(): Promise<void> {
    return act(this._timedSite('bringToFront', []), 'bringToFront', { page: this._id });
  }

  async requestGC(): Promise<void> {
    return act(this._timedSite('requestGC', []), 'requestGC', { page: this._id });
  }

  async hideHighlight(): Promise<void> {
    return act(this._timedSite('hideHighlight', []), 'hideHighlight', { page: this._id });
  }
}
