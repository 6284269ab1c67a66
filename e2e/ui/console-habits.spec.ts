// What makes the console quick to work in: its output, pastes, completions, pins and keys.
import { startServer } from '../server/harness';
import { audit } from './audit';
import { expect, test } from './fixtures';

test('lines show as lines, and what is printed shows with the result', async ({ ui, page }) => {
  await ui.run(`console.log('Looking'); 'One "a"\\nTwo'`);
  await expect(ui.value).toHaveJSProperty('textContent', 'One "a"\nTwo');
  await expect(page.getByRole('list', { name: 'Printed' })).toContainText('Looking');
});

test('a paste replaces code that has run, and is put into code that is being edited', async ({ ui, page }) => {
  await ui.run('1 + 1');
  await page.evaluate(() => navigator.clipboard.writeText('42'));
  await ui.editor.press('ControlOrMeta+v');
  await ui.expectCode('42');

  await ui.editor.press('Enter');
  await expect(ui.value).toHaveText('42');
  await ui.editor.press('Home');
  await ui.editor.press('ControlOrMeta+v');
  await ui.expectCode('4242');
});

test('the underline keeps its place when a password gives way to a variable', async ({ ui, shop }) => {
  await shop.open('/login');
  await ui.run(`await page.getByLabel('Password', { exact: true }).fill('hunter2'); missing;`);
  await expect(ui.editor).toContainText('process.env.');
  await expect(ui.editor.locator('.editor-error')).toHaveText('missing');
});

test('completing inside a word replaces the word', async ({ ui, page }) => {
  await ui.paste(`page.getByText('Hat')`);
  for (let left = 0; left < `ext('Hat')`.length; left++) await ui.editor.press('ArrowLeft');
  await ui.editor.press('Control+Space');
  await page.getByRole('option', { name: /^getByTitle/ }).click();
  await ui.expectCode(`page.getByTitle('Hat')`);
});

test('a snippet is pinned by name, and outlives a reload', async ({ ui, page }) => {
  await ui.paste('await page.title()');
  await expect(ui.button('Pin the snippet that has run')).toBeDisabled();
  await ui.editor.press('Enter');
  await ui.button('Pin the snippet that has run').click();
  await ui.enter('Name', 'The title');
  await ui.open();
  await ui.button('The title').click();
  await ui.expectCode('await page.title()');
  await audit(page, 'pins');
  await ui.button('Unpin The title').click();
  await expect(page.getByRole('list', { name: 'Pinned snippets' })).toBeHidden();
});

test('F6 goes through every region, and the shortcuts are listed', async ({ ui, page }) => {
  for (const region of [ui.address, page.getByLabel('Page keyboard input'), ui.tab('Call log'), ui.editor]) {
    await page.keyboard.press('F6');
    await expect(region).toBeFocused();
  }
  await page.keyboard.press('Shift+F6');
  await expect(ui.tab('Call log')).toBeFocused();
  await page.keyboard.press('ControlOrMeta+/');
  await expect(ui.dialog('Shortcuts')).toContainText('Back and forward');
  await audit(page, 'shortcuts');
});

test('a picked assertion joins the recording, and chosen steps are copied and saved', async ({ ui, page }) => {
  await ui.button('Record').click();
  await ui.clickOn(`page.getByTestId('top-hat').getByRole('button')`);
  await expect(ui.test.steps).toHaveCount(2);
  await ui.button('Pick').click();
  await ui.clickOn(`page.getByTestId('cart-count')`);
  await ui.button('Add to test').first().click();
  await ui.tab('Test').click();
  await ui.button('Stop recording').click();
  await expect(ui.test.codes.last()).toHaveText(/^await expect\(page\./);

  for (const number of [3, 2]) {
    await ui.test.step(number).getByRole('img').first().hover();
    await ui.test.step(number).getByLabel('Choose').check();
  }
  await audit(page, 'chosen steps');
  await ui.button('Copy their code').click();
  await ui.expectCopied((await ui.test.codes.allTextContents()).slice(1).join('\n'));
  await ui.button('Save as').click();
  await ui.enter('File', 'hat.spec.ts');
  await expect(page.getByText('Saved hat.spec.ts')).toBeVisible();
});

test("a model's choice is remembered, and a server may stop while the page has the keys", async ({
  ui,
  page,
  owner,
}) => {
  await ui.tab('Autopilot').click();
  await ui.button('Built-in planner (no model)').click();
  await ui.button('Ollama').click();
  await ui.enter('Model name', 'qwen3');
  await expect(ui.dialog('Model')).toBeHidden();
  await ui.shop.client.call('setModel', {});
  await ui.open();
  await ui.tab('Autopilot').click();
  await expect(ui.button('ollama:qwen3')).toBeVisible();
  await page.evaluate(() => localStorage.clear());

  const { server } = await startServer(owner);
  await page.goto(server.url);
  await ui.picture.click({ position: { x: 5, y: 5 } });
  await page.keyboard.down('Shift');
  await server.stop();
  await expect(page.getByText('Connection lost')).toBeVisible();
  await page.keyboard.up('Shift');
});
