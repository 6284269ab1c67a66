// The shop's other pages.
import { expect } from '@playwright/test';
import { test } from './shop';

test('waits for the reviews', async ({ page }) => {
  await page.goto('/reviews');
  await expect(page.getByText('Loading reviews')).toBeVisible();
  await expect(page.getByRole('listitem')).toHaveCount(4);
  await expect(page.getByRole('listitem').filter({ hasText: 'Juliet' }).getByRole('img')).toHaveAccessibleName(
    '3 out of 5',
  );
});

test('rates the shop', async ({ page, shop }) => {
  await shop.follow('Reviews');
  await page.getByRole('button', { name: '4 stars' }).click();
  await expect(page.getByText('You rated us')).toContainText('4');
});

test('uploads a sketch', async ({ page, shop }) => {
  await shop.follow('Custom order');
  await page.getByLabel('What shall we make?').fill('A skull');
  await page
    .getByLabel('Sketch')
    .setInputFiles({ name: 'skull.txt', mimeType: 'text/plain', buffer: Buffer.from('Alas') });
  await expect(page.getByRole('status')).toHaveText('Attached skull.txt (4 bytes)');
  await page.getByRole('button', { name: 'Ask for a quote' }).click();
  await expect(page.getByRole('status')).toContainText('A quote is on its way');
});

test('opens the help in a new tab', async ({ page, shop }) => {
  const opening = page.waitForEvent('popup');
  await shop.follow('Help');
  const help = await opening;
  await help.getByText('Can I return a prop?').click();
  await expect(help.getByText('within 30 days')).toBeVisible();
});

test('has an accessible menu', async ({ page, shop }) => {
  await expect(shop.cartCount).toHaveText('0');
  await expect(page.getByRole('navigation')).toMatchAriaSnapshot(`
    - link "Products"
    - link "Reviews"
    - link "Custom order"
  `);
});

test('serves its payment form', async ({ request }) => {
  const response = await request.get('/payment.html');
  await expect(response).toBeOK();
  expect(await response.text()).toContain('Card number');
});
