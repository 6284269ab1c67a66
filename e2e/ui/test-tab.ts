// The Test tab as a person sees it.
import { expect, type Locator } from '@playwright/test';
import type { ConsoleUi } from './console-ui';

export class TestTab {
  readonly steps: Locator;
  readonly words: Locator;
  readonly codes: Locator;
  readonly status: Locator;
  readonly name: Locator;

  constructor(private readonly ui: ConsoleUi) {
    this.steps = ui.page.getByRole('list', { name: 'Steps', exact: true }).locator('> li');
    this.words = this.steps.locator('.step-words > :first-child');
    this.codes = this.steps.locator('.step-code');
    this.status = ui.page.getByRole('status', { name: 'Test status' });
    this.name = ui.page.getByRole('textbox', { name: 'Test name' });
  }

  /** Counted from 1, as on the screen. */
  step(number: number): Locator {
    return this.steps.nth(number - 1);
  }

  /** Clicks one of the buttons that show when the pointer is on a step. */
  async act(number: number, name: string): Promise<void> {
    await this.step(number).getByRole('img').first().hover();
    await this.step(number).getByRole('button', { name, exact: true }).click();
  }

  /** `marks` has a sign for each step: ✓ passed, ✗ failed, · not run. */
  async expectRun(summary: string, marks: string): Promise<void> {
    const signs: Record<string, string> = { Passed: '✓', Failed: '✗', 'Not run': '·', Running: '…' };
    const labels = () => this.steps.locator('.step-mark').evaluateAll(all => all.map(mark => mark.ariaLabel));
    await expect(this.status).toHaveText(summary);
    await expect.poll(async () => (await labels()).map(label => signs[`${label}`]).join('')).toBe(marks);
    await expect(this.ui.button('Run all')).toBeEnabled();
  }
}
