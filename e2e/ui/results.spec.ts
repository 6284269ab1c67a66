// What an entry comes to: the toasts, the result card, and the error card.
import type { Locator } from '@playwright/test';
import { boxOf } from './console-ui';
import { expect, test } from './fixtures';

const ADD_HAT = `await page.getByTestId('top-hat').getByRole('button').click()`;

/** Which of red, green and blue is strongest in the text's colour. */
async function hueOf(toast: Locator): Promise<string | undefined> {
  const colour = await toast.evaluate(element => getComputedStyle(element).color);
  const channels = (colour.match(/\d+/g) ?? []).slice(0, 3).map(Number);
  return ['red', 'green', 'blue'][channels.indexOf(Math.max(...channels))];
}

test('an action gets a green toast, an extraction a blue one, and a failure a red one', async ({ ui, shop }) => {
  await ui.start(ADD_HAT);
  await expect(ui.toast).toHaveText('Operation succeeded');
  expect(await hueOf(ui.toast)).toBe('green');
  expect(await shop.cartCount()).toBe('1');

  await ui.start('await page.title()');
  await expect(ui.toast).toHaveText('Result: Prop Shop');
  expect(await hueOf(ui.toast)).toBe('blue');

  await ui.start(`throw new Error('No understudy')`);
  await expect(ui.toast).toContainText('No understudy');
  expect(await hueOf(ui.toast)).toBe('red');
});

test('a toast shows 100 characters, keeps clear of the editor, and goes by itself', async ({ ui, page }) => {
  await page.setViewportSize({ width: 1024, height: 600 });
  await ui.start(`${'// A tall editor\n'.repeat(12)}'a'.repeat(100) + 'b'`);
  await expect(ui.toast).toHaveText(`Result: ${'a'.repeat(100)}…`);
  const [toast, pane] = [await boxOf(ui.toast), await boxOf(page.getByRole('region', { name: 'Console' }))];
  expect(toast.y + toast.height).toBeLessThanOrEqual(pane.y);
  await expect(ui.toast).toBeHidden();
  await expect(ui.value).toHaveText(`"${'a'.repeat(100)}b"`);
});

test('the result card shows and copies JSON, strings, empty values, long values and pictures', async ({ ui }) => {
  await ui.run(`({ title: await page.title(), sizes: [1, 2] })`);
  const json = JSON.stringify({ title: 'Prop Shop', sizes: [1, 2] }, null, 2);
  await expect(ui.result.getByRole('heading')).toHaveText('→ RESULT');
  await expect(ui.result.locator('.badge')).toHaveText('object');
  expect(await ui.value.innerText()).toBe(json);
  await ui.button('Copy result').click();
  await ui.expectCopied(json);

  await ui.run('await page.title()');
  await expect(ui.result.locator('.badge')).toHaveText('string');
  await ui.button('Copy result').click();
  await ui.expectCopied('Prop Shop');

  for (const [code, shown] of [
    ['[][0]', 'undefined'],
    [`await page.locator('h1').getAttribute('lang')`, 'null'],
    [`await page.getByText('Never there').isVisible()`, 'false'],
    [`await page.getByText('Never there').count()`, '0'],
    [`await page.getByRole('searchbox').inputValue()`, '""'],
  ] as const) {
    await ui.run(code);
    await expect(ui.value).toHaveText(shown);
  }

  await ui.run(`'x'.repeat(2000)`);
  await expect(ui.value).toContainText('x'.repeat(2000));
  expect(await ui.value.evaluate(value => value.scrollWidth - value.clientWidth)).toBe(0);
  await expect(ui.button('Copy result')).toBeInViewport();

  await ui.run('await page.screenshot({ clip: { x: 0, y: 0, width: 300, height: 100 } })');
  await expect(ui.result.getByRole('img', { name: 'Screenshot' })).toHaveJSProperty('naturalWidth', 300);
});

test('an extraction stays until the next result, and an action or an error clears it', async ({ ui }) => {
  await ui.run('1 + 1');
  await ui.start(`await page.getByText('1 of 8 props').innerText({ timeout: 0 })`);
  await expect(ui.stopButton).toBeVisible();
  await expect(ui.value).toHaveText('2');
  await ui.stopButton.click();
  await expect(ui.error).toBeVisible();
  await expect(ui.result).toBeHidden();

  await ui.run('2 + 2');
  await expect(ui.value).toHaveText('4');
  await expect(ui.error).toBeHidden();
  await ui.run(ADD_HAT);
  await expect(ui.result).toBeHidden();
});

test('the error card explains a failed navigation, and copies the latest error', async ({ ui }) => {
  await ui.run(`await page.route('**/cart', route => route.abort());\nawait page.goto('/cart')`);
  await expect(ui.error.getByRole('heading')).toHaveText('NAVIGATION_FAILED');
  await expect(ui.error).toContainText('net::ERR_FAILED');
  await ui.run(`await page.goto('/login');\nawait page.title()`);
  await expect(ui.value).toContainText('Log in');

  for (const message of ['First night', 'Second night']) {
    await ui.run(`throw new Error('${message}')`);
    await ui.button('Copy error').click();
    await ui.expectCopied(message);
  }
});

test('evaluate is refused until the error’s offer or the switch allows it', async ({ ui, page }) => {
  const allow = page.getByRole('switch', { name: 'Allow evaluate' });
  const code = 'await page.evaluate(() => document.title)';
  await expect(allow).not.toBeChecked();
  await ui.run(code);
  await expect(ui.error.getByRole('heading')).toHaveText('NOT_ALLOWED');
  await ui.button('Allow evaluate and run again').click();
  await expect(ui.value).toHaveText('"Prop Shop"');
  await expect(allow).toBeChecked();

  await allow.click();
  await expect(allow).not.toBeChecked();
  await ui.run(code);
  await expect(ui.error.getByRole('heading')).toHaveText('NOT_ALLOWED');

  await allow.click();
  await expect(allow).toBeChecked();
  await ui.run(code);
  await expect(ui.value).toHaveText('"Prop Shop"');
});

test('a huge value shows its start, and is copied whole', async ({ ui }) => {
  const rows = Array.from({ length: 20_000 }, (_, row) => `é${row}`);
  await ui.run(`Array.from({ length: 20_000 }, (_, row) => 'é' + row)`);
  await expect(ui.value).toHaveText(/^\[\s+"é0",\s+"é1",[^\]]+The rest is not shown/);
  await expect(ui.entries.locator('.entry-preview')).toHaveText(`${JSON.stringify(rows).slice(0, 200)}…`);
  await ui.button('Copy result').click();
  await ui.expectCopied(JSON.stringify(rows, null, 2));
});
