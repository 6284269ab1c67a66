// Playwright's JSHandle: a reference to a value that lives in a page or a worker.
import { ApiObject } from '../core/api-object';
import { acted, extracted } from '../core/entry-state';
import { call, notify } from '../core/host';
import type { Timeouts } from '../core/timeouts';
import { string } from '../core/validate';
import type { Handle } from '../generated';
import { decodeResult, packJsonValue, packProperty } from '../page-code/evaluation';
import { toHandle } from './element-handle';
import { evaluate, evaluateHandle, type Owner } from './evaluation';

export class JSHandle extends ApiObject {
  readonly _id: number;
  _preview: string;

  constructor(
    handle: Handle,
    readonly _owner: Owner,
  ) {
    super();
    this._id = handle.id;
    this._preview = handle.preview;
  }

  get _api(): string {
    return 'jsHandle';
  }

  override get _timeouts(): Timeouts {
    return this._owner._timeouts;
  }

  override _summary(): string {
    return this._preview;
  }

  override _inspect(): string {
    return this._preview;
  }

  override toString(): string {
    return this._preview;
  }

  asElement(): JSHandle | null {
    return null;
  }

  async evaluate(...args: unknown[]): Promise<unknown> {
    return evaluate(this, this._owner, 'evaluate', { handle: this._id }, args);
  }

  async evaluateHandle(...args: unknown[]): Promise<JSHandle> {
    return evaluateHandle(this, this._owner, { handle: this._id }, args);
  }

  async jsonValue(): Promise<unknown> {
    const params = { on: { handle: this._id }, ...packJsonValue() };
    return extracted(decodeResult(await call(this._timedSite('jsonValue', []), 'evaluate', params)));
  }

  async getProperty(name: unknown): Promise<JSHandle> {
    const site = this._timedSite('getProperty', [name]);
    const params = { on: { handle: this._id }, ...packProperty(string(name, `${site.api}: name`)) };
    return toHandle(await call(site, 'evaluateHandle', params), this._owner);
  }

  async getProperties(): Promise<Map<string, JSHandle>> {
    const properties = await call(this._timedSite('getProperties', []), 'getProperties', { handle: this._id });
    return new Map(properties.map(({ name, handle }) => [name, toHandle(handle, this._owner)]));
  }

  async dispose(): Promise<void> {
    notify('disposeHandle', { handle: this._id });
    acted();
  }

  [Symbol.asyncDispose](): Promise<void> {
    return this.dispose();
  }
}
