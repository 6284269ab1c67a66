// The browser that the console shows, reached over the WebSocket: for setting a scene, and for seeing what came of it.
import { expect } from '@playwright/test';
import type { Client } from '../support/product';

export interface Box {
  x: number;
  y: number;
  width: number;
  height: number;
}

export class Shop {
  constructor(readonly client: Client) {}

  /** Runs code in the console's session. It shows in the call log, but not in the editor or as a toast. */
  async run<Value = unknown>(code: string): Promise<Value> {
    return (await this.client.call<{ value: Value }>('execute', { code, timeoutMs: 15_000 })).value;
  }

  /** For assertions on the value of `code`, which runs again until they hold. */
  poll(code: string) {
    return expect.poll(() => this.run(code), { message: code, intervals: [50, 100, 250] });
  }

  box(locator: string): Promise<Box> {
    return this.run(`await ${locator}.boundingBox()`);
  }

  /** The shop's HTML says 0 until its script has run, so this waits for the document that has the count to load. */
  cartCount(): Promise<string> {
    const count = `page.getByTestId('cart-count')`;
    return this.run(`await ${count}.waitFor(); await page.waitForLoadState(); await ${count}.innerText()`);
  }

  async open(path: string): Promise<void> {
    await this.run(`await page.goto('${path}')`);
  }

  async openWithHatInCart(path: string): Promise<void> {
    await this.run(`await page.getByTestId('top-hat').getByRole('button').click()`);
    await this.open(path);
  }

  /** Adds steps to the test, as their code by their words. */
  async addSteps(steps: Record<string, string>): Promise<void> {
    for (const [description, code] of Object.entries(steps)) {
      await this.client.call('editTest', { action: 'add', description, code });
    }
  }

  async allowEvaluate(allow = true): Promise<void> {
    await this.client.call('setAllowEvaluate', { allow });
  }
}
