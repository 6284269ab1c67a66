// The live view: a person's input reaches the page, and the page's questions reach the person.
import { boxOf, type ConsoleUi } from './console-ui';
import { expect, test } from './fixtures';

const SEARCH = `page.getByRole('searchbox')`;
const SORT = `page.getByLabel('Sort by')`;
const DISCOUNT = `page.getByRole('button', { name: 'Add a discount code' })`;

const dialogIn = ({ page }: ConsoleUi) => page.getByRole('alertdialog', { name: 'Page dialog' });

test('the mouse hovers and clicks, and the wheel scrolls', async ({ ui, page, shop }) => {
  await page.setViewportSize({ width: 1024, height: 700 });
  const button = `page.getByTestId('paper-crown').getByRole('button')`;
  await ui.pointAt(button);
  await shop.poll(`await page.locator('button:hover').getAttribute('value')`).toBe('paper-crown');
  await ui.clickOn(button);
  await expect.poll(() => shop.cartCount()).toBe('1');

  const { y } = await shop.box(button);
  await page.mouse.wheel(0, 40);
  await shop.poll(`(await ${button}.boundingBox()).y`).toBe(y - 40);
});

test('keys, paste and copy reach the page, Escape twice leaves it, and Tab and Enter work a form', async ({
  ui,
  page,
  shop,
}) => {
  await ui.clickOn(SEARCH);
  await page.keyboard.type('Top hax');
  await page.keyboard.press('Backspace');
  await shop.poll(`await ${SEARCH}.inputValue()`).toBe('Top ha');

  await page.keyboard.press('ControlOrMeta+a');
  await page.keyboard.press('ControlOrMeta+c');
  await ui.expectCopied('Top ha');
  await page.evaluate(() => navigator.clipboard.writeText('crème ☂'));
  await page.keyboard.press('ControlOrMeta+v');
  await shop.poll(`await ${SEARCH}.inputValue()`).toBe('crème ☂');

  await Promise.all([page.keyboard.down('Escape'), page.keyboard.up('Escape'), page.keyboard.press('Escape')]);
  await expect(ui.editor).toBeFocused();

  await shop.open('/login');
  await ui.clickOn(`page.getByLabel('Username')`);
  await page.keyboard.type('demo');
  await page.keyboard.press('Tab');
  await page.keyboard.type('footlight\n');
  await shop.poll(`await page.getByTestId('greeting').allInnerTexts()`).toEqual(['Hello, demo']);
});

test('the address bar, Back, Forward and Reload move the page, and the picture follows it', async ({ ui, shop }) => {
  const home = await shop.run<string>('page.url()');
  await expect(ui.address).toHaveValue(home);
  await expect(ui.button('Forward')).toBeDisabled();
  await ui.address.fill(`${home}login`);
  await ui.address.press('Enter');
  await shop.poll('page.url()').toBe(`${home}login`);
  await shop.run(`await page.getByLabel('Username').waitFor()`);

  await ui.button('Back').click();
  await expect(ui.address).toHaveValue(home);
  await ui.button('Forward').click();
  await expect(ui.address).toHaveValue(`${home}login`);

  await shop.run(`await page.getByLabel('Username').fill('half-typed')`);
  await ui.button('Reload').click();
  await shop.poll(`await page.getByLabel('Username').inputValue()`).toBe('');

  await shop.allowEvaluate();
  await shop.run(`await page.setContent('<body style="background: #00f">')`);
  const isBlue = (picture: HTMLImageElement) => {
    const canvas = new OffscreenCanvas(1, 1).getContext('2d');
    canvas?.drawImage(picture, 0, 0, 1, 1);
    const [red = 0, , blue = 0] = canvas?.getImageData(0, 0, 1, 1).data ?? [];
    return red < 20 && blue > 235;
  };
  await expect.poll(() => ui.picture.evaluate(isBlue)).toBe(true);
});

test('tabs open, switch and close', async ({ ui, page, shop }) => {
  const tabs = page.getByRole('list', { name: 'Browser tabs' }).locator('.page-tab-title');
  await ui.clickOn(`page.getByRole('link', { name: 'Help' })`);
  await expect(tabs).toHaveText([/Prop Shop/, /Help/]);
  await tabs.last().click();
  await expect(tabs.last()).toHaveAttribute('aria-current', 'true');
  await expect(ui.address).toHaveValue(/\/help$/);
  await shop.poll('page.url()').toMatch(/\/help$/);

  await tabs.first().click();
  await shop.poll('await page.title()').toBe('Prop Shop');
  await page.getByRole('button', { name: /^Close tab Help/ }).click();
  await expect(tabs).toHaveCount(1);
  await ui.button('New tab').click();
  await expect(tabs).toHaveCount(2);
  await shop.poll('context.pages().map(tab => tab.url())').toEqual([expect.stringMatching(/^http/), 'about:blank']);
});

test('with its last tab closed, the view offers another', async ({ ui, page }) => {
  await ui.run('await page.close()');
  await expect(page.getByRole('heading', { name: 'No page is open' })).toBeVisible();
  await ui.button('Open a tab').click();
  await expect(ui.picture).toBeVisible();
  await ui.run(`await page.goto('/');\nawait page.title()`);
  await expect(ui.value).toHaveText('"Prop Shop"');
});

test('a prompt and an alert can be answered', async ({ ui, page, shop }) => {
  const dialog = dialogIn(ui);
  await shop.openWithHatInCart('/cart');
  await ui.clickOn(DISCOUNT);
  await expect(dialog).toContainText('Enter your discount code');
  await expect(dialog.getByRole('textbox')).toBeFocused();
  await page.keyboard.type('BOO\n');
  await expect(dialog).toContainText('That code is not valid.');
  await expect(dialog.getByRole('button')).toHaveText(['OK']);
  await ui.button('OK').click();
  await expect(dialog).toBeHidden();

  await ui.clickOn(DISCOUNT);
  await dialog.getByRole('textbox').fill('ENCORE');
  await ui.button('OK').click();
  await shop.poll(`await page.getByTestId('total').innerText()`).toBe('$43.20');
});

test('a confirm can be declined, and accepted', async ({ ui, shop }) => {
  const order = `page.getByRole('button', { name: 'Place order' })`;
  await shop.openWithHatInCart('/checkout');
  await shop.run(`await page.getByLabel('Full name').fill('Viola');
    await page.frameLocator('iframe').getByLabel('Card number').fill('4242424242424242');
    await page.frameLocator('iframe').getByLabel('Expiry').fill('12/30');`);
  await ui.clickOn(order);
  await expect(dialogIn(ui)).toContainText('Place this order for $48.00?');
  await ui.button('Cancel').click();
  await expect(dialogIn(ui)).toBeHidden();
  expect(await shop.cartCount()).toBe('1');

  await ui.clickOn(order);
  await ui.button('OK').click();
  await shop.poll(`await page.locator('h1').innerText()`).toBe('Order placed');
});

test('a native select opens a list for the mouse and the keys, and a file input opens a chooser', async ({
  ui,
  page,
  shop,
}) => {
  const list = page.getByRole('listbox', { name: 'Sort by' });
  const firstProduct = `await page.getByRole('article').first().getByRole('heading').innerText()`;
  await ui.clickOn(SORT);
  await expect(list.getByRole('option')).toHaveText(['Featured', 'Name', 'Lowest price', 'Highest price']);
  const [box, picture] = [await boxOf(list), await boxOf(ui.picture)];
  expect(box.x + box.width).toBeLessThanOrEqual(picture.x + picture.width);
  await list.getByRole('group', { name: 'Price' }).getByRole('option', { name: 'Lowest price' }).click();
  await shop.poll(firstProduct).toBe('Paper crown');
  await expect(list).toBeHidden();

  await ui.clickOn(SORT);
  await expect(list).toBeFocused();
  await page.keyboard.press('ArrowDown');
  await page.keyboard.press('Enter');
  await shop.poll(firstProduct).toBe('Ghost light');
  await expect(list).toBeHidden();

  await ui.clickOn(SORT);
  await list.press('Home');
  await list.press('Escape');
  await expect(list).toBeHidden();
  expect(await shop.run(`await ${SORT}.inputValue()`)).toBe('dearest');

  const chooser = page.getByRole('dialog', { name: 'File chooser' });
  await shop.open('/custom');
  await ui.clickOn(`page.getByLabel('Sketch')`);
  await chooser.getByRole('button', { name: 'Cancel' }).click();
  await expect(chooser).toBeHidden();

  await ui.clickOn(`page.getByLabel('Sketch')`);
  const file = { name: 'skull.txt', mimeType: 'text/plain', buffer: Buffer.from('Yorick') };
  await chooser.getByLabel('Files to upload').setInputFiles(file);
  await shop.poll(`await page.locator('[role=status]').innerText()`).toBe('Attached skull.txt (6 bytes)');
  await expect(chooser).toBeHidden();
});
