// The Test tab: recording, editing, running, repairing and verifying a test.
import { createServer } from 'node:http';
import { listen } from '../support/site';
import { expect, test } from './fixtures';

const addToCart = (id: string) => `await page.getByTestId('${id}').getByRole('button').click();`;
const OPEN_SHOP = `await page.goto('/');`;

test('a login is recorded in the live view, with a check and without its password, and replays', async ({
  ui,
  page,
  shop,
}) => {
  await shop.open('/login');
  await ui.paste(`page.locator('h1')`);
  await expect(ui.outlines).toHaveCount(1);
  await ui.button('Record').click();
  await expect(ui.statusBar).toContainText('Mode: record');
  await expect(ui.outlines).toHaveCount(0);
  await ui.clickOn(`page.getByLabel('Username')`);
  await page.keyboard.type('demo');
  await ui.clickOn(`page.getByLabel('Password')`);
  await page.keyboard.type('footlight');
  await ui.clickOn(`page.getByRole('button', { name: 'Sign in' })`);
  const recorded = [/goto\('\/login'\)/, /Username.*fill\('demo'\)/, /fill\(process\.env\.\w+\)/, /Sign in.*click/];
  await expect(ui.test.codes).toHaveText(recorded);
  await expect(ui.test.step(4).locator('.thumbnail img')).not.toHaveJSProperty('naturalWidth', 0);

  await ui.test.step(4).getByRole('group', { name: 'Suggested assertions' }).getByRole('button').first().click();
  await ui.button('Stop recording').click();
  await expect(ui.test.codes).toHaveText([...recorded, /^await expect\(page/]);
  await ui.button('Run all').click();
  await ui.test.expectRun('Passed: 5 steps.', '✓✓✓✓✓');
  await expect(ui.statusBar).toContainText('(5 steps)');
});

test('steps are added, edited, moved, dragged and deleted, and that is undone', async ({ ui, page, shop }) => {
  await shop.addSteps({ Open: OPEN_SHOP });
  await ui.run(addToCart('top-hat'));
  await ui.entries.locator('summary').click();
  await ui.button('Add to test').click();
  await ui.tab('Test').click();
  await expect(ui.test.codes).toHaveText([OPEN_SHOP, addToCart('top-hat')]);

  await ui.test.act(2, 'Edit');
  await ui.enter('Step in words', 'Hat');
  await ui.button('Add step').click();
  await page.getByLabel('Step in words').fill('Crown');
  await page.getByLabel('Step code').fill(addToCart('paper-crown'));
  await page.keyboard.press('ControlOrMeta+Enter');
  await expect(ui.test.words).toHaveText(['Open', 'Hat', 'Crown']);

  // By keyboard: the buttons show as they take the focus, and the focus moves with the step.
  await ui.button('Breakpoint on step 3').focus();
  for (let presses = 0; presses < 5; presses++) await page.keyboard.press('Tab');
  await expect(page.getByRole('group', { name: 'Step 3' })).toHaveCSS('opacity', '1');
  await page.keyboard.press('Enter');
  await expect(ui.test.words).toHaveText(['Open', 'Crown', 'Hat']);
  await expect(ui.test.step(2).getByRole('button', { name: 'Move up' })).toBeFocused();

  await ui.test.act(1, 'Move down');
  await expect(ui.test.words).toHaveText(['Crown', 'Open', 'Hat']);
  await ui.test.step(1).dragTo(ui.test.step(3));
  await expect(ui.test.words).toHaveText(['Open', 'Hat', 'Crown']);
  await ui.test.act(2, 'Delete');
  await expect(ui.test.words).toHaveText(['Open', 'Crown']);
  await ui.button('Undo').click();
  await expect(ui.test.words).toHaveText(['Open', 'Hat', 'Crown']);
  await ui.button('Redo').click();
  await expect(ui.test.words).toHaveText(['Open', 'Crown']);
});

test('a run pauses at a breakpoint, steps, runs to a step, records from there and continues', async ({ ui, shop }) => {
  await shop.addSteps({
    Open: OPEN_SHOP,
    Hat: addToCart('top-hat'),
    Crown: addToCart('paper-crown'),
    Mask: addToCart('velvet-mask'),
  });
  await ui.tab('Test').click();
  await ui.button('Breakpoint on step 2').click();
  await ui.button('Run all').click();
  await ui.test.expectRun('Paused before step 2.', '✓···');
  await expect(ui.test.step(2)).toHaveAttribute('aria-current', 'step');
  await expect(ui.statusBar).toContainText('Mode: debug');
  await ui.button('Step').click();
  await ui.test.expectRun('Paused after step 2.', '✓✓··');
  await ui.test.act(3, 'Run to here');
  await ui.test.expectRun('Paused after step 3.', '✓✓✓·');
  expect(await shop.cartCount()).toBe('2');

  await ui.test.act(3, 'Record from here');
  await expect(ui.statusBar).toContainText('Mode: record');
  await ui.clickOn(`page.getByTestId('ghost-light').getByRole('button')`);
  await expect(ui.test.words).toHaveText(['Open', 'Hat', 'Crown', /Add to cart/, 'Mask']);
  await ui.button('Record').click();
  await ui.button('Continue').click();
  await expect(ui.test.status).toContainText('Passed 4 of 5 steps.');
  expect(await shop.cartCount()).toBe('4');
});

test('a failed step is explained, and is mended by a repair or from the console', async ({ ui, page, shop }) => {
  const click = (name: string) => `await page.getByRole('link', { name: '${name}' }).click({ timeout: 1500 });`;
  await shop.addSteps({
    Open: OPEN_SHOP,
    'Any prop': `await page.getByRole('button', { name: 'Add to cart' }).click();`,
    Reviews: click('Reveiws'),
  });
  await ui.tab('Test').click();
  await ui.button('Run all').click();
  await ui.test.expectRun('Step 2 failed.', '✓✗·');
  const error = page.getByRole('group', { name: 'Step error' });
  await expect(error).toContainText('7 matches');

  await ui.button('Try in the console').click();
  await expect(ui.editor).toContainText(`{ name: 'Add to cart' }`);
  await ui.run(addToCart('top-hat'));
  await ui.button(`Use the console's code`).click();
  await expect(ui.test.codes.nth(1)).toHaveText(addToCart('top-hat'));
  await ui.button('Continue').click();
  await ui.test.expectRun('Step 3 failed.', '✓✓✗');

  await expect(ui.test.codes.last()).toHaveText(click('Reveiws'));
  await error
    .getByRole('button', { name: /^Repair/ })
    .first()
    .click();
  await expect(ui.test.codes.last()).toHaveText(click('Reviews'));
  await ui.button('Continue').click();
  await ui.test.expectRun('Passed: 3 steps.', '✓✓✓');
  await expect(ui.address).toHaveValue(/\/reviews$/);
});

test('Verify marks a step that fails in one run of three', async ({ ui, shop }) => {
  let visits = 0;
  const server = createServer((request, response) => response.end(request.url === '/' ? `${++visits}` : ''));
  const { port, close } = await listen(server);
  try {
    await shop.addSteps({
      Open: `await page.goto('http://127.0.0.1:${port}/');`,
      'Not the second visit': `expect(await page.locator('body').innerText()).not.toBe('2');`,
    });
    await ui.tab('Test').click();
    await ui.button('Verify').click();
    await expect(ui.test.status).toHaveText('Passed 2 of 3 runs. Step 2 is unsteady.');
    await expect(ui.test.steps.locator('.badge')).toHaveText(['steady 3/3', 'unsteady 2/3']);
  } finally {
    await close();
  }
});
