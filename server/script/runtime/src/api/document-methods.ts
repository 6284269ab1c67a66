// What a page and a frame have in common: the methods of one document and of its navigations.
import type { ApiObject } from '../core/api-object';
import { acted } from '../core/entry-state';
import { TARGET_CLOSED } from '../core/errors';
import { act, call, wait, type Site } from '../core/host';
import type { Extendable } from '../core/mixin';
import { clearTimeout, setTimeout } from '../core/timers';
import { urlMatcher, type UrlPattern } from '../core/url-match';
import { boolean, float, pick, string, type Options } from '../core/validate';
import { toHandle } from './element-handle';
import { evaluate, evaluateHandle, waitForFunction } from './evaluation';
import { withFinders } from './finders';
import type { JSHandle } from './js-handle';
import { waitForLoadState, waitForNavigation, waitUntilOf } from './navigation';
import { responseTo } from './network/traffic';
import type { Response } from './network/response';
import { dragOptions, loadState } from './option-types';
import { withQueries } from './queries';
import { addTag } from './tags';

export function withDocumentMethods<Base extends Extendable<ApiObject>>(base: Base) {
  abstract class DocumentMethods extends withQueries(withFinders(base as Extendable<ApiObject>)) {
    _navigationSite(method: string, args: unknown[], options: Options): Site {
      const site = this._timedSite(method, args, options);
      return { ...site, timeout: this._timeouts.forNavigation(site.api, options) };
    }

    url(): string {
      return this._frame._url;
    }

    async title(): Promise<string> {
      return call(this._timedSite('title', []), 'title', { frame: this._frame._id });
    }

    async content(options?: Options): Promise<string> {
      const site = this._timedSite('content', [options]);
      return call(site, 'content', { frame: this._frame._id, ...pick(site.api, options, { includeShadow: boolean }) });
    }

    async setContent(text: unknown, options?: Options): Promise<void> {
      const site = this._navigationSite('setContent', [text, options], options);
      const html = string(text, `${site.api}: html`);
      return act(site, 'setContent', { frame: this._frame._id, html, waitUntil: waitUntilOf(options) });
    }

    async goto(address: unknown, options?: Options): Promise<Response | null> {
      const site = this._navigationSite('goto', [address, options], options);
      const url = string(address, `${site.api}: url`);
      const chosen = { waitUntil: waitUntilOf(options), ...pick(site.api, options, { referer: string }) };
      return acted(responseTo(await call(site, 'goto', { frame: this._frame._id, url, ...chosen })));
    }

    async waitForLoadState(wanted: unknown = 'load', options?: Options): Promise<void> {
      const site = this._navigationSite('waitForLoadState', [wanted, options], options);
      await waitForLoadState(site, this._frame, loadState(wanted, `${site.api}: state`));
      acted();
    }

    async waitForNavigation(options?: Options): Promise<Response | null> {
      const site = this._navigationSite('waitForNavigation', [options], options);
      const url = options?.url as UrlPattern | undefined;
      const goal = {
        matches: urlMatcher(site.api, url, this._frame.page()._context._settings.baseURL),
        pattern: url,
        state: waitUntilOf(options),
      };
      return acted(await waitForNavigation(site, this._frame, goal));
    }

    async waitForURL(url: UrlPattern, options?: Options): Promise<void> {
      const site = this._navigationSite('waitForURL', [url, options], options);
      const goal = {
        matches: urlMatcher(site.api, url, this._frame.page()._context._settings.baseURL),
        pattern: url,
        state: waitUntilOf(options),
      };
      if (goal.matches(this.url())) await waitForLoadState(site, this._frame, goal.state);
      else await waitForNavigation(site, this._frame, goal);
      acted();
    }

    async waitForTimeout(timeout: unknown): Promise<void> {
      const site = this._site('waitForTimeout', timeout);
      const ms = float(timeout, `${site.api}: waitTimeout`);
      const page = this._frame.page();
      if (page.isClosed()) throw new Error(`${site.api}: ${TARGET_CLOSED}`);
      await wait<undefined>(site, { page: page._id, log: [] }, resolve => {
        const timer = setTimeout(resolve, ms);
        return () => clearTimeout(timer);
      });
      acted();
    }

    async waitForFunction(...args: unknown[]): Promise<JSHandle> {
      return acted(toHandle(await waitForFunction(this, { frame: this._frame._id }, args), this._frame.page()));
    }

    async evaluate(...args: unknown[]): Promise<unknown> {
      return evaluate(this, this._frame.page(), 'evaluate', { frame: this._frame._id }, args);
    }

    async evaluateHandle(...args: unknown[]): Promise<JSHandle> {
      return evaluateHandle(this, this._frame.page(), { frame: this._frame._id }, args);
    }

    async addScriptTag(options?: Options): Promise<JSHandle> {
      return addTag(this._timedSite('addScriptTag', [options]), this._frame, 'script', options);
    }

    async addStyleTag(options?: Options): Promise<JSHandle> {
      return addTag(this._timedSite('addStyleTag', [options]), this._frame, 'style', options);
    }

    async dragAndDrop(source: unknown, destination: unknown, options?: Options): Promise<void> {
      const site = this._timedSite('dragAndDrop', [source, destination, options], options);
      const target = this._select(site.api, string(source, `${site.api}: source`), options);
      const to = this._select(site.api, string(destination, `${site.api}: target`), options);
      return act(site, 'dragTo', { target, to, ...pick(site.api, options, dragOptions) });
    }
  }
  return DocumentMethods as typeof DocumentMethods & Base;
}
