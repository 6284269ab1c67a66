// What a page and a browser context have in common: each method acts on the one page, or on them all.
import { Emitter, type Predicate } from '../core/emitter';
import { acted } from '../core/entry-state';
import { act, notify } from '../core/host';
import { urlMatcher, type UrlPattern } from '../core/url-match';
import { boolean, callback, float, oneOf, optional, pick, string, type Options } from '../core/validate';
import { exposeBinding } from '../page-code/bindings';
import { routeWebSocket } from '../page-code/web-socket-route';
import { scopeParams, type Scope } from '../page-code/scope';
import type { BrowserContext } from './browser-context';
import { Disposable } from './disposable';
import { addInitScript } from './evaluation';
import { HarRecording } from './network/har-recording';
import { HarReplay } from './network/har-replay';
import { extraHeaders } from './network/headers';
import type { Request } from './network/request';
import { Router, type RouteHandler } from './network/router';
import type { Page } from './page';

export function withPageScope(base: typeof Emitter) {
  abstract class PageScope extends base implements Scope {
    #router: Router | undefined;

    abstract readonly _context: BrowserContext;

    /** Undefined for a context. */
    abstract get _page(): Page | undefined;

    get _router(): Router {
      return (this.#router ??= new Router(this));
    }

    override _listeningChanged(event: string, listening: boolean): void {
      if (event === 'dialog' || event === 'filechooser') notify('listen', { ...scopeParams(this), event, listening });
    }

    waitForEvent(event: string, optionsOrPredicate?: Predicate | Options): Promise<unknown> {
      return this._waitForEvent(event, optionsOrPredicate, scopeParams(this));
    }

    setDefaultTimeout(timeout: unknown): void {
      this._timeouts.action = optional(float)(timeout, `${this._api}.setDefaultTimeout: timeout`);
      acted();
    }

    setDefaultNavigationTimeout(timeout: unknown): void {
      this._timeouts.navigation = optional(float)(timeout, `${this._api}.setDefaultNavigationTimeout: timeout`);
      acted();
    }

    async setExtraHTTPHeaders(headers: unknown): Promise<void> {
      const site = this._timedSite('setExtraHTTPHeaders', [headers]);
      return act(site, 'setExtraHTTPHeaders', {
        ...scopeParams(this),
        headers: extraHeaders(headers, `${site.api}: headers`),
      });
    }

    async addInitScript(...args: unknown[]): Promise<Disposable> {
      return addInitScript(this, args);
    }

    async exposeBinding(name: unknown, binding: unknown): Promise<Disposable> {
      const api = `${this._api}.exposeBinding`;
      return this.#expose(api, name, callback(binding, `${api}: callback`));
    }

    async exposeFunction(name: unknown, given: unknown): Promise<Disposable> {
      const api = `${this._api}.exposeFunction`;
      const exposed = callback(given, `${api}: callback`);
      return this.#expose(api, name, (_source, ...args) => exposed(...args));
    }

    async #expose(api: string, name: unknown, binding: (...args: unknown[]) => unknown): Promise<Disposable> {
      return acted(new Disposable(await exposeBinding(api, this, string(name, `${api}: name`), binding)));
    }

    async route(url: UrlPattern, handler: RouteHandler, options?: Options): Promise<Disposable> {
      await this._router.add(this._timedSite('route', [url, handler, options]), url, handler, options);
      return acted(new Disposable(() => this.unroute(url, handler)));
    }

    async routeFromHAR(har: unknown, options?: Options): Promise<void> {
      const site = this._timedSite('routeFromHAR', [har, options]);
      const path = string(har, `${site.api}: har`);
      const { notFound, update } = pick(site.api, options, { notFound: oneOf('abort', 'fallback'), update: boolean });
      const url = (options?.url || '**/*') as UrlPattern;
      if (update) {
        const matches = urlMatcher(site.api, url, this._context._settings.baseURL);
        const recording = new HarRecording(site.api, path);
        this._watch('requestfinished', (request: Request) => {
          if (matches(request.url())) recording.add(request);
        });
        return acted();
      }
      const replay = await HarReplay.open(site.api, path);
      const handler: RouteHandler = async route => {
        if (!(await replay.answer(route))) await (notFound === 'fallback' ? route.fallback() : route.abort());
      };
      await this._router.add(site, url, handler, undefined);
      acted();
    }

    async unroute(url: UrlPattern, handler?: RouteHandler): Promise<void> {
      await this._router.remove(this._timedSite('unroute', [url]), url, handler);
      acted();
    }

    async unrouteAll(options?: Options): Promise<void> {
      await this._router.removeAll(this._timedSite('unrouteAll', [options]), options);
      acted();
    }

    async routeWebSocket(url: UrlPattern, handler: unknown): Promise<void> {
      const api = `${this._api}.routeWebSocket`;
      const matches = urlMatcher(api, url, this._context._settings.baseURL?.replace(/^http/, 'ws'));
      await routeWebSocket(api, this, matches, callback(handler, `${api}: handler`));
      acted();
    }
  }
  return PageScope;
}
