// The Test tab is green only when the test as it stands has passed, and a step mended in the console is done once.
import { readFile, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import type { ConsoleUi } from './console-ui';
import { expect, test } from './fixtures';

const STEPS = { One: 'expect(1 + 1).toBe(2);', Two: '2;', Three: '3;' };

const green = ({ test }: ConsoleUi) => test.status.locator('[data-tone=success]');

async function pass(ui: ConsoleUi): Promise<void> {
  await ui.button('Run all').click();
  await expect(green(ui)).toHaveText(/^Passed: \d steps?\.$/);
}

test.beforeEach(({ ui }) => ui.tab('Test').click());

test('a run whose steps were moved, deleted or left out at a pause ends in amber', async ({ ui, shop }) => {
  await shop.addSteps({ ...STEPS, Four: '4;', Five: '5;' });
  await ui.button('Breakpoint on step 4').click();
  for (const [step, action, words, summary] of [
    [1, 'Move down', 'Two One Three Four Five', /changed, moved or deleted/],
    [1, 'Delete', 'One Three Four Five', /changed, moved or deleted/],
    [4, 'Move up', 'One Three Five Four', /^Passed 3 of 4 steps/],
  ] as const) {
    await ui.button('Run all').click();
    await expect(ui.test.status).toContainText('Paused before');
    await ui.test.act(step, action);
    await expect(ui.test.words).toHaveText(words.split(' '));
    await ui.button('Continue').click();
    await expect(ui.test.status.locator('[data-tone=warning]')).toHaveText(summary);
  }
});

test('a pass and "steady 3/3" end at Undo, at an edit and when the file changes', async ({ ui, shop, project }) => {
  await shop.addSteps(STEPS);
  await pass(ui);
  await ui.button('Undo').click();
  await expect(ui.test.steps).toHaveCount(2);
  await expect(green(ui)).toBeHidden();

  const badges = ui.test.steps.locator('.badge');
  await ui.button('Verify').click();
  await expect(green(ui)).toHaveText('Passed 3 of 3 runs.');
  await expect(badges).toHaveText(['steady 3/3', 'steady 3/3']);
  await ui.test.act(2, 'Edit');
  await ui.page.getByLabel('Step code').fill('22;');
  await ui.button('Apply').click();
  await expect(badges).toHaveCount(0);
  await expect(green(ui)).toBeHidden();

  const file = join(project, 'status.md');
  await shop.client.call('saveTest', { path: 'status.md', overwrite: true });
  await pass(ui);
  await writeFile(file, (await readFile(file, 'utf8')).replace('22;', 'expect(1).toBe(2);'));
  await expect(green(ui)).toBeHidden();
  await ui.button('Run all').click();
  await ui.test.expectRun('Step 2 failed.', '✓✗');
});

test('a failed step that is done in the console is not done again, and Python becomes JavaScript', async ({
  ui,
  shop,
}) => {
  await shop.addSteps({
    Open: `await page.goto('/login');`,
    Hat: `await page.getByTestId('top-hat').getByRole('button').click({ timeout: 1000 });`,
    Any: `await page.getByRole('button', { name: 'Add to cart' }).click();`,
  });
  await ui.button('Run all').click();
  await ui.test.expectRun('Step 2 failed.', '✓✗·');
  await shop.open('/');
  await ui.button('Try in the console').click();
  await ui.page.keyboard.press('Enter');
  await expect(ui.toast).toHaveText('Operation succeeded');
  await ui.button('Continue').click();
  await ui.test.expectRun('Step 3 failed.', '✓✓✗');
  expect(await shop.cartCount()).toBe('1');

  await ui.run(`page.get_by_test_id("paper-crown").get_by_role("button").click()`);
  await ui.button(`Use the console's code`).click();
  await expect(ui.test.codes.last()).toHaveText(/^await page\.getByTestId\(.paper-crown.\)\.getByRole\(.button.\)/);
  await expect(ui.test.step(3).getByRole('img', { name: 'Passed' })).toBeVisible();
  await expect(green(ui)).toBeHidden();
  expect(await shop.cartCount()).toBe('2');
});
