// Playwright's Worker: a page's web worker.
import type { Id } from '../contract';
import { Emitter, type Predicate } from '../core/emitter';
import { TARGET_CLOSED } from '../core/errors';
import type { Timeouts } from '../core/timeouts';
import type { Options } from '../core/validate';
import { evaluate, evaluateHandle } from './evaluation';
import type { JSHandle } from './js-handle';
import type { Page } from './page';

export class Worker extends Emitter {
  constructor(
    readonly _page: Page,
    readonly _id: Id,
    readonly _url: string,
  ) {
    super();
  }

  get _api(): string {
    return 'worker';
  }

  override get _timeouts(): Timeouts {
    return this._page._timeouts;
  }

  override _summary(): unknown {
    return { url: this._url };
  }

  override _finalEvents(): Record<string, () => string> {
    return { close: () => TARGET_CLOSED };
  }

  url(): string {
    return this._url;
  }

  async evaluate(...args: unknown[]): Promise<unknown> {
    return evaluate(this, this._page, 'evaluate', { worker: this._id }, args);
  }

  async evaluateHandle(...args: unknown[]): Promise<JSHandle> {
    return evaluateHandle(this, this._page, { worker: this._id }, args);
  }

  waitForEvent(event: string, optionsOrPredicate?: Predicate | Options): Promise<unknown> {
    return this._waitForEvent(event, optionsOrPredicate, { page: this._page._id });
  }
}
