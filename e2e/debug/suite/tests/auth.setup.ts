// Logs in once, for all the tests.
import { expect, test as setup } from '@playwright/test';
import { AUTH_FILE } from '../state';

setup('log in', async ({ page }) => {
  await page.goto('/login');
  await page.getByLabel('User').fill(process.env.SEEDED_USER ?? '');
  await page.getByRole('button', { name: 'Log in' }).click();
  await expect(page.getByRole('heading')).toHaveText('Notes');
  await page.context().storageState({ path: AUTH_FILE });
});
