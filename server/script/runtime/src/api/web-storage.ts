// Playwright's WebStorage: `page.localStorage` and `page.sessionStorage`.
import { act, call, type Params } from '../core/host';
import { string } from '../core/validate';
import type { Page } from './page';
import { PagePart } from './page-part';

export class WebStorage extends PagePart {
  readonly #place: Pick<Params<'webStorage'>, 'page' | 'area'>;

  constructor(page: Page, area: 'local' | 'session') {
    super(page);
    this.#place = { page: page._id, area };
  }

  get _api(): string {
    return 'webStorage';
  }

  override _code(): string {
    return `${this._page._code()}.${this.#place.area}Storage`;
  }

  async items(): Promise<unknown> {
    return call(this._timedSite('items', []), 'webStorage', { ...this.#place, action: 'items' });
  }

  async getItem(name: unknown): Promise<unknown> {
    const site = this._timedSite('getItem', [name]);
    return call(site, 'webStorage', { ...this.#place, action: 'get', key: string(name, `${site.api}: name`) });
  }

  async setItem(name: unknown, value: unknown): Promise<void> {
    const site = this._timedSite('setItem', [name, value]);
    const item = { key: string(name, `${site.api}: name`), value: string(value, `${site.api}: value`) };
    return act(site, 'webStorage', { ...this.#place, action: 'set', ...item });
  }

  async removeItem(name: unknown): Promise<void> {
    const site = this._timedSite('removeItem', [name]);
    return act(site, 'webStorage', { ...this.#place, action: 'remove', key: string(name, `${site.api}: name`) });
  }

  async clear(): Promise<void> {
    return act(this._timedSite('clear', []), 'webStorage', { ...this.#place, action: 'clear' });
  }
}
