// What is kept and what is not: test files, secrets, checkpoints and sessions, and the commands that reach them.
import { readFile, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { expect, test } from './fixtures';

const ADD_HAT = `await page.getByTestId('top-hat').getByRole('button').click();`;

test('a test is saved, exported and opened again, and a changed file is not overwritten unasked', async ({
  ui,
  page,
  shop,
  project,
}) => {
  const file = join(project, 'tests/buy-a-hat.md');
  await shop.addSteps({ 'Add the hat': ADD_HAT });
  await ui.tab('Test').click();
  await ui.enter('Test name', 'Buy a hat');
  await expect(ui.statusBar).toContainText('Buy a hat');
  await ui.button('Save test').click();
  await ui.dialog('Save test').getByRole('button', { name: 'Save' }).click();
  await expect(ui.toast).toHaveText('Saved tests/buy-a-hat.md');
  expect(await readFile(file, 'utf8')).toContain(ADD_HAT);

  await writeFile(file, '1. Changed elsewhere\n');
  await ui.button('Save test').click();
  await expect(ui.dialog('Save test').getByRole('alert')).toContainText('has changed since it was opened');
  await ui.button('Overwrite').click();
  await expect(ui.dialog('Save test')).toBeHidden();

  await ui.button('Export').click();
  const exported = page.getByRole('region', { name: 'Exported test' });
  await expect(exported).toContainText(`test('Buy a hat'`);
  await ui.button('Python').click();
  await expect(exported).toContainText('get_by_test_id("top-hat")');
  const [download] = await Promise.all([page.waitForEvent('download'), page.getByText('Download').click()]);
  expect(download.suggestedFilename()).toBe('test_buy_a_hat.py');
  expect(await readFile(await download.path(), 'utf8')).toBe(await exported.textContent());
  await page.keyboard.press('Escape');

  await ui.button('New test').click();
  await expect(page.getByRole('heading', { name: 'No steps yet' })).toBeVisible();
  await ui.button('Open test').click();
  await ui
    .dialog('Open test')
    .getByRole('button', { name: /Buy a hat.*1 step/ })
    .click();
  await expect(ui.test.codes).toHaveText([ADD_HAT]);
  await expect(ui.test.name).toHaveValue('Buy a hat');
});

test('a password typed as a literal is masked everywhere, and a missing secret is asked for', async ({
  ui,
  page,
  shop,
  project,
}) => {
  const [password, field] = ['trapdoor-42', `page.getByLabel('Password')`];
  await shop.open('/login');
  await ui.run(`await ${field}.fill('${password}')`);
  await expect(ui.editor).toContainText('.fill(process.env.');
  await expect(ui.entries.first()).toContainText('.fill(process.env.');
  await ui.run(`await ${field}.inputValue()`);
  await expect(ui.value).toBeVisible();
  await ui.entries.nth(1).locator('summary').click();
  await expect(ui.entries.nth(1).locator('.call')).toBeVisible();
  expect(await page.content()).not.toContain(password);
  await page.reload();
  await expect(ui.entries).toHaveCount(3);
  await ui.editor.press('ArrowUp');
  await ui.editor.press('ArrowUp');
  await expect(ui.editor).toContainText('.fill(process.env.');
  expect(await page.content()).not.toContain(password);

  const code = `await page.goto('/login'); await ${field}.fill(process.env.STAGE_DOOR);`;
  await writeFile(
    join(project, 'door.md'),
    `---\nsecrets: [STAGE_DOOR]\n---\n\n1. Knock\n   \`\`\`js\n   ${code}\n   \`\`\`\n`,
  );
  await ui.tab('Test').click();
  await ui.button('Open test').click();
  await ui.enter('Path of another file', 'door.md');
  await ui.enter('Value of STAGE_DOOR', 'three-knocks');
  await expect(page.getByText('needs a value')).toBeHidden();
  await ui.button('Run all').click();
  await ui.test.expectRun('Passed: 1 step.', '✓');
  expect(await shop.run(`await ${field}.inputValue()`)).toBe('three-knocks');
});

test('commands list themselves and work on the test, and a checkpoint brings it and the cart back', async ({
  ui,
  page,
  shop,
}) => {
  await page.keyboard.type('/he');
  await expect(page.getByRole('option')).toContainText(['help']);
  await page.keyboard.type('lp\n');
  await expect(ui.value).toContainText(/^new NAME +Start a test/);
  await ui.run('/nonsense');
  await expect(ui.error).toContainText('There is no command /nonsense');
  await ui.run(`/add await page.goto('/'); ${ADD_HAT}`);
  await ui.run('/run');
  await expect(ui.value).toHaveText('Passed: 1 step.');

  await ui.tab('Test').click();
  await ui.button('Checkpoints').click();
  await ui.enter('Name of a new checkpoint', 'One hat');
  await expect(ui.button('Restore One hat')).toBeVisible();
  await page.keyboard.press('Escape');
  await shop.openWithHatInCart('/reviews');
  await ui.run('/edit delete 1');
  await expect(ui.test.steps).toHaveCount(0);

  await ui.button('Checkpoints').click();
  await ui.button('Restore One hat').click();
  await expect(ui.toast).toContainText(`server knows is not restored`);
  await expect(ui.test.steps).toHaveCount(1);
  await expect(ui.address).not.toHaveValue(/reviews/);
  expect(await shop.cartCount()).toBe('1');
  await ui.button('Checkpoints').click();
  await ui.button('Delete One hat').click();
  await expect(ui.button('Restore One hat')).toBeHidden();
});

test('sessions are created, renamed, switched and closed, each with its own page and log', async ({ ui, page }) => {
  const opener = page.getByRole('button', { name: /^Session: / });
  const listed = ui.dialog('Sessions').getByRole('listitem');
  const readCart = `await page.getByTestId('cart-count').innerText()`;
  await ui.run(ADD_HAT);
  await opener.click();
  await ui.enter('Name of a new session', 'Matinee');
  await expect(ui.statusBar).toContainText('Session: Matinee');
  await ui.run(readCart);
  await expect(ui.value).toHaveText('"0"');

  await opener.click();
  await ui.enter('Name of this session', 'Evening');
  await expect(opener).toHaveText('Evening');
  await opener.click();
  await expect(listed).toHaveText(['default', 'Evening']);
  await ui.button('default').click();
  await expect(ui.entries.locator('.entry-code')).toHaveText([ADD_HAT]);

  await opener.click();
  await ui.button('Evening').click();
  await expect(ui.entries.locator('.entry-code')).toHaveText([readCart]);
  await opener.click();
  await ui.button('Close session').click();
  await expect(opener).toHaveText('default');
  await opener.click();
  await expect(listed).toHaveText(['default']);
});
