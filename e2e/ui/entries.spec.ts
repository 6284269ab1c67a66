// Each entry runs, in its turn and in its session, and a result shows only beside the code that gave it.
import { expect, test } from './fixtures';
import { startGate } from './scenes';

const ENDLESS = `await page.getByText('Never there').click({ timeout: 0 })`;

test('Enter during an entry queues the next, which gets no success before it has run', async ({ ui, page, owner }) => {
  const [first, second] = [await startGate(owner), await startGate(owner)];
  const [one, two] = [`await page.goto('${first.url}');`, `await page.goto('${second.url}');`];
  await ui.start(one);
  await ui.start(two);
  await page.keyboard.press('Enter');
  first.open();
  await expect(ui.toast).toContainText(`Finished: await page.goto('${first.url}')`);
  await expect(ui.stopButton).toBeVisible();
  second.open();
  await expect(ui.toast).toHaveText('Operation succeeded');
  await expect(ui.address).toHaveValue(second.url);
  await expect(ui.entries.locator('.entry-code')).toHaveText([two, one]);
});

test('Stop ends the entries that wait their turn too', async ({ ui, shop }) => {
  await ui.start(ENDLESS);
  await expect(ui.entries.first()).toHaveAttribute('data-status', 'running');
  await ui.start(`await page.goto('/login')`);
  await ui.stopButton.click();
  await ui.finished();
  await expect(ui.error.getByRole('heading')).toHaveText('CANCELLED');
  expect(await shop.run('page.url()')).not.toMatch(/login/);
});

test('each session has its own result, and its own Stop and Enter', async ({ ui, page, owner }) => {
  const opener = page.getByRole('button', { name: /^Session: / });
  const switchTo = async (name: string) => {
    await opener.click();
    await ui.button(name).click();
    await expect(opener).toHaveText(name);
  };
  const stopAndRun = async (code: string, value: string) => {
    await expect(ui.entries.first()).toHaveAttribute('data-status', 'running');
    await ui.stopButton.click();
    await ui.finished();
    await ui.run(code);
    await expect(ui.value).toHaveText(value);
  };
  const gate = await startGate(owner);
  await ui.start(`await page.goto('${gate.url}'); 'From the first'`);
  await opener.click();
  await ui.enter('Name of a new session', 'Second');
  await expect(opener).toHaveText('Second');
  await ui.start(ENDLESS);
  await stopAndRun('6 * 7', '42');

  gate.open();
  await ui.shop.run('1');
  await ui.start(ENDLESS);
  await expect(ui.entries).toHaveCount(3);
  await expect(ui.value).toHaveText('42');
  await switchTo('default');
  await expect(ui.result).toBeHidden();
  await ui.run('1 + 1');
  await expect(ui.value).toHaveText('2');

  await switchTo('Second');
  await stopAndRun('2 + 2', '4');
  await opener.click();
  await ui.button('Close session').click();
  await expect(opener).toHaveText('default');
});
