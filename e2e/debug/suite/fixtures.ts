// Gives each test the open list of notes, and the seed.
import { test as base } from '@playwright/test';
import { NotesPage } from './pages/notes-page';
import { readSeed, type Seed } from './state';

export { expect } from '@playwright/test';

export const test = base.extend<{ notesPage: NotesPage }, { seed: Seed }>({
  // eslint-disable-next-line no-empty-pattern -- Playwright reads a fixture's needs from this pattern.
  seed: [({}, use) => use(readSeed()), { scope: 'worker' }],
  notesPage: async ({ page }, use) => {
    const notesPage = new NotesPage(page);
    await notesPage.open();
    await use(notesPage);
  },
});
