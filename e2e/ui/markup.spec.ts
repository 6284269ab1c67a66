// Markup that comes from a page stays text, wherever the console shows it.
import type { Locator } from '@playwright/test';
import { startSite } from '../server/harness';
import { expect, test } from './fixtures';

const MARKUP = '<marquee>hi</marquee>';
const PAGE = `<title></title><h1></h1><button></button><select aria-label=Choice><option></select>
<script>
  const text = '${MARKUP}';
  document.title = text;
  for (const element of document.querySelectorAll('h1, button, option')) element.textContent = text;
  document.querySelector('button').onclick = () => alert(text);
  console.log('Logged ' + text);
  throw new Error('Thrown ' + text);
</script>`;

test('markup in a title, text, message, error or dialog is text in every panel', async ({ ui, page, shop, owner }) => {
  const expectAsText = async (place: Locator, before = '') => {
    await expect(place).toContainText(before + MARKUP);
    await expect(page.locator('marquee')).toHaveCount(0);
  };
  await shop.open((await startSite(owner, { '/': PAGE })).origin);
  await expectAsText(page.getByRole('list', { name: 'Browser tabs' }));

  await ui.start(`await page.locator('h1').innerText()`);
  await expectAsText(ui.toast);
  await expectAsText(ui.value);
  await expectAsText(ui.entries.first());
  await ui.run(`await page.getByRole('link', { name: 'hi' }).click({ timeout: 300 })`);
  await expectAsText(ui.error.getByRole('region', { name: 'Explanation' }));
  await ui.run(`await expect(page.locator('h1')).toHaveText('Other', { timeout: 300 })`);
  await expectAsText(ui.error);
  await ui.entries.first().locator('summary').click();
  await expectAsText(ui.entries.first().locator('.entry-value'));
  await ui.paste('');
  await ui.editor.pressSequentially(`getByRole('button', { name: '`);
  await expectAsText(page.getByRole('option'));

  await ui.button('Pick').click();
  await ui.pointAt(`page.locator('h1')`);
  await expectAsText(page.locator('.outline-label'));
  await ui.clickOn(`page.locator('h1')`);
  await expectAsText(page.getByRole('region', { name: 'Picked element' }));
  await expectAsText(page.getByRole('tree'));
  await ui.tab('Console').click();
  for (const verb of ['Logged ', 'Thrown ']) await expectAsText(page.getByRole('tabpanel', { name: 'Console' }), verb);

  await ui.clickOn(`page.locator('select')`);
  await expectAsText(page.getByRole('listbox', { name: 'Choice' }));
  await page.keyboard.press('Escape');
  await ui.button('Record').click();
  await expect(ui.statusBar).toContainText('Mode: record');
  await ui.clickOn(`page.locator('button')`);
  await expectAsText(page.getByRole('alertdialog'));
  await ui.button('OK').click();
  await expectAsText(ui.test.words.nth(1));
  await ui.button('Stop recording').click();
  await ui.button('Export').click();
  await expectAsText(page.getByRole('region', { name: 'Exported test' }));
  await page.keyboard.press('Escape');

  await ui.tab('Autopilot').click();
  await ui.enter('Goal', 'Click "hi"');
  await expectAsText(page.getByRole('list', { name: 'Autopilot steps' }));
  await shop.client.call('cancel');
});
