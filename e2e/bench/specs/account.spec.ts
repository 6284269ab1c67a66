// Logging in and out.
import { expect } from '@playwright/test';
import { test } from './shop';

test('logs in and out', async ({ page, shop }) => {
  await shop.logIn('demo', 'footlight');
  await expect(page).toHaveURL('/');
  await expect(page.getByTestId('greeting')).toHaveText('Hello, demo');
  await page.getByRole('button', { name: 'Log out' }).click();
  await expect(page.getByRole('link', { name: 'Log in' })).toBeVisible();
});

test('refuses a wrong password', async ({ page, shop }) => {
  await shop.logIn('demo', 'limelight');
  await expect(page.getByRole('alert')).toHaveText('Wrong username or password.');
  await expect(page.getByLabel('Username')).toHaveValue('demo');
});

test('logs in from the keyboard', async ({ page }) => {
  await page.goto('/login');
  await page.getByLabel('Username').focus();
  await page.keyboard.type('demo');
  await page.keyboard.press('Tab');
  await page.keyboard.type('footlight');
  await page.keyboard.press('Enter');
  await expect(page.getByText('Hello, demo')).toBeVisible();
});

test('stays logged in after a reload', async ({ page, shop }) => {
  await shop.logIn('demo', 'footlight');
  await page.reload();
  await expect(page.getByTestId('greeting')).toBeVisible();
  expect(await page.evaluate(() => localStorage.getItem('prop-shop'))).toContain('demo');
});
