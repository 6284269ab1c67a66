// One server for the whole run. Each test gets a fresh session on the demo shop, and the console open on it.
import { test as base, expect } from '@playwright/test';
import { BINARY, type Client, connect, launch } from '../support/product';
import { ConsoleUi } from './console-ui';
import { Shop } from './shop';

export { expect };

export const test = base.extend<{ shop: Shop; ui: ConsoleUi }, { client: Client }>({
  client: [
    // eslint-disable-next-line no-empty-pattern -- Playwright reads a fixture's needs from this pattern.
    async ({}, use) => {
      const server = await launch(BINARY, [], { allowEvaluate: false });
      const client = await connect(server.url);
      await use(client);
      await client.stop();
      await server.stop();
    },
    { scope: 'worker' },
  ],

  shop: async ({ client }, use) => {
    const shop = new Shop(client);
    await shop.allowEvaluate(false);
    await shop.run(`await page.getByRole('heading', { name: 'Props for every stage' }).waitFor()`);
    await client.call('clearCallLog');
    await use(shop);
    await client.call('closeSession');
  },

  ui: async ({ page, shop }, use) => {
    // A panic in the WebAssembly shows up as one of these.
    const errors: Error[] = [];
    page.on('pageerror', error => errors.push(error));
    const ui = new ConsoleUi(page, shop);
    await ui.open();
    await use(ui);
    expect(errors).toEqual([]);
  },
});
