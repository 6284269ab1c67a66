// The cart and the checkout.
import { expect } from '@playwright/test';
import { test } from './shop';

test.beforeEach(async ({ shop }) => {
  await shop.add('Top hat', 'Paper crown', 'Paper crown');
  await shop.follow('Cart');
});

test('adds up', async ({ page, shop }) => {
  await expect(page.getByRole('rowheader')).toHaveText(['Top hat', 'Paper crown']);
  await expect(page.getByRole('row', { name: 'Paper crown' })).toContainText('$24.00');
  await expect(shop.total).toHaveText('$72.00');
});

test('is emptied', async ({ page, shop }) => {
  await page.getByRole('row', { name: 'Top hat' }).getByRole('button', { name: 'Remove' }).click();
  await expect(shop.total).toHaveText('$24.00');
  await page.getByRole('button', { name: 'Remove' }).click();
  await expect(page.getByRole('heading', { name: 'Your cart is empty' })).toBeVisible();
});

test('takes a discount code', async ({ page, shop }) => {
  page.once('dialog', dialog => dialog.accept('ENCORE'));
  await page.getByRole('button', { name: 'Add a discount code' }).click();
  await expect(page.getByRole('status')).toHaveText('Discount applied');
  await expect(shop.total).toHaveText('$64.80');
});

test('survives going back and forward', async ({ page, shop }) => {
  await page.goBack();
  await shop.add('Velvet mask');
  await page.goForward();
  await expect(shop.total).toHaveText('$101.00');
});

test.describe('checkout', () => {
  test.beforeEach(({ shop }) => shop.follow('Checkout'));

  test('places an order', async ({ page, shop }) => {
    await test.step('fill in the form', async () => {
      await shop.fillInOrder('Viola', '4242 4242 4242 4242');
      await page.getByLabel('Gift wrap').check();
    });
    await test.step('confirm', async () => {
      page.once('dialog', dialog => dialog.accept());
      await page.getByRole('button', { name: 'Place order' }).click();
    });
    await expect(page.getByRole('status')).toContainText('Thank you, Viola. Your props are being wrapped');
    await expect(shop.cartCount).toHaveText('0');
  });

  test('refuses a short card number', async ({ page, shop }) => {
    await shop.fillInOrder('Viola', '4242');
    await page.getByRole('button', { name: 'Place order' }).click();
    await expect(page.getByTitle('Payment').contentFrame().getByLabel('Card number')).toBeFocused();
    await expect(shop.cartCount).toHaveText('3');
  });
});
