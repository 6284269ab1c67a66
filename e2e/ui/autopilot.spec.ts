// The Autopilot tab: goals with the built-in planner and with a model, and designing a test by conversation.
import { ollama } from '../models/mocks/ollama';
import { startMock } from '../models/mocks/server';
import { boxInPage, type ConsoleUi, expectNear } from './console-ui';
import { expect, test } from './fixtures';

const steps = ({ page }: ConsoleUi) => page.getByRole('list', { name: 'Autopilot steps' }).getByRole('listitem');
const outcome = ({ page }: ConsoleUi) => page.getByRole('status', { name: 'Outcome' });
const control = ({ page }: ConsoleUi, name: string) =>
  page.getByRole('tabpanel', { name: 'Autopilot' }).getByRole('button', { name, exact: true });

test.beforeEach(({ ui }) => ui.tab('Autopilot').click());

test('the example goal runs with its password masked, leaves a report, and is saved as a test', async ({
  ui,
  page,
}) => {
  await ui.button('Use an example').click();
  await ui.button('Run goal').click();
  await expect(outcome(ui).getByRole('heading')).toHaveText('Done');
  const code = [/goto/, /fill\('demo'\)/, /fill\(process\.env\./, /Sign in/, /^await expect/];
  await expect(steps(ui).locator('.step-code')).toHaveText(code);
  await expect(steps(ui).last().locator('.thumbnail img')).not.toHaveJSProperty('naturalWidth', 0);
  await expect(page.getByRole('textbox', { name: 'Goal' })).toHaveValue(/type \$\{PASSWORD\} into Password/);
  const report = await outcome(ui).getByRole('link', { name: 'Report' }).getAttribute('href');
  expect(await page.evaluate(async path => (await fetch(`${path}`)).text(), report)).toContain('Goal report');

  await ui.button('Save as test').click();
  await expect(ui.test.codes).toHaveText(code);
  await ui.button('Run all').click();
  await ui.test.expectRun('Passed: 5 steps.', '✓✓✓✓✓');
});

test('a destructive step is outlined and asked about, and a run is paused, resumed and stopped', async ({
  ui,
  page,
  shop,
}) => {
  const question = page.getByRole('alert', { name: 'Question' });
  await shop.run(`await page.getByTestId('paper-crown').getByRole('button').click()`);
  await shop.openWithHatInCart('/cart');
  const target = await shop.box(`page.getByRole('row', { name: 'Top hat' }).getByRole('button')`);
  await ui.enter('Goal', 'Click Cart, click Remove in the row of Top hat, then click Remove');
  await expect(question).toContainText('Remove');
  await expect(steps(ui)).toHaveCount(2);
  await expect(steps(ui).first().getByRole('img', { name: 'Done' })).toBeVisible();
  await expect(steps(ui).last()).toHaveAttribute('aria-current', 'step');
  await expect(ui.statusBar).toContainText('Mode: autopilot');
  expectNear(await boxInPage(ui.outlines, ui.picture), target);

  await control(ui, 'Pause').click();
  await control(ui, 'Allow').click();
  await expect(outcome(ui)).toContainText('Paused');
  await control(ui, 'Resume').click();
  await expect(steps(ui).getByRole('img', { name: 'Done' })).toHaveCount(2);
  await expect(question).toBeVisible();
  await control(ui, 'Stop').click();
  await expect(outcome(ui)).toContainText('Stopped');
  await expect(ui.outlines).toHaveCount(0);

  await ui.enter('Goal', 'Click Remove');
  await control(ui, 'Refuse').click();
  await expect(outcome(ui)).toContainText('Failed');
  expect(await shop.run(`await page.getByRole('rowheader').allInnerTexts()`)).toEqual(['Paper crown']);
});

test('a model is chosen in the dialog, its words stream in, and Stop ends its call', async ({ ui, page }) => {
  const model = await startMock(ollama, [
    { text: 'Reviews first.', calls: [{ name: 'browser_click', input: { role: 'link', name: 'Reviews' } }] },
    { text: 'Now let me see', fault: 'stall' },
  ]);
  try {
    await ui.button('Built-in planner (no model)').click();
    await ui.button('Ollama').click();
    await page.getByLabel('Model name').fill(ollama.model);
    await ui.enter('Server address (optional)', model.url);
    await expect(ui.dialog('Model')).toBeHidden();

    await ui.enter('Goal', 'Find out what people think');
    await expect(steps(ui)).toHaveText([/Reviews first\..*\.click\(\)/, /Thinking…Now let me see/]);
    await expect(page.getByText('Tokens: 100 in, 10 out')).toBeVisible();
    await control(ui, 'Stop').click();
    await expect(outcome(ui)).toContainText('Stopped');

    await ui.button(`ollama:${ollama.model}`).click();
    await ui.button('No model').click();
    await ui.button('Use').click();
    await expect(ui.button('Built-in planner (no model)')).toBeVisible();
  } finally {
    await model.close();
  }
});

test('a test is designed by conversation', async ({ ui, page, shop }) => {
  const remarks = page.getByRole('list', { name: 'Conversation' }).getByRole('listitem');
  await shop.open('/login');
  await ui.enter('Name of the test', 'login flow');
  await expect(remarks.last()).toContainText('textbox "Username"');
  await ui.enter('Message', 'type demo into Username');
  await expect(remarks.last()).toContainText(/Added: Type "demo"/);
  await ui.button('Suggest a step').click();
  await expect(remarks).toHaveCount(6);
  await expect(remarks.last()).toContainText('into "Password"');
  await ui.button('End conversation').click();
  await expect(remarks).toHaveCount(0);

  await ui.tab('Test').click();
  await expect(ui.test.name).toHaveValue('login flow');
  await expect(ui.test.codes).toHaveText([/goto\('\/login'\)/, /fill\('demo'\)/]);
});
