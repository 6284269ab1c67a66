// A Bootstrap page.
import { expect, test } from '@playwright/test';

test.beforeEach(({ page }) => page.goto('/bootstrap'));

test('fills in the billing form', async ({ page }) => {
  const form = page.getByRole('tabpanel', { name: 'Billing address' });
  await form.getByLabel('Last name').fill('Lovelace');
  await form.getByLabel('Email address').fill('ada@example.com');
  await form.getByLabel('Country').selectOption('Chile');
  await form.getByLabel('Ship to this address').uncheck();
  await form.getByRole('switch', { name: 'Send receipts' }).check();
  await form.getByLabel('Debit card').check();
  await expect(form.getByLabel('Credit card')).not.toBeChecked();
  await expect(form.getByLabel('Country')).toHaveValue('Chile');
});

test('switches tabs and opens a menu', async ({ page }) => {
  await page.getByRole('tab', { name: 'Shipping' }).click();
  await expect(page.getByRole('button', { name: 'Add a carrier' })).toBeVisible();
  await page.getByRole('button', { name: 'Account' }).click();
  await page.getByRole('link', { name: 'Settings' }).click();
  await expect(page).toHaveURL(/#settings$/);
});

test('writes an invitation', async ({ page }) => {
  await page.getByRole('button', { name: 'Invite a colleague' }).click();
  const dialog = page.getByRole('dialog');
  await dialog.getByLabel('Email address').fill('grace@example.com');
  await dialog.getByLabel('Message').fill('Join us');
  await expect(dialog.getByRole('button', { name: 'Send invitation' })).toBeEnabled();
});

test('edits an order', async ({ page }) => {
  await page.getByRole('alert').getByRole('button', { name: 'Close' }).click();
  await expect(page.getByRole('alert')).toBeHidden();
  await page.getByRole('row', { name: 'Grace Hopper' }).getByRole('link', { name: 'Edit' }).click();
  await expect(page).toHaveURL(/#edit-2$/);
});
