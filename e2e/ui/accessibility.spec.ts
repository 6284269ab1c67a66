// A tour of every panel, dialog and prompt, empty, busy and failed, with axe-core at each stop.
// The states that need a crash, a halted run, a plugin or an agent are audited by the tests of those.
import { writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { ollama } from '../models/mocks/ollama';
import { startMock } from '../models/mocks/server';
import { audit } from './audit';
import { expect, test } from './fixtures';

const ADD_HAT = `await page.getByTestId('top-hat').getByRole('button').click();`;
const ENDLESS = `await page.getByText('Never there').click({ timeout: 0 });`;
const MISSPELT = `await page.getByRole('link', { name: 'Reveiws' }).click({ timeout: 300 });`;

// Each test here makes many stops.
test.slow();

test('the console and the call log', async ({ ui, page }) => {
  await audit(page, 'first run');
  await page.keyboard.type('page.getBy');
  await expect(page.getByRole('option').first()).toBeVisible();
  await audit(page, 'completion');

  await ui.run(`page.get_by_role("heading").all_inner_texts()`);
  await audit(page, 'result');
  await ui.run(`console.warn('Halfway');\n${ADD_HAT}`);
  await ui.entries.first().locator('summary').click();
  await expect(ui.button('After')).toBeVisible();
  await ui.start(ENDLESS);
  await expect(ui.entries.first()).toContainText('waiting for');
  await audit(page, 'busy entry');
  await ui.stopButton.click();
  await ui.finished();
  await ui.button('Before').click();
  await audit(page, 'snapshot');
  await page.keyboard.press('Escape');

  await ui.run(MISSPELT);
  await ui.entries.first().locator('summary').click();
  await expect(ui.entries.first().getByRole('region', { name: 'Explanation' })).toBeVisible();
  await audit(page, 'failed entry');
  await ui.run(`await page.evaluate(() => [\n${'  1,\n'.repeat(30)}])`);
  await ui.entries.first().locator('summary').click();
  await page.getByRole('button', { name: /^Session: / }).click();
  await audit(page, 'long entry and sessions');
});

test('the Test tab and its dialogs', async ({ ui, page, shop, project }) => {
  const inDialog = async (opener: string, state: string, prepare: () => Promise<unknown>) => {
    await ui.button(opener).click();
    await prepare();
    await audit(page, state);
    await page.keyboard.press('Escape');
  };
  const refused = async (field: string, text: string) => {
    await ui.enter(field, text);
    await expect(page.getByRole('dialog').getByRole('alert')).toBeVisible();
  };
  await ui.tab('Test').click();
  await audit(page, 'test empty');
  await ui.button('Start recording').click();
  await expect(ui.statusBar).toContainText('Mode: record');
  await ui.clickOn(`page.getByRole('link', { name: 'Log in' })`);
  await expect(page.getByRole('group', { name: 'Suggested assertions' })).toBeVisible();
  await audit(page, 'test recording');
  await ui.button('Stop recording').click();

  await shop.addSteps({ 'Read the reviews': MISSPELT, Wait: ENDLESS, 'Buy a hat': ADD_HAT });
  await ui.button('Breakpoint on step 5').click();
  await ui.button('Run all').click();
  await ui.test.expectRun('Step 3 failed.', '✓✓✗··');
  await ui.test.step(2).hover();
  await audit(page, 'test failed');
  await ui.test.act(3, 'Delete');
  await ui.button('Continue').click();
  await expect(page.getByRole('img', { name: 'Running' })).toBeVisible();
  await audit(page, 'test busy');
  await ui.button('Stop test').click();

  await inDialog('Save test', 'save refused', () => refused('File', '../outside.md'));
  await shop.client.call('saveTest', { path: 'tests/tour.md', overwrite: true });
  await inDialog('Open test', 'open refused', () => refused('Path of another file', 'missing.md'));
  await inDialog('Export', 'export', () => expect(page.getByText('Download')).toBeVisible());
  await inDialog('Checkpoints', 'checkpoints', async () => {
    await ui.enter('Name of a new checkpoint', 'At the door');
    await expect(ui.button('Restore At the door')).toBeVisible();
  });
  await shop.client.call('deleteCheckpoint', { name: 'At the door' });

  await writeFile(join(project, 'knock.md'), '---\nsecrets: [KNOCK]\n---\n\n1. Type ${KNOCK} into Password\n');
  await shop.client.call('openTest', { path: 'knock.md' });
  await ui.button('Add step').click();
  await expect(page.getByText('needs a value')).toBeVisible();
  await audit(page, 'test form and secret');
});

test('secrets, and the notices about work that could be lost', async ({ ui, page, shop, project }) => {
  await writeFile(join(project, 'keys.md'), '---\nsecrets: [STAGE_DOOR_KEY]\n---\n\n1. Go to /\n');
  await shop.client.call('openTest', { path: 'keys.md' });
  for (const name of ['At the door', 'Interval']) await shop.client.call('saveCheckpoint', { name });
  await shop.addSteps({ Two: '2;', Three: '3;' });
  await shop.client.call('setSecret', { name: 'PASSWORD', value: 'trapdoor-42' });
  await ui.tab('Test').click();
  await ui.test.act(2, 'Run to here');
  await expect(ui.test.status).toContainText('Paused');
  await ui.test.act(1, 'Move down');
  await ui.button('Continue').click();
  await expect(ui.test.status).toContainText('Run the test from its start');
  await shop.run(`for (const path of ['/login', '/help']) await (await context.newPage()).goto(path)`);
  await ui.run('/secret set KNOCK');
  await page.getByLabel('Page keyboard input').focus();
  await audit(page, 'amber status and secret request');

  await ui.button('Secrets').click();
  await ui.enter('New value of PASSWORD', 'trapdoor-43');
  await expect(ui.dialog('Secrets').getByRole('status')).not.toBeEmpty();
  await audit(page, 'secrets');
  await page.keyboard.press('Escape');

  await ui.button('Checkpoints').click();
  await ui.button('Delete Interval').click();
  await expect(ui.button('Bring it back')).toBeVisible();
  await ui.button('Restore At the door').click();
  await expect(ui.button('Restore anyway')).toBeVisible();
  await audit(page, 'checkpoint notices');
});

test('the Autopilot tab', async ({ ui, page, shop, owner }) => {
  const outcome = page.getByRole('status', { name: 'Outcome' });
  await shop.openWithHatInCart('/');
  await ui.tab('Autopilot').click();
  await audit(page, 'autopilot empty');
  await ui.enter('Name of the test', 'shopping');
  await expect(ui.button('Suggest a step')).toBeVisible();
  await audit(page, 'autopilot conversation');
  await ui.button('End conversation').click();

  await ui.enter('Goal', 'Click Cart, then click Remove');
  await expect(page.getByRole('alert', { name: 'Question' })).toBeVisible();
  await audit(page, 'autopilot question');
  await ui.button('Allow').click();
  await expect(outcome).toContainText('Done');
  await audit(page, 'autopilot done');
  await ui.enter('Goal', 'Make me famous');
  await expect(outcome).toContainText('Failed');
  await audit(page, 'autopilot failed');

  const model = await startMock(ollama, [{ text: 'Now let me see', fault: 'stall' }]);
  owner.after(model.close);
  await ui.button('Built-in planner (no model)').click();
  await ui.button('Ollama').click();
  await page.getByLabel('Server address (optional)').fill(model.url);
  await ui.enter('Model name', ' ');
  await expect(ui.dialog('Model').getByRole('alert')).toBeVisible();
  await audit(page, 'model refused');
  await ui.enter('Model name', ollama.model);
  await expect(ui.dialog('Model')).toBeHidden();
  await ui.enter('Goal', 'Find out what people think');
  await expect(page.getByText('Now let me see')).toBeVisible();
  await audit(page, 'autopilot busy');
  await shop.client.call('cancel');
  await expect(outcome).toContainText('Stopped');
  await shop.client.call('setModel', {});
});

test('the Inspect tab', async ({ ui, page, shop }) => {
  await shop.open('/login');
  await ui.button('Pick').click();
  await ui.clickOn(`page.getByLabel('Username')`);
  await page.getByText('Locator preference').click();
  await expect(page.getByRole('treeitem', { selected: true })).toBeVisible();
  await audit(page, 'inspect picked');
  await page.getByRole('region', { name: 'Picked element' }).getByRole('button', { name: 'Close' }).click();
  await page.getByRole('searchbox').fill('no such thing');
  await expect(page.getByText('Nothing matches the search.')).toBeVisible();
  await audit(page, 'inspect no match');
  await page.getByRole('searchbox').clear();

  await ui.tab('Console').click();
  await audit(page, 'inspect console empty');
  await shop.allowEvaluate();
  await shop.run(`await page.route('**/slow', () => {});
    await page.evaluate(() => {
      console.log('Curtain up');
      console.warn('Low on candles');
      setTimeout(() => { throw new Error('Trapdoor stuck'); });
      for (const path of ['/slow', '/missing.png']) fetch(path);
    })`);
  await expect(page.getByRole('tabpanel', { name: 'Console' })).toContainText('Trapdoor stuck');
  await audit(page, 'inspect console');
  await ui.tab('Network').click();
  await expect(page.getByRole('cell', { name: '404', exact: true })).toBeVisible();
  await audit(page, 'inspect network');
});

test('the live view and its prompts', async ({ ui, page, shop }) => {
  await ui.clickOn(`page.getByLabel('Sort by')`);
  await expect(page.getByRole('listbox')).toBeFocused();
  await audit(page, 'select list');
  await page.keyboard.press('Escape');

  await shop.openWithHatInCart('/cart');
  await ui.clickOn(`page.getByRole('button', { name: 'Add a discount code' })`);
  await expect(page.getByRole('alertdialog')).toBeVisible();
  await audit(page, 'page dialog');
  await ui.button('Cancel').click();

  await shop.open('/custom');
  await ui.clickOn(`page.getByLabel('Sketch')`);
  await expect(ui.dialog('File chooser')).toBeVisible();
  await audit(page, 'file chooser');
  await ui.button('Cancel').click();

  await ui.run('await page.close()');
  await expect(ui.button('Open a tab')).toBeVisible();
  await audit(page, 'no page');
});
