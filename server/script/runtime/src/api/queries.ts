// `$`, `$$`, `$eval`, `$$eval` and `waitForSelector`, shared by pages, frames and element handles.
import type { ApiObject } from '../core/api-object';
import { acted } from '../core/entry-state';
import { call, notify } from '../core/host';
import type { Extendable } from '../core/mixin';
import { boolean, string, type Options } from '../core/validate';
import type { Target } from '../generated';
import { toHandle } from './element-handle';
import { evaluateAt } from './evaluation';
import type { Frame } from './frame';
import type { JSHandle } from './js-handle';
import { waitState } from './option-types';

export function withQueries<Base extends Extendable<ApiObject>>(base: Base) {
  abstract class Queries extends base {
    abstract readonly _frame: Frame;

    get _root(): Pick<Target, 'frame' | 'root'> {
      return { frame: this._frame._id };
    }

    /** Unlike a locator, a selector takes the first match unless it is asked to be strict. */
    _select(api: string, selector: unknown, options?: Options): Target {
      const { strictSelectors } = this._frame.page()._context._settings;
      const strict = boolean(options?.strict ?? strictSelectors, `${api}: strict`);
      return { ...this._root, steps: [{ kind: 'selector', selector: string(selector, `${api}: selector`) }], strict };
    }

    async $(selector: unknown, options?: Options): Promise<JSHandle | null> {
      const site = this._timedSite('$', [selector, options]);
      const handle = await call(site, 'query', { target: this._select(site.api, selector, options) });
      return handle && toHandle(handle, this._frame.page());
    }

    async $$(selector: unknown): Promise<JSHandle[]> {
      const site = this._timedSite('$$', [selector]);
      const handles = await call(site, 'queryAll', { target: this._select(site.api, selector) });
      return handles.map(handle => toHandle(handle, this._frame.page()));
    }

    async $eval(selector: unknown, ...args: unknown[]): Promise<unknown> {
      const site = this._timedSite('$eval', [selector, ...args]);
      const handle = await call({ ...site, title: undefined }, 'query', { target: this._select(site.api, selector) });
      if (!handle) throw new Error(`${site.api}: Failed to find element matching selector "${selector}"`);
      try {
        return await evaluateAt(site, this._frame.page(), { handle: handle.id }, args);
      } finally {
        notify('disposeHandle', { handle: handle.id });
      }
    }

    async $$eval(selector: unknown, ...args: unknown[]): Promise<unknown> {
      const site = this._timedSite('$$eval', [selector, ...args]);
      return evaluateAt(site, this._frame.page(), { elements: this._select(site.api, selector) }, args);
    }

    async waitForSelector(selector: unknown, options?: Options): Promise<JSHandle | null> {
      for (const outdated of ['visibility', 'waitFor']) {
        if (!options?.[outdated] || options[outdated] === 'visible') continue;
        throw new Error(`options.${outdated} is not supported, did you mean options.state?`);
      }
      const site = this._timedSite('waitForSelector', [selector, options], options);
      const state = waitState(options?.state ?? 'visible', `${site.api}: state`);
      const target = this._select(site.api, selector, options);
      const handle = await call(site, 'waitFor', {
        target,
        state,
        handle: state === 'visible' || state === 'attached',
      });
      return acted(handle && toHandle(handle, this._frame.page()));
    }
  }
  return Queries;
}
