// The Inspect tab: the accessibility tree, the page's console, and its requests.
import { expect, test } from './fixtures';

const REVIEWS_LINK = `page.getByRole('link', { name: 'Reviews' })`;

test.beforeEach(({ ui }) => ui.tab('Inspect').click());

test('the tree follows the page, frames included, and can be searched', async ({ page, shop }) => {
  const rows = page.getByRole('treeitem');
  await expect(rows.filter({ hasText: 'button "Sold out"' })).toContainText('disabled');
  await shop.openWithHatInCart('/checkout');
  await expect(rows.filter({ hasText: 'textbox "Card number"' })).toHaveCount(1);

  await page.getByRole('searchbox').fill('checkbox gift');
  await expect(rows).toHaveText([/^main/, /^checkbox "Gift wrap"/]);
  await page.getByRole('searchbox').fill('no such thing');
  await expect(page.getByText('Nothing matches the search.')).toBeVisible();
});

test('a row outlines and picks its element, and a pick in the live view selects its row', async ({ ui, page }) => {
  const row = page.getByRole('treeitem', { name: 'link "Reviews"' });
  await row.hover();
  await ui.expectOutlineOn(REVIEWS_LINK);
  await row.click();
  await expect(page.getByRole('list', { name: 'Locators' }).locator('code').first()).toHaveText(REVIEWS_LINK);

  await ui.button('Pick').click();
  await ui.clickOn(`page.getByRole('heading', { name: 'Velvet mask' })`);
  await expect(page.getByRole('region', { name: 'Picked element' })).toBeVisible();
  const selected = page.getByRole('treeitem', { selected: true });
  await expect(selected).toContainText('heading "Velvet mask"');
  await expect(selected).toBeInViewport();
});

test('console messages and page errors are listed, searched and cleared', async ({ ui, page, shop }) => {
  const messages = page.getByRole('tabpanel', { name: 'Console' }).getByRole('listitem');
  await shop.run(`await page.getByTestId('top-hat').getByRole('button').click()`);
  await ui.tab('Console').click();
  await shop.allowEvaluate();
  await shop.run(`await page.evaluate(() => void setTimeout(() => { throw new Error('Trapdoor stuck'); }))`);
  await expect(messages).toHaveText([/^page error.*Trapdoor stuck/, /^logAdded top-hat to the cart/]);
  await page.getByRole('searchbox').fill('trapdoor');
  await expect(messages).toHaveText([/Trapdoor stuck/]);
  await ui.button('Clear').click();
  await expect(messages).toHaveCount(0);
});

test('requests are listed with their status and time', async ({ ui, page, shop }) => {
  const cells = (path: string) => page.getByRole('row').filter({ hasText: path }).getByRole('cell');
  await ui.tab('Network').click();
  await shop.open('/login');
  await expect(cells('/login')).toHaveText(['GET', '/login', '200', 'document', /^[\d.]+ m?s$/]);

  await shop.run(`await page.route('**/cart', route => route.abort()); await page.goto('/cart').catch(() => {})`);
  await expect(cells('/cart').nth(2)).toHaveText('failed');
  await page.getByRole('searchbox').fill('login');
  await expect(page.getByRole('cell')).toHaveCount(5);
});
