// One server and one tab for the whole run. Each test gets a fresh session on the demo shop, and the console reloaded.
import { mkdtemp, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { test as base, expect, type Page } from '@playwright/test';
import type { Owner } from '../server/harness';
import { BINARY, type Client, connect, launch, type Server } from '../support/product';
import { ConsoleUi } from './console-ui';
import { Shop } from './shop';

export { expect };

const VIEWPORT = { width: 1440, height: 900 };

interface Shared {
  /** The folder that the server was started in. */
  project: string;
  server: Server;
  client: Client;
  sharedPage: Page;
}

interface PerTest {
  shop: Shop;
  ui: ConsoleUi;
  /** Ends, after the test, what the test starts for itself. */
  owner: Owner;
}

export const test = base.extend<PerTest, Shared>({
  project: [
    // eslint-disable-next-line no-empty-pattern -- Playwright reads a fixture's needs from this pattern.
    async ({}, use) => {
      const folder = await mkdtemp(join(tmpdir(), 'footlight-project-'));
      await use(folder);
      await rm(folder, { recursive: true, force: true });
    },
    { scope: 'worker' },
  ],

  server: [
    async ({ project }, use) => {
      const server = await launch(BINARY, [], { allowEvaluate: false, cwd: project });
      await use(server);
      await server.stop();
    },
    { scope: 'worker' },
  ],

  client: [
    async ({ server }, use) => {
      const client = await connect(server.url);
      await use(client);
      await client.stop();
    },
    { scope: 'worker' },
  ],

  // A reload takes about a third of the time of a new tab, which starts a process and compiles the WebAssembly again.
  sharedPage: [
    async ({ browser }, use) => {
      const context = await browser.newContext({ permissions: ['clipboard-read', 'clipboard-write'] });
      await use(await context.newPage());
      await context.close();
    },
    { scope: 'worker' },
  ],

  page: async ({ sharedPage }, use) => {
    await sharedPage.setViewportSize(VIEWPORT);
    await sharedPage.emulateMedia({ colorScheme: 'light' });
    // A panic in the WebAssembly shows up as one of these.
    const errors: Error[] = [];
    const note = (error: Error) => errors.push(error);
    sharedPage.on('pageerror', note);
    await use(sharedPage);
    sharedPage.off('pageerror', note);
    const others = sharedPage.context().pages().slice(1);
    await Promise.all(others.map(page => page.close()));
    expect(errors).toEqual([]);
  },

  // eslint-disable-next-line no-empty-pattern -- As for `project`.
  owner: async ({}, use) => {
    const cleanUps: (() => unknown)[] = [];
    await use({ after: cleanUp => cleanUps.unshift(cleanUp) });
    for (const cleanUp of cleanUps) await cleanUp();
  },

  shop: async ({ client }, use) => {
    const shop = new Shop(client);
    await shop.allowEvaluate(false);
    await shop.run(`await page.getByRole('heading', { name: 'Props for every stage' }).waitFor()`);
    await client.call('clearCallLog');
    await use(shop);
    // A draft and checkpoints would outlive their session.
    const { checkpoints } = await client.call<{ checkpoints: string[] }>('getTest');
    for (const name of checkpoints) await client.call('deleteCheckpoint', { name });
    await client.call('newTest');
    await client.call('closeSession');
  },

  ui: async ({ page, shop }, use) => {
    const ui = new ConsoleUi(page, shop);
    await ui.open();
    await use(ui);
    await page.evaluate(() => [localStorage, sessionStorage].forEach(storage => storage.clear()));
  },
});
