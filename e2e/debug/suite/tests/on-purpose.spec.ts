// Each verdict other than a plain pass.
import { expect, test } from '../fixtures';

test.describe('on purpose', () => {
  test('has a known bug', async ({ notesPage }) => {
    test.fail();
    await expect(notesPage.heading).toHaveText('Your notes', { timeout: 100 });
  });

  test.fixme('is not written yet', () => {});

  test('clicks a button that was renamed', async ({ notesPage }) => {
    await notesPage.clickRenamedButton();
  });

  test('counts wrongly', async ({ notesPage }) => {
    expect(await notesPage.notes.count()).toBe(0);
  });
});
