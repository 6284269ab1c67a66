// The page object of the list of notes.
import { expect, type Locator, type Page } from '@playwright/test';

export class NotesPage {
  readonly heading: Locator;
  readonly notes: Locator;
  private readonly renamedButton: Locator;

  constructor(private readonly page: Page) {
    this.heading = page.getByTestId('heading');
    this.notes = page.getByRole('listitem');
    this.renamedButton = page.getByRole('button', { name: 'Add a note' });
  }

  async open(): Promise<void> {
    await this.page.goto('/');
    await expect(this.notes.first()).toBeVisible();
  }

  async add(note: string): Promise<void> {
    await this.page.getByLabel('New note').fill(note);
    await this.page.getByRole('button', { name: 'Add note' }).click();
  }

  async clickRenamedButton(): Promise<void> {
    await this.renamedButton.click({ timeout: 100 });
  }
}
