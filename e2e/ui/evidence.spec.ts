// From a failure to its evidence in the Inspect tab, and on to a mock.
import { startSite } from '../server/harness';
import { expect, test } from './fixtures';

const CUSTOMERS = `<h1>Customers</h1><button id="save" class="primary" style="padding: 4px 9px">Save</button>
  <p id="message" role="alert"></p>
  <script>
    save.onclick = async () => {
      console.log('Saving %s', 'Ann', { customer: { name: 'Ann', tags: ['new'] } });
      localStorage.draft = '{"name":"Ann"}';
      const response = await fetch('/api/customers.json', { method: 'POST', body: '{"name":"Ann"}' });
      message.textContent = response.ok ? 'Customer saved' : 'Could not save';
    };
  </script>`;
const SAVE = `await page.getByRole('button', { name: 'Save' }).click();`;
const CHECK = `await expect(page.getByText('Customer saved')).toBeVisible`;

test.beforeEach(async ({ shop, owner }) => {
  const site = await startSite(owner, {
    '/': CUSTOMERS,
    '/api/customers.json': { status: 500, body: '{"message":"duplicate key","detail":{"table":"customers"}}' },
    '/long': `${'<p><a href="#">Filler</a></p>'.repeat(2000)}<button id="last">Last one</button>`,
  });
  await shop.run(`await page.goto('${site.origin}/')`);
});

test('a waiting call says why, and its request opens, is mocked, and is let through again', async ({
  ui,
  page,
  shop,
}) => {
  await ui.start(`${SAVE}\n${CHECK}({ timeout: 60_000 })`);
  const waiting = page.getByRole('region', { name: 'Waiting call' });
  await expect(waiting.locator('.reasons li').first()).toContainText(
    'POST /api/customers.json answered 500: "duplicate key"',
  );
  await waiting.getByRole('button', { name: 'Show request' }).click();
  const request = page.getByRole('region', { name: 'Request', exact: true });
  await request.getByText('detail:').click();
  await expect(request).toContainText('table: "customers"');
  await ui.stopButton.click();
  await expect(waiting).toBeHidden();

  await ui.tab('Payload').click();
  await expect(request).toContainText('name: "Ann"');
  await ui.button('Copy as request').click();
  await expect.poll(() => page.evaluate(() => navigator.clipboard.readText())).toContain('page.request.post(');
  await ui.button('Mock this').click();
  const mock = (await ui.editor.locator('.cm-line').allTextContents()).join('\n');
  await ui.run(mock.replace('status: 500', 'status: 201'));
  await shop.run(`${SAVE} ${CHECK}()`);
  const routes = page.getByRole('list', { name: 'Active routes' });
  await expect(routes).toContainText(/page\.route\('\*\*\/api\/customers\.json'\)\s*1 hit/);
  await ui.tab('Headers').click();
  await routes.getByRole('button').click();
  await expect(routes).toBeHidden();
  await shop.run(`${SAVE} await expect(page.getByRole('alert')).toHaveText('Could not save')`);
});

test('each list keeps its search and what is open, and is cleared alone', async ({ ui, page, shop }) => {
  await ui.tab('Inspect').click();
  await ui.tab('Network').click();
  await page.getByRole('searchbox').fill('500');
  await shop.run(SAVE);
  await expect(page.getByRole('cell', { name: '/api/customers.json' })).toBeVisible();

  await ui.tab('Console').click();
  const message = page.getByRole('listitem').filter({ hasText: 'Saving Ann' });
  await message.locator('summary').click();
  await message.locator('summary', { hasText: /^customer:/ }).click();
  await expect(message).toContainText('name: "Ann"');
  await ui.tab('Network').click();
  await expect(page.getByRole('searchbox')).toHaveValue('500');
  await ui.button('Clear').click();
  await expect(page.getByRole('cell')).toHaveCount(0);
  await ui.tab('Console').click();
  await expect(message.getByText('name: "Ann"')).toBeVisible();

  await ui.tab('Storage').click();
  await expect(page.getByRole('region', { name: 'Local storage' })).toContainText('draft: {"name":"Ann"}');
  await ui.button('Remove draft').click();
  await expect(page.getByText('The page has no cookies and has stored nothing.')).toBeVisible();
});

test('a picked element shows its HTML, box and styles', async ({ ui, page }) => {
  await ui.tab('Inspect').click();
  await page.getByRole('treeitem', { name: 'button "Save"' }).click();
  const card = page.getByRole('region', { name: 'Picked element' });
  await ui.tab('HTML').click();
  await expect(card).toContainText('<button id="save" class="primary"');
  await ui.tab('Box').click();
  await expect(card).toContainText(/padding\s*4 9 4 9/);
  await ui.tab('Styles').click();
  await page.getByLabel('Filter styles').fill('padding-left');
  await expect(card.getByRole('definition').first()).toHaveText('9px');
});

test('the search, the count and the card follow what is far below the picture', async ({ ui, page, shop }) => {
  await shop.allowEvaluate();
  await shop.run(`await page.goto(new URL('/long', page.url()).href)`);
  await ui.tab('Inspect').click();
  await page.getByRole('searchbox').fill('button last');
  await page.getByRole('treeitem', { name: 'button "Last one"' }).click();
  await ui.paste(`page.getByText('Last of all')`);
  const count = page.getByRole('status', { name: 'Matches' });
  await expect(count).toHaveText('0 matches');

  await shop.run(`await page.evaluate(() => void (last.textContent = 'Last of all'))`);
  await expect(count).toHaveText('1 match');
  await expect(page.getByRole('treeitem')).toHaveText([/button "Last of all"/]);
  const card = page.getByRole('region', { name: 'Picked element' });
  await expect(card.getByRole('list', { name: 'Locators' })).toContainText(`name: 'Last of all'`);
  await shop.run(`await page.evaluate(() => last.remove())`);
  await expect(card).toContainText('no longer on the page');
});

test('a device is chosen, shown in the status bar, and reset', async ({ ui, page, shop }) => {
  await ui.tab('Inspect').click();
  await ui.tab('Device').click();
  await page.getByRole('combobox', { name: 'Device' }).selectOption('Pixel 7');
  await expect(ui.statusBar).toContainText('Emulating: Pixel 7');
  await ui.enter('Width', '600');
  await shop.poll('page.viewportSize().width').toBe(600);
  await ui.button('Reset').click();
  await expect(ui.statusBar).not.toContainText('Emulating');
  await shop.poll('page.viewportSize()').toEqual({ width: 1280, height: 720 });
});
