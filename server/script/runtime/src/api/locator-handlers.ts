// A page's `addLocatorHandler` callbacks. The host says when one is due, and waits for it.
import { runCallback } from '../core/callbacks';
import { call, notify } from '../core/host';
import { boolean, callback, integer, pick, type Options } from '../core/validate';
import { toLocator, type Locator } from './locator';
import type { Page } from './page';

interface Handler {
  locator: Locator;
  run(locator: Locator): unknown;
  timesLeft: number;
}

export class LocatorHandlers {
  readonly #handlers = new Map<number, Handler>();

  constructor(private readonly page: Page) {}

  async add(given: unknown, handler: unknown, options: Options): Promise<void> {
    const site = this.page._timedSite('addLocatorHandler', [given, handler, options]);
    const locator = toLocator(given, `${site.api}: locator`);
    const run = callback(handler, `${site.api}: handler`);
    const { times = Infinity, noWaitAfter } = pick(site.api, options, { times: integer, noWaitAfter: boolean });
    if (locator._frame !== this.page.mainFrame()) throw new Error('Locator must belong to the main frame of this page');
    if (times <= 0) return;
    const id = await call(site, 'addLocatorHandler', { page: this.page._id, target: locator._target, noWaitAfter });
    this.#handlers.set(id, { locator, run, timesLeft: times });
  }

  async remove(given: unknown): Promise<void> {
    const site = this.page._timedSite('removeLocatorHandler', [given]);
    const code = toLocator(given, `${site.api}: locator`)._summary();
    for (const [id, { locator }] of [...this.#handlers]) {
      if (locator._summary() !== code) continue;
      this.#handlers.delete(id);
      await call(site, 'removeLocatorHandler', { page: this.page._id, handler: id });
    }
  }

  async run(id: number): Promise<void> {
    const handler = this.#handlers.get(id);
    if (handler) {
      if (--handler.timesLeft === 0) this.#handlers.delete(id);
      await runCallback('a locator handler', () => handler.run(handler.locator));
    }
    notify('locatorHandlerDone', { page: this.page._id, handler: id, remove: !this.#handlers.has(id) });
  }
}
