// The call log: its entries, the calls inside them, and the pictures to look back at.
import { boxInPage, centreOf, ConsoleUi, expectNear } from './console-ui';
import { expect, test } from './fixtures';

const DURATION = /^\d+(\.\d)? m?s$/;

test('an entry goes from in progress to done, and says what it waits for', async ({ ui, page }) => {
  const code = `await page.getByText('1 of 8 props').innerText({ timeout: 0 })`;
  const entry = ui.entries.first();
  await ui.clickOn(`page.getByRole('searchbox')`);
  await ui.start(code);
  await expect(ui.entries.locator('.entry-code').first()).toHaveText(code);
  await expect(entry).toHaveAttribute('data-operation', 'execute_code');
  await expect(entry.getByRole('img', { name: 'In progress' })).toBeVisible();
  await expect(entry).toContainText(`waiting for getByText('1 of 8 props')`);

  await page.getByRole('textbox', { name: 'Page keyboard input' }).pressSequentially('hat');
  await expect(entry.getByRole('img', { name: 'Done' })).toBeVisible();
  await expect(entry.locator('summary .duration')).toHaveText(DURATION);
  await expect(entry.locator('.entry-preview')).toHaveText('"1 of 8 props"');
});

test('an entry opens to its full value, type, output and calls', async ({ ui }) => {
  const code = `await page.goto('/login');\nconsole.log('Halfway');\nawait page.getByLabel('Username').fill('demo');\n'z'.repeat(500)`;
  await ui.run(code);
  await ui.entries.locator('summary').click();
  await expect(ui.entries.locator('.entry-meta .badge')).toHaveText(['execute_code', 'string']);
  await expect(ui.entries.locator('.entry-value')).toHaveText(`"${'z'.repeat(500)}"`);
  await expect(ui.entries.locator('.message')).toContainText('Halfway');
  const calls = ui.entries.locator('.call');
  await expect(calls).toHaveText([/goto/, /fill/]);
  await expect(calls.last().locator('.call-waits')).toContainText(`waiting for getByLabel('Username')`);
  await expect(calls.last().locator('.duration')).toHaveText(DURATION);

  await ui.paste('1');
  await ui.button('Put in the editor').click();
  await ui.expectCode(code);
});

test('a failed entry shows its error, and the call that failed', async ({ ui }) => {
  await ui.run(`await page.getByRole('button', { name: 'Sold out' }).click({ timeout: 2000 })`);
  await expect(ui.entries.getByRole('img', { name: 'Error' })).toBeVisible();
  await ui.entries.locator('summary').click();
  await expect(ui.entries.locator('.entry-meta')).toContainText('TIMEOUT');
  await expect(ui.entries.locator('.call')).toHaveAttribute('data-status', 'error');
  await expect(ui.entries.locator('.call-waits')).toContainText('not enabled');
  await expect(ui.entries.getByRole('region', { name: 'Explanation' })).toContainText('disabled');
});

test('the log is newest first, and the same after a reload and in a second tab', async ({ ui, page, shop }) => {
  await ui.run('1 + 1');
  await ui.run('2 + 2');
  await page.reload();
  await expect(ui.entries.locator('.entry-code')).toHaveText(['2 + 2', '1 + 1']);

  const second = new ConsoleUi(await page.context().newPage(), shop);
  await second.open();
  await second.start(`await page.getByText('Never there').click({ timeout: 0 })`);
  for (const { entries } of [ui, second]) {
    await expect(entries.locator('.entry-preview')).toHaveText([/waiting for/, '4', '2']);
  }
  await ui.stopButton.click();
  await expect(second.error).toContainText('CANCELLED');
  await ui.button('Clear').click();
  await expect(second.entries).toHaveCount(0);
});

test('an action keeps pictures from before and after, with its click marked', async ({ ui, page, shop }) => {
  const link = `page.getByRole('link', { name: 'Log in' })`;
  const target = centreOf(await shop.box(link));
  await ui.run(`await ${link}.click()`);
  await ui.entries.first().locator('summary').click();
  for (const moment of ['Before', 'After']) await expect(ui.button(moment).locator('img')).toBeVisible();

  await ui.button('Before').click();
  const enlarged = page.getByRole('dialog', { name: 'Snapshot' });
  const before = enlarged.getByRole('img', { name: 'The page before the action' });
  await expect(before).not.toHaveJSProperty('naturalWidth', 0);
  expectNear(centreOf(await boxInPage(enlarged.locator('.click-point'), before)), target);

  await enlarged.getByRole('button', { name: 'After' }).click();
  const after = enlarged.getByRole('img', { name: 'The page after the action' });
  await expect(after).toBeVisible();
  await expect(after).not.toHaveJSProperty('naturalWidth', 0);
  await page.keyboard.press('Escape');
  await expect(enlarged).toBeHidden();

  await ui.button('After').click();
  await expect(after).toBeVisible();
  await enlarged.getByRole('button', { name: 'Close' }).click();
  await expect(enlarged).toBeHidden();
});

test('a long log shows its newest entries, and older ones on request', async ({ ui, shop }) => {
  for (let entry = 1; entry <= 105; entry++) await shop.run(`${entry}`);
  const codes = ui.entries.locator('.entry-code');
  await expect(codes.first()).toHaveText('105');
  await expect(codes.last()).toHaveText('6');
  await ui.button('Show older entries').click();
  await expect(codes).toHaveCount(105);
  await expect(ui.button('Show older entries')).toBeHidden();
});
