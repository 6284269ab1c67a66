// What a person has typed or opened stays when they look elsewhere.
import { expect, test } from './fixtures';

test('each panel keeps its text and its open entries while another shows', async ({ ui, page, shop }) => {
  await shop.addSteps({ One: '1;' });
  await ui.run('6 * 7');
  await ui.entries.first().locator('summary').click();
  await ui.tab('Test').click();
  await ui.test.act(1, 'Edit');
  await ui.button('Add step').click();
  const fields = [
    ['Test', page.getByLabel('Step in words').first(), 'Half an edit'],
    ['Test', page.getByLabel('Step code').last(), 'await page.'],
    ['Autopilot', page.getByRole('textbox', { name: 'Goal' }), 'Half a goal'],
    ['Inspect', page.getByRole('searchbox'), 'link reviews'],
  ] as const;
  for (const [panel, field, text] of fields) {
    await ui.tab(panel).click();
    await field.fill(text);
  }
  await ui.tab('Call log').click();
  await expect(ui.entries.first().locator('.entry-value')).toBeVisible();
  for (const [panel, field, text] of fields) {
    await ui.tab(panel).click();
    await expect(field).toHaveValue(text);
  }
  await expect(page.getByRole('treeitem').last()).toHaveText(/^link "Reviews"/);
});

test('a reload keeps text that has not run in the editor, and text that has in the history', async ({ ui, page }) => {
  const code = 'const answer = 6 * 7;\nanswer';
  await ui.paste(code);
  await page.reload();
  await ui.expectCode(code);
  await expect(ui.picture).toBeVisible();
  await ui.runButton.click();
  await expect(ui.value).toHaveText('42');
  await ui.open();
  await ui.expectCode('');
  await ui.editor.press('ArrowUp');
  await ui.expectCode(code);
});

test(`a dialog of one panel does not block another panel's question`, async ({ ui, shop, owner }) => {
  await shop.openWithHatInCart('/cart');
  await ui.tab('Test').click();
  await ui.button('Secrets').click();
  const run = shop.client.call('runGoal', { goal: 'Click Remove' });
  owner.after(() => Promise.allSettled([shop.client.call('cancel'), run]));
  await expect(ui.button('Refuse')).toBeVisible();
  // A dialog that is still in view is the person's to close.
  if (await ui.dialog('Secrets').isVisible()) await ui.page.keyboard.press('Escape');
  await ui.button('Refuse').click();
  await run;
});
