// The actions and reads on one element, shared by locators, element handles and `page.click(selector)` and its kin.
import type { ApiObject } from '../core/api-object';
import { acted } from '../core/entry-state';
import { act, call, type Params } from '../core/host';
import type { Extendable } from '../core/mixin';
import { boolean, float, integer, optional, pick, shape, string, type Options } from '../core/validate';
import type { Rect, State, Target } from '../generated';
import type { Buffer } from '../globals/buffer';
import { packEvent } from '../page-code/evaluation';
import { toFiles } from './files';
import type { Frame } from './frame';
import { JSHandle } from './js-handle';
import { checkOptions, clickOptions, dblclickOptions, hoverOptions } from './option-types';
import { screenshot } from './screenshot';

function toOptionQueries(api: string, values: unknown): Params<'selectOption'>['options'] {
  if (values === null) return [];
  const described = shape({ value: optional(string), label: optional(string), index: optional(integer) });
  const list: unknown[] = Array.isArray(values) ? values : [values];
  if (list.includes(null)) throw new Error(`options[${list.indexOf(null)}]: expected object, got null`);
  return list.map((value, index) => {
    const path = `${api}: options[${index}]`;
    // The first item decides the kind of them all.
    if (typeof list[0] === 'string') return { valueOrLabel: string(value, `${path}.valueOrLabel`) };
    return value instanceof JSHandle ? { element: value._id } : described(value, path);
  });
}

export function withElementOperations<Base extends Extendable<ApiObject>>(base: Base) {
  abstract class ElementOperations extends base {
    abstract readonly _frame: Frame;
    abstract readonly _target: Target;

    async click(options?: Options): Promise<void> {
      const site = this._timedSite('click', [options], options);
      return act(site, 'click', { target: this._target, ...pick(site.api, options, clickOptions) });
    }

    async dblclick(options?: Options): Promise<void> {
      const site = this._timedSite('dblclick', [options], options);
      const chosen = pick(site.api, options, dblclickOptions);
      return act(site, 'click', { target: this._target, ...chosen, clickCount: 2, noWaitAfter: true });
    }

    async hover(options?: Options): Promise<void> {
      const site = this._timedSite('hover', [options], options);
      return act(site, 'hover', { target: this._target, ...pick(site.api, options, hoverOptions) });
    }

    async tap(options?: Options): Promise<void> {
      const site = this._timedSite('tap', [options], options);
      return act(site, 'tap', { target: this._target, ...pick(site.api, options, hoverOptions) });
    }

    async check(options?: Options): Promise<void> {
      return this.#setChecked('check', [options], true, options);
    }

    async uncheck(options?: Options): Promise<void> {
      return this.#setChecked('uncheck', [options], false, options);
    }

    async setChecked(checked: unknown, options?: Options): Promise<void> {
      return this.#setChecked('setChecked', [checked, options], Boolean(checked), options);
    }

    #setChecked(method: string, args: unknown[], checked: boolean, options: Options): Promise<void> {
      const site = this._timedSite(method, args, options);
      return act(site, 'setChecked', { target: this._target, checked, ...pick(site.api, options, checkOptions) });
    }

    async fill(text: unknown, options?: Options): Promise<void> {
      const site = this._timedSite('fill', [text, options], options);
      const value = string(text, `${site.api}: value`);
      return act(site, 'fill', { target: this._target, value, ...pick(site.api, options, { force: boolean }) });
    }

    async press(key: unknown, options?: Options): Promise<void> {
      const site = this._timedSite('press', [key, options], options);
      const chosen = pick(site.api, options, { delay: float, noWaitAfter: boolean });
      return act(site, 'press', { target: this._target, key: string(key, `${site.api}: key`), ...chosen });
    }

    async type(text: unknown, options?: Options): Promise<void> {
      return this._type('type', text, options);
    }

    _type(method: string, text: unknown, options: Options): Promise<void> {
      const site = this._timedSite(method, [text, options], options);
      const chosen = pick(site.api, options, { delay: float });
      return act(site, 'type', { target: this._target, text: string(text, `${site.api}: text`), ...chosen });
    }

    async focus(options?: Options): Promise<void> {
      return act(this._timedSite('focus', [options], options), 'focus', { target: this._target });
    }

    async selectText(options?: Options): Promise<void> {
      const site = this._timedSite('selectText', [options], options);
      return act(site, 'selectText', { target: this._target, ...pick(site.api, options, { force: boolean }) });
    }

    async selectOption(values: unknown, options?: Options): Promise<string[]> {
      const site = this._timedSite('selectOption', [values, options], options);
      const chosen = { options: toOptionQueries(site.api, values), ...pick(site.api, options, { force: boolean }) };
      return acted(await call(site, 'selectOption', { target: this._target, ...chosen }));
    }

    async setInputFiles(files: unknown, options?: Options): Promise<void> {
      const site = this._timedSite('setInputFiles', [files, options], options);
      return act(site, 'setInputFiles', { target: this._target, files: toFiles(site.api, files) });
    }

    async scrollIntoViewIfNeeded(options?: Options): Promise<void> {
      const site = this._timedSite('scrollIntoViewIfNeeded', [options], options);
      return act(site, 'scrollIntoView', { target: this._target });
    }

    async dispatchEvent(type: unknown, eventInit?: unknown, options?: Options): Promise<void> {
      const site = this._timedSite('dispatchEvent', [type, eventInit, options], options);
      const packed = packEvent(site.api, string(type, `${site.api}: type`), eventInit);
      const on = this instanceof JSHandle ? { handle: this._id } : { element: this._target };
      return act(site, 'evaluate', { on, ...packed });
    }

    async screenshot(options?: Options): Promise<Buffer> {
      return screenshot(this, this._frame.page(), this._target, options);
    }

    async boundingBox(options?: Options): Promise<Rect | null> {
      return call(this._timedSite('boundingBox', [options], options), 'boundingBox', { target: this._target });
    }

    async getAttribute(name: unknown, options?: Options): Promise<string | null> {
      const site = this._timedSite('getAttribute', [name, options], options);
      return call(site, 'getAttribute', { target: this._target, name: string(name, `${site.api}: name`) });
    }

    textContent(options?: Options): Promise<string | null> {
      return this.#read('textContent', options);
    }

    innerText(options?: Options): Promise<string | null> {
      return this.#read('innerText', options);
    }

    innerHTML(options?: Options): Promise<string | null> {
      return this.#read('innerHTML', options);
    }

    inputValue(options?: Options): Promise<string | null> {
      return this.#read('inputValue', options);
    }

    async #read(what: Params<'read'>['what'], options: Options): Promise<string | null> {
      return call(this._timedSite(what, [options], options), 'read', { target: this._target, what });
    }

    isVisible(options?: Options): Promise<boolean> {
      return this.#is('isVisible', 'visible', options, undefined);
    }

    isHidden(options?: Options): Promise<boolean> {
      return this.#is('isHidden', 'hidden', options, undefined);
    }

    isEnabled(options?: Options): Promise<boolean> {
      return this.#is('isEnabled', 'enabled', options, options);
    }

    isDisabled(options?: Options): Promise<boolean> {
      return this.#is('isDisabled', 'disabled', options, options);
    }

    isEditable(options?: Options): Promise<boolean> {
      return this.#is('isEditable', 'editable', options, options);
    }

    isChecked(options?: Options): Promise<boolean> {
      return this.#is('isChecked', 'checked', options, options);
    }

    /** `limits` is undefined for the checks that never wait, whose `timeout` Playwright ignores. */
    async #is(method: string, state: State, options: Options, limits: Options): Promise<boolean> {
      return call(this._timedSite(method, [options], limits), 'is', { target: this._target, state });
    }
  }
  return ElementOperations;
}
