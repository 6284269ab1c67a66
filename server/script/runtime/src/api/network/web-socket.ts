// Playwright's WebSocket: one that a page opened.
import { Emitter, type Predicate } from '../../core/emitter';
import type { Timeouts } from '../../core/timeouts';
import type { Options } from '../../core/validate';
import type { Page } from '../page';

export class WebSocket extends Emitter {
  _isClosed = false;

  constructor(
    readonly _page: Page,
    readonly _url: string,
  ) {
    super();
  }

  get _api(): string {
    return 'webSocket';
  }

  override get _timeouts(): Timeouts {
    return this._page._timeouts;
  }

  override _summary(): unknown {
    return { url: this._url };
  }

  override _finalEvents(): Record<string, () => string> {
    return { close: () => 'Socket closed', socketerror: () => 'Socket error' };
  }

  url(): string {
    return this._url;
  }

  isClosed(): boolean {
    return this._isClosed;
  }

  waitForEvent(event: string, optionsOrPredicate?: Predicate | Options): Promise<unknown> {
    return this._waitForEvent(event, optionsOrPredicate, { page: this._page._id });
  }
}
