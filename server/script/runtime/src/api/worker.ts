// Playwright's Worker: a page's web worker, or a context's service worker.
import { Emitter, type Predicate } from '../core/emitter';
import { TARGET_CLOSED } from '../core/errors';
import type { Timeouts } from '../core/timeouts';
import type { Options } from '../core/validate';
import { URL } from '../globals/url';
import { scopeParams } from '../page-code/scope';
import { evaluate, evaluateHandle, type Owner } from './evaluation';
import type { JSHandle } from './js-handle';

export class Worker extends Emitter {
  constructor(
    readonly _owner: Owner,
    readonly _id: number,
    readonly _url: string,
  ) {
    super();
  }

  get _api(): string {
    return 'worker';
  }

  override get _timeouts(): Timeouts {
    return this._owner._timeouts;
  }

  override _summary(): unknown {
    return { url: this._url };
  }

  override _finalEvents(): Record<string, () => string> {
    return { close: () => TARGET_CLOSED };
  }

  /** Whether `url` lies in or below the folder of its script, which is a service worker's default scope. */
  _covers(url: string): boolean {
    return url.startsWith(new URL('.', this._url).href);
  }

  url(): string {
    return this._url;
  }

  async evaluate(...args: unknown[]): Promise<unknown> {
    return evaluate(this, this._owner, 'evaluate', { worker: this._id }, args);
  }

  async evaluateHandle(...args: unknown[]): Promise<JSHandle> {
    return evaluateHandle(this, this._owner, { worker: this._id }, args);
  }

  waitForEvent(event: string, optionsOrPredicate?: Predicate | Options): Promise<unknown> {
    return this._waitForEvent(event, optionsOrPredicate, scopeParams(this._owner));
  }
}
