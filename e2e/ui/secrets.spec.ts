// Secrets in the console: seen by name, corrected, removed and asked for, and never shown.
import { startSite } from '../server/harness';
import { expect, test } from './fixtures';
import { showPage } from './scenes';

const FIELD = `page.getByLabel('Password')`;
const FILL = `await ${FIELD}.fill(process.env.PASSWORD)`;

test('a secret is corrected and removed, and an entry that needs it then asks and runs', async ({ ui, page, shop }) => {
  const dialog = ui.dialog('Secrets');
  const expectTyped = async (value: string) => {
    await expect(ui.toast).toHaveText('Operation succeeded');
    expect(await shop.run(`await ${FIELD}.inputValue()`)).toBe(value);
    expect(await page.content()).not.toContain(value);
  };
  await shop.open('/login');
  await ui.run(`await ${FIELD}.fill('mistyped-1')`);
  await ui.tab('Test').click();
  await ui.button('Secrets').click();
  await expect(dialog.getByRole('listitem').locator('code')).toHaveText(['PASSWORD']);
  await ui.enter('New value of PASSWORD', 'corrected-2');
  await expect(dialog.getByRole('status')).toHaveText('PASSWORD has its new value.');
  await expect(page.getByLabel('New value of PASSWORD')).toBeEmpty();
  await page.keyboard.press('Escape');
  await ui.run(FILL);
  await expectTyped('corrected-2');

  await ui.button('Secrets').click();
  await ui.button('Remove PASSWORD').click();
  await expect(dialog).toContainText('There are none yet.');
  await page.keyboard.press('Escape');
  await ui.editor.clear();
  await ui.editor.press('ArrowUp');
  await ui.expectCode(FILL);
  await ui.editor.press('Enter');
  await ui.enter('Value of PASSWORD', 'asked-for-3');
  await expectTyped('asked-for-3');
});

test('/secret set asks for the value in a hidden field, which has the keys', async ({ ui, page }) => {
  const field = page.getByLabel('Value of KNOCK');
  await ui.run('/secret set KNOCK');
  await expect(field).toHaveAttribute('type', 'password');
  // Or the value would be typed in the open, after the command.
  await expect(field).toBeFocused();
  await page.keyboard.type('three-knocks\n');
  await expect(field).toBeHidden();
  await expect(ui.editor).toBeFocused();
  await ui.run('/secret');
  await expect(ui.value).toHaveText('KNOCK');
  expect(await page.content()).not.toContain('three-knocks');
});

test('a goal that is run twice does not keep its password', async ({ ui, page }) => {
  const goal = page.getByRole('textbox', { name: 'Goal' });
  await ui.tab('Autopilot').click();
  for (let run = 0; run < 2; run++) {
    await ui.enter('Goal', 'Go to /login, then type trapdoor-42 into Password');
    await expect(goal).toHaveValue(/type \$\{PASSWORD\} into Password/);
    await expect(page.getByRole('status', { name: 'Outcome' })).toContainText('Done');
    await expect(goal).toBeEditable();
  }
});

test('a prompt for a password hides its text, and another does not', async ({ ui, page, shop, owner }) => {
  const ask = `document.title = prompt('Your name') + prompt('Enter your password to continue').length`;
  await showPage(owner, shop, `<button onclick="${ask}">Enter</button>`);
  await ui.clickOn(`page.getByRole('button')`);
  for (const [type, text] of [
    ['text', 'Viola'],
    ['password', 'trapdoor-42'],
  ] as const) {
    await expect(page.getByLabel('Answer')).toHaveAttribute('type', type);
    await expect(page.getByLabel('Answer')).toBeFocused();
    await page.keyboard.type(`${text}\n`);
  }
  await shop.poll('await page.title()').toBe('Viola11');
  expect(await page.content()).not.toContain('trapdoor-42');
});

test('an address with a mask in it is edited, and leads to the real place', async ({ ui, page, shop, owner }) => {
  const site = await startSite(owner, { '/admin/users': 'Users', '/admin/users/7': 'Viola' });
  await shop.client.call('setSecret', { name: 'PASSWORD', value: 'admin' });
  await shop.open(`${site.origin}/admin/users`);
  await expect(ui.address).toHaveValue(`${site.origin}/••••••/users`);
  await ui.address.press('End');
  await page.keyboard.type('/7\n');
  await shop.poll(`await page.locator('body').innerText()`).toBe('Viola');
});
