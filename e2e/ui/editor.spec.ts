// The editor: its keys, its history, running and stopping, and the marks on errors.
import { boxOf, ConsoleUi } from './console-ui';
import { expect, test } from './fixtures';

test('the editor starts empty, focused and one line high, and grows on paste', async ({ ui, page }) => {
  await expect(ui.editor).toBeFocused();
  await expect(page.getByPlaceholder('Type Playwright code to execute')).toHaveAccessibleName('Playwright code');
  await ui.expectCode('');
  await expect(ui.runButton).toBeDisabled();
  await expect(page.getByRole('combobox')).toHaveCount(0);

  await ui.editor.pressSequentially('  ');
  await expect(ui.runButton).toBeDisabled();
  await ui.editor.pressSequentially('6 * 7');
  await ui.runButton.click();
  await expect(ui.value).toHaveText('42');

  const height = async () => (await boxOf(ui.editor)).height;
  const line = (await boxOf(ui.editor.locator('.cm-line'))).height;
  const empty = await height();
  expect(empty).toBeLessThan(2 * line);
  await ui.paste('const a = 1;\nconst b = 2;\nconst c = 3;\na + b + c');
  expect(await height()).toBeCloseTo(empty + 3 * line, 0);

  await ui.paste('1;\n'.repeat(25));
  await expect(ui.runButton).toBeInViewport({ ratio: 1 });
  await expect(ui.statusBar).toBeInViewport();
});

test('Shift+Enter adds a line, Enter runs, and mistakes are marked or get "did you mean"', async ({ ui, page }) => {
  await page.keyboard.type('const title = await page.title();');
  await page.keyboard.press('Shift+Enter');
  await page.keyboard.type('title.length');
  await page.keyboard.press('Enter');
  await expect(ui.value).toHaveText('9');
  await ui.expectCode('const title = await page.title();\ntitle.length');
  await expect(ui.entries).toHaveCount(1);

  await ui.run('const a = 1;\nconst b = a oops 2;');
  await expect(ui.error.getByRole('heading')).toHaveText('SYNTAX_ERROR');
  await expect(ui.error).toContainText('line 2, column 12');
  await expect(ui.editor.locator('.cm-line').nth(1).locator('.editor-error')).toHaveText('oops');
  await ui.editor.press('Backspace');
  await expect(ui.editor.locator('.editor-error')).toHaveCount(0);

  await ui.run(`await page.getByRoel('button').count()`);
  await expect(ui.error).toContainText(/did you mean.*getByRole/i);
});

test('Up and Down walk a history that survives a reload, and keep the draft', async ({ ui, page }) => {
  await ui.run('1 + 1');
  await ui.run('2 + 2');
  await ui.editor.press('ArrowUp');
  await ui.expectCode('1 + 1');

  await page.reload();
  await ui.paste('3 +');
  for (const [key, code] of [
    ['ArrowUp', '2 + 2'],
    ['ArrowUp', '1 + 1'],
    ['ArrowUp', '1 + 1'],
    ['ArrowDown', '2 + 2'],
    ['ArrowDown', '3 +'],
  ] as const) {
    await ui.editor.press(key);
    await ui.expectCode(code);
  }
});

test('Stop ends a wait and an endless loop, and the next entry works', async ({ ui }) => {
  for (const code of [`await page.getByText('Never there').click({ timeout: 0 })`, 'while (true) {}']) {
    await ui.start(code);
    await expect(ui.entries.first()).toHaveAttribute('data-status', 'running');
    await expect(ui.runButton).toBeHidden();
    await ui.stopButton.click();
    await expect(ui.error.getByRole('heading')).toHaveText('CANCELLED');
    await ui.run('await page.title()');
    await expect(ui.value).toHaveText('"Prop Shop"');
  }
});

test('completion offers methods, options, and what is on the page now', async ({ ui, page, shop }) => {
  const option = (name: string) => page.getByRole('option').filter({ has: page.getByText(name, { exact: true }) });
  await page.keyboard.type('page.getByTestI');
  await expect(option('getByTestId')).toBeVisible();
  await page.keyboard.press('Tab');
  await ui.expectCode('page.getByTestId');

  await shop.open('/login');
  for (const [typed, offered] of [
    [`page.getByRole('textb`, 'textbox'],
    [`page.getByRole('button', { exa`, 'exact'],
    [`page.getByRole('button', { name: 'Si`, 'Sign in'],
    [`page.getByTestId('car`, 'cart-count'],
    [`page.getByLabel('Pas`, 'Password'],
  ] as const) {
    await ui.paste(typed.slice(0, -1));
    await page.keyboard.type(typed.slice(-1));
    await expect(option(offered)).toBeVisible();
  }
  await page.keyboard.press('ArrowDown');
  await page.keyboard.press('Enter');
  await expect(ui.editor).toContainText(`page.getByLabel('Password`);
  await expect(ui.entries).toHaveCount(1);
});

test('keys typed while an empty answer is on its way still get their completions', async ({ sharedPage, shop }) => {
  // A tab of its own, since a socket's route cannot be removed.
  const page = await sharedPage.context().newPage();
  const ui = new ConsoleUi(page, shop);
  let release: (() => void) | undefined;
  await page.routeWebSocket('**/ws', route => {
    const server = route.connectToServer();
    route.onMessage(message => {
      if (!release && JSON.parse(String(message)).method === 'complete') release = () => server.send(message);
      else server.send(message);
    });
  });
  await ui.open();
  await ui.editor.press('1');
  await expect.poll(() => release).toBeDefined();
  await ui.editor.pressSequentially('; page.getByTestI');
  // Past the editor's own pause after typing, at whose end it would have asked anyway.
  await page.evaluate(() => new Promise(resolve => setTimeout(resolve, 100)));
  release?.();
  await expect(page.getByRole('option')).toContainText('getByTestId');
  await page.close();
});

test('Enter runs the code although completions are showing', async ({ ui, page }) => {
  await page.keyboard.type('page.url');
  await expect(page.getByRole('option').first()).toBeVisible();
  await page.keyboard.press('Enter');
  await expect(ui.entries.locator('.entry-code')).toHaveText('page.url');
  await expect(page.getByRole('option')).toHaveCount(0);
});
