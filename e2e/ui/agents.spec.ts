// What agents and plugins do shows in the console: their entries, an agent's question, and a plugin's export format.
import { readFile } from 'node:fs/promises';
import { Mcp } from '../agents/mcp-client';
import { makeFolder, startServer } from '../server/harness';
import { audit } from './audit';
import { ConsoleUi } from './console-ui';
import { expect, test } from './fixtures';
import { Shop } from './shop';

const PLUGIN = `export default {
  commands: { heading: { run: ({ page }) => page.locator('h1').innerText() } },
  exportFormats: {
    checklist: { extension: 'md', write: ({ steps }) => steps.map(step => '- [ ] ' + step.description).join('\\n') },
    broken: { write() { throw new Error('Out of ink'); } },
  },
};`;

test('an agent over MCP asks before it destroys, and the steps of agents can join the test', async ({
  ui,
  page,
  shop,
  server,
  owner,
}) => {
  const question = page.getByRole('alert', { name: 'Question' });
  const mcp = await Mcp.overHttp(owner, `${server.url}/mcp`);
  await shop.openWithHatInCart('/');
  await shop.client.call('tap', { selector: 'role=link & text*=Cart' });
  const removal = mcp.use('browser_click', { role: 'button', name: 'Remove' });
  await expect(question).toContainText(/^An MCP agent asks.*Remove/);
  await expect(question).toBeInViewport({ ratio: 1 });
  await audit(page, 'agent question');
  await ui.button('Allow').click();
  await removal;
  expect(await shop.cartCount()).toBe('0');

  await ui.tab('Call log').click();
  for (const operation of ['agent', 'mcp']) {
    const entry = ui.entries.and(page.locator(`[data-operation=${operation}]`));
    await entry.locator('summary').click();
    await entry.getByRole('button', { name: 'Add to test' }).click();
  }
  await mcp.use('browser_state');
  await audit(page, 'agent entries');
  await ui.tab('Test').click();
  await expect(ui.test.codes).toContainText([/Cart.*\.click\(\)/, /Remove.*\.click\(\)/]);
});

test("a plugin's command is logged, and its formats are in the Export dialog", async ({ page, owner }) => {
  const cwd = await makeFolder(owner, {
    'footlight.toml': `plugins = ["review.js", "missing.js"]`,
    'review.js': PLUGIN,
  });
  const shop = new Shop((await startServer(owner, [], { cwd })).client);
  const ui = new ConsoleUi(page, shop);
  await ui.open();
  await ui.run('/heading');
  await expect(ui.value).toHaveText('Props for every stage');
  const unloaded = ui.entries.filter({ hasText: 'missing.js' });
  await unloaded.locator('summary').click();
  await expect(unloaded).toHaveAttribute('data-status', 'error');
  await expect(unloaded.locator('.badge').first()).toHaveText('plugin');
  await audit(page, 'plugin entries');

  await shop.addSteps({ 'Open the shop': `await page.goto('/');` });
  await ui.tab('Test').click();
  await ui.enter('Test name', 'Opening night');
  await expect(ui.statusBar).toContainText('Opening night');
  await ui.button('Export').click();
  await ui.button('broken').click();
  await expect(ui.dialog('Export').getByRole('alert')).toContainText('Out of ink');
  await audit(page, 'plugin export failed');
  await ui.button('checklist').click();
  await expect(page.getByRole('region', { name: 'Exported test' })).toHaveText('- [ ] Open the shop');
  const [download] = await Promise.all([page.waitForEvent('download'), page.getByText('Download').click()]);
  expect(download.suggestedFilename()).toBe('opening-night.md');
  expect(await readFile(await download.path(), 'utf8')).toBe('- [ ] Open the shop');
});
