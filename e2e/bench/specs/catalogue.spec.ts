// The shop's front page.
import { expect } from '@playwright/test';
import { test } from './shop';

test('lists the products', async ({ page, shop }) => {
  await expect(page).toHaveTitle('Prop Shop');
  await expect(page.getByRole('article')).toHaveCount(8);
  await expect(shop.product('Top hat').getByTestId('price')).toHaveText('$48.00');
  await expect(shop.product('Thunder drum').getByRole('button')).toBeDisabled();
});

test('searches as you type', async ({ page, shop }) => {
  await page.getByPlaceholder('Search props').pressSequentially('magic');
  await expect(page.getByTestId('product-count')).toHaveText('1 of 8 props');
  await expect(shop.product('Magic wand')).toBeVisible();
  await page.getByPlaceholder('Search props').clear();
  await expect(page.getByRole('article')).toHaveCount(8);
});

for (const [order, first] of [
  ['Lowest price', 'Paper crown'],
  ['Highest price', 'Ghost light'],
] as const) {
  test(`sorts by ${order}`, async ({ page, shop }) => {
    await page.getByLabel('Sort by').selectOption(order);
    await expect(page.getByRole('article').first()).toContainText(first);
    await shop.add(first);
    await expect(shop.cartCount).toHaveText('1');
  });
}

test.describe('on a phone', () => {
  test.use({ viewport: { width: 390, height: 844 }, hasTouch: true, isMobile: true });

  test('adds a product with a tap', async ({ shop }) => {
    await shop.product('Rubber dagger').getByRole('button').tap();
    await expect(shop.cartCount).toHaveText('1');
  });
});
