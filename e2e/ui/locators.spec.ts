// Finding a locator: outlines while typing, and the picker.
import type { ConsoleUi } from './console-ui';
import { expect, test } from './fixtures';

const HAT_BUTTON = `page.getByTestId('top-hat').getByRole('button')`;

const matches = ({ page }: ConsoleUi) => page.getByRole('status', { name: 'Matches' });
const rows = ({ page }: ConsoleUi, name = 'Locators') => page.getByRole('list', { name }).getByRole('listitem');
const codes = (ui: ConsoleUi, name?: string) => rows(ui, name).locator('code');

async function pick(ui: ConsoleUi, locator: string): Promise<void> {
  await ui.button('Pick').click();
  await ui.clickOn(locator);
  await expect(rows(ui).first()).toBeVisible();
}

test('matches are outlined and counted as a locator is typed, and as the page changes', async ({ ui, page, shop }) => {
  await page.keyboard.type(`page.getByRole('article')`);
  await expect(matches(ui)).toHaveText('8 matches');
  await expect(ui.outlines).toHaveCount(8);
  await page.keyboard.type(`.filter({ hasText: 'wand' })`);
  await expect(matches(ui)).toHaveText('1 match');

  await shop.run(`await page.getByRole('searchbox').fill('wand')`);
  await ui.expectOutlineOn(`page.getByTestId('magic-wand')`);
  await shop.run(`await page.getByRole('searchbox').fill('hat')`);
  await expect(matches(ui)).toHaveText('0 matches');
  await expect(ui.outlines).toHaveCount(0);
  await ui.paste('1 + 1');
  await expect(matches(ui)).toBeEmpty();
});

test('highlights add up, take a style, follow their element, and are hidden one by one', async ({ ui, shop }) => {
  const [wand, search] = [`page.getByTestId('magic-wand')`, `page.getByRole('searchbox')`];
  await shop.run(`await ${wand}.highlight({ style: { backgroundColor: 'lime', '--myGap': '3px' } });
    await ${search}.highlight();
    await ${search}.highlight({ style: 'outline: 2px dashed red' })`);
  await expect(ui.outlines).toHaveCount(2);
  await expect(ui.outlines.first()).toHaveCSS('background-color', 'rgb(0, 255, 0)');
  await expect(ui.outlines.first()).toHaveCSS('--myGap', '3px');
  await expect(ui.outlines.last()).toHaveCSS('outline-style', 'dashed');

  await shop.run(`await ${search}.hideHighlight(); await ${search}.fill('wand')`);
  await ui.expectOutlineOn(wand);
  await shop.run(
    `await ${search}.highlight({ style: 'position: fixed; scale: 99; z-index: 99; pointer-events: auto' })`,
  );
  await expect(ui.outlines).toHaveCount(2);
  await ui.button('Reload').click();
  await expect(ui.outlines).toHaveCount(0);

  await shop.run(`await page.getByRole('article').highlight()`);
  await expect(ui.outlines).toHaveCount(8);
  await shop.run('await page.hideHighlight()');
  await expect(ui.outlines).toHaveCount(0);
});

test('typing an action runs nothing', async ({ ui, shop }) => {
  await ui.paste(`globalThis.touched = true;\nawait page.goto('/cart');\nawait ${HAT_BUTTON}.click();`);
  await expect(matches(ui)).toHaveText('1 match');
  await expect(ui.entries).toHaveCount(0);
  await ui.expectOutlineOn(HAT_BUTTON);
  expect(await shop.cartCount()).toBe('0');
  expect(await shop.run('[typeof touched, await page.title()]')).toEqual(['undefined', 'Prop Shop']);
});

test('Pick labels what the pointer is on, ends on Escape, and reaches into a shadow root', async ({
  ui,
  page,
  shop,
}) => {
  await ui.button('Pick').click();
  await expect(ui.statusBar).toContainText('Mode: pick');
  await ui.pointAt(HAT_BUTTON);
  await expect(ui.outlines).toHaveText('button Add to cart');
  await ui.expectOutlineOn(HAT_BUTTON);
  await page.keyboard.press('Escape');
  await expect(ui.button('Pick')).toHaveAttribute('aria-pressed', 'false');
  await expect(ui.outlines).toHaveCount(0);

  await shop.open('/reviews');
  await pick(ui, `page.locator('star-rating button').nth(3)`);
  await expect(codes(ui).first()).toHaveText(`page.getByRole('button', { name: '4 stars' })`);
});

test('a pick clicks nothing, and its locators and assertions all hold', async ({ ui, page, shop }) => {
  await pick(ui, HAT_BUTTON);
  await expect(page.getByRole('region', { name: 'Picked element' })).toContainText('button "Add to cart"');
  await expect(codes(ui).first()).toContainText(`page.getByRole('article', { name: 'Top hat' }).getByRole('button'`);
  expect(await shop.cartCount()).toBe('0');
  for (const code of await codes(ui).allTextContents()) {
    expect(await shop.run(`await ${code}.getAttribute('value')`), code).toBe('top-hat');
  }
  await expect(codes(ui, 'Assertions')).toContainText(['toBeVisible']);
  for (const row of await rows(ui, 'Assertions').all()) {
    await row.getByRole('button', { name: 'Use' }).click();
    await expect(ui.editor).toContainText('await expect(page.');
    await page.keyboard.press('Enter');
    await ui.finished();
    await expect(ui.error).toBeHidden();
  }

  await rows(ui).first().getByRole('button', { name: 'Use' }).click();
  await page.keyboard.type('.click();\n');
  await expect.poll(() => shop.cartCount()).toBe('1');
});

test('a pick is copied in each language, and its order can be changed', async ({ ui, page, shop }) => {
  await shop.open('/login');
  await pick(ui, `page.getByRole('button', { name: 'Sign in' })`);
  for (const [language, code, assertion] of [
    ['Python', 'page.get_by_role("button", name="Sign in")', 'to_be_visible()'],
    ['Java', 'page.getByRole(AriaRole.BUTTON, new Page.GetByRoleOptions().setName("Sign in"))', 'isVisible()'],
    ['C#', 'Page.GetByRole(AriaRole.Button, new() { Name = "Sign in" })', 'ToBeVisibleAsync()'],
    ['JS', `page.getByRole('button', { name: 'Sign in' })`, 'toBeVisible()'],
  ] as const) {
    await ui.button(language).click();
    await expect(codes(ui).first()).toHaveText(code);
    await expect(codes(ui, 'Assertions')).toContainText([assertion]);
    await rows(ui).first().getByRole('button', { name: 'Copy' }).click();
    await ui.expectCopied(code);
  }

  await pick(ui, `page.getByLabel('Username')`);
  await expect(codes(ui)).toContainText(['getByRole', 'getByLabel']);
  await page.getByText('Locator preference').click();
  await ui.button('Move label earlier').click();
  await expect(codes(ui)).toContainText(['getByLabel', 'getByRole']);
  await ui.button('Move role earlier').click();
  await expect(codes(ui)).toContainText(['getByRole', 'getByLabel']);
});

test('a pick in an iframe carries its frame step', async ({ ui, page, shop }) => {
  const field = `page.frameLocator('iframe').getByLabel('Expiry')`;
  await shop.openWithHatInCart('/checkout');
  await pick(ui, field);
  await ui.expectOutlineOn(field);
  await expect(codes(ui).first()).toContainText(`.contentFrame().getByRole('textbox', { name: 'Expiry' })`);
  await rows(ui).first().getByRole('button', { name: 'Use' }).click();
  await expect(matches(ui)).toHaveText('1 match');
  await page.keyboard.type(`.fill('12/30');\n`);
  await shop.poll(`await ${field}.inputValue()`).toBe('12/30');
});
