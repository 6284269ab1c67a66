// Why a locator failed, and code pasted in other forms.
import type { ConsoleUi } from './console-ui';
import { expect, test } from './fixtures';
import type { Shop } from './shop';

const explanation = ({ error }: ConsoleUi) => error.getByRole('region', { name: 'Explanation' });
const fixes = (ui: ConsoleUi) => explanation(ui).getByRole('group', { name: 'Suggested fixes' }).getByRole('button');

/** Only the entry that must fail is hurried, so that its fix has time on a busy machine. */
async function runToTimeout(ui: ConsoleUi, shop: Shop, code: string): Promise<void> {
  await shop.run('page.setDefaultTimeout(500)');
  await ui.run(code);
  await shop.run('page.setDefaultTimeout(15_000)');
}

async function runFirstFix(ui: ConsoleUi): Promise<void> {
  await fixes(ui).first().click();
  await ui.page.keyboard.press('Enter');
  await expect(ui.error).toBeHidden();
}

test('a failure shows the matches at each link, the cause, and a fix that works', async ({ ui, shop }) => {
  const entry = (name: string) => `await page.getByTestId('top-hat').getByRole('button', { name: '${name}' }).click();`;
  await runToTimeout(ui, shop, entry('Add to crat'));
  await expect(explanation(ui).locator('.chain .badge')).toHaveText(['1 match', '0 matches']);
  await expect(explanation(ui).locator('.reasons')).toContainText('Add to cart');
  await expect(fixes(ui).first()).toBeInViewport({ ratio: 1 });
  await runFirstFix(ui);
  await ui.expectCode(entry('Add to cart'));
  expect(await shop.cartCount()).toBe('1');
});

test('an element in an iframe gets a fix with the frame step', async ({ ui, shop }) => {
  await shop.openWithHatInCart('/checkout');
  await runToTimeout(ui, shop, `await page.getByLabel('Expiry').fill('12/30')`);
  await expect(explanation(ui).locator('.reasons')).toContainText('frame');
  await runFirstFix(ui);
  expect(await shop.run(`await page.frameLocator('iframe').getByLabel('Expiry').inputValue()`)).toBe('12/30');
});

test('several matches get a fix each, in the call log too', async ({ ui, shop }) => {
  await ui.run(`await page.getByRole('button', { name: 'Add to cart' }).click()`);
  await expect(ui.error.getByRole('heading')).toHaveText('STRICT_MODE_VIOLATION');
  await expect(explanation(ui).locator('.chain .badge')).toHaveText('7 matches');
  await ui.entries.locator('summary').click();
  await ui.entries.getByRole('button', { name: /Use.*Ghost light/ }).click();
  await ui.page.keyboard.press('Enter');
  await expect(ui.error).toBeHidden();
  await shop.open('/cart');
  expect(await shop.run(`await page.getByRole('rowheader').allInnerTexts()`)).toEqual(['Ghost light']);
});

const OTHER_LANGUAGES = {
  Python: 'page.get_by_test_id("top-hat").get_by_role("button", name="Add to cart").click()',
  Java: 'page.getByTestId("top-hat").getByRole(AriaRole.BUTTON, new Locator.GetByRoleOptions().setName("Add to cart")).click();',
  'C#': 'await Page.GetByTestId("top-hat").GetByRole(AriaRole.Button, new() { Name = "Add to cart" }).ClickAsync();',
};

test('pasted Python, Java and C# run as the JavaScript that is shown, and so does a fenced test', async ({
  ui,
  page,
  shop,
}) => {
  for (const [index, [language, code]] of Object.entries(OTHER_LANGUAGES).entries()) {
    await ui.run(code);
    expect(await shop.cartCount(), language).toBe(`${index + 1}`);
    const note = page.getByRole('note');
    await expect(note).toContainText('Ran as JavaScript');
    await expect(note).toContainText(
      `page.getByTestId('top-hat').getByRole('button', { name: 'Add to cart' }).click()`,
    );
  }

  await ui.run(
    [
      '```ts',
      `import { test, expect } from '@playwright/test';`,
      `test('adds a hat', async ({ page }) => {`,
      `  await page.getByTestId(‘top-hat’).getByRole('button').click();`,
      '});',
      '```',
    ].join('\n'),
  );
  expect(await shop.cartCount()).toBe('4');
});
