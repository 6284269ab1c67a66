// The tests that pass.
import { readFile } from 'node:fs/promises';
import { expect, test } from '../fixtures';

test.describe('notes', () => {
  test('lists the seeded notes', async ({ notesPage, seed }) => {
    await expect(notesPage.notes).toHaveText(seed.notes);
  });

  test('adds a note', async ({ notesPage }) => {
    await test.step('Write it', () => notesPage.add('Water the plants'));
    await expect(notesPage.notes.last()).toHaveText('Water the plants');
  });

  test('exports a file', async ({ page, notesPage }, info) => {
    const downloading = page.waitForEvent('download');
    await page.getByRole('link', { name: 'Export' }).click();
    const path = info.outputPath('notes.json');
    await (await downloading).saveAs(path);
    await expect(notesPage.notes).toHaveText(JSON.parse(await readFile(path, 'utf8')));
  });

  test('shows a banner when the server is down', async ({ page }) => {
    await page.route('**/api/notes', route => route.fulfill({ status: 503 }));
    await page.goto('/');
    await expect(page.getByRole('alert')).toHaveText('The server is down');
  });

  test('looks as it did', async ({ notesPage }) => {
    await expect(notesPage.heading).toHaveScreenshot('heading.png');
  });
});

test.describe('a visitor', () => {
  test.use({ storageState: { cookies: [], origins: [] } });

  test('is sent to the login', async ({ page }) => {
    await page.goto('/');
    await expect(page).toHaveURL('/login');
  });
});
