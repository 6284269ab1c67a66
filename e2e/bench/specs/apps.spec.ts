// Two React applications.
import { expect, test } from '@playwright/test';

test.describe('Material UI', () => {
  test.beforeEach(({ page }) => page.goto('/mui'));

  test('starts a project', async ({ page }) => {
    await page.getByRole('button', { name: 'New project' }).click();
    await page.getByLabel('Project name').fill('Daedalus');
    await page.getByLabel('Visible to everyone').check();
    await page.getByRole('button', { name: 'Cancel' }).click();
    await expect(page.getByRole('dialog')).toBeHidden();
  });

  test('picks a department', async ({ page }) => {
    await page.getByRole('combobox', { name: 'Department' }).fill('Res');
    await page.getByRole('option', { name: 'Research' }).click();
    await expect(page.getByRole('combobox', { name: 'Department' })).toHaveValue('Research');
  });

  test('selects rows', async ({ page }) => {
    const rows = page.getByRole('row').filter({ hasText: 'Margaret Hamilton' });
    await expect(rows).toHaveCount(2);
    for (const row of await rows.all()) await row.getByRole('checkbox').check();
    await expect(page.getByRole('table').getByRole('checkbox', { checked: true })).toHaveCount(2);
  });
});

test.describe('Swagger UI', () => {
  test('opens an operation', async ({ page }) => {
    await page.goto('/swagger');
    await page.getByText('Lend a book').click();
    await page.getByRole('button', { name: 'Try it out' }).click();
    await expect(page.getByRole('button', { name: 'Execute' })).toBeVisible();
  });

  test('shows a mocked description', async ({ page }) => {
    await page.route('**/library.json', async route => {
      const json = await (await route.fetch()).json();
      await route.fulfill({ json: { ...json, info: { ...json.info, title: 'Mocked library' } } });
    });
    await page.goto('/swagger');
    await expect(page.getByRole('heading', { name: 'Mocked library' })).toBeVisible();
  });
});
