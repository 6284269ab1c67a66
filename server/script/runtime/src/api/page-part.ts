// The base of objects that belong to one page and take its default timeout.
import { ApiObject } from '../core/api-object';
import type { Timeouts } from '../core/timeouts';
import type { Page } from './page';

export abstract class PagePart extends ApiObject {
  constructor(readonly _page: Page) {
    super();
  }

  override get _timeouts(): Timeouts {
    return this._page._timeouts;
  }
}
